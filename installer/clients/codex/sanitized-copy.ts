// A copy of config files that Codex validates as it would the originals, and that holds no secret, program or URL.

import { stringify } from 'smol-toml';
import { withoutBom } from '../../formats/bom.ts';
import { entriesOf, isTable, type KeyPath, type Table, type Value } from '../../formats/config.ts';
import { looksSecret } from '../../formats/secrets.ts';
import { parseExactly } from '../../formats/toml/parse.ts';
import type { Layer } from '../model.ts';
import { names } from '../shape.ts';
import type { Start } from '../start.ts';
import { NAMED_FILES, pathFrom } from './named-files.ts';

/** Codex takes any text at or below these. They hold credentials, programs, or folders that it writes to. */
const BLANKED = names(`
  env set headers http_headers query_params args command notify experimental_bearer_token bearer_token client_secret
  env_key bearer_token_env_var headers_helper http_headers_helper log_dir sqlite_home credential_file`);
const KEYRING_KEYS = names('cli_auth_credentials_store mcp_oauth_credentials_store');
const PLACEHOLDER = 'x';

function sanitizedText(text: string, path: KeyPath): string {
  const key = String(path.at(-1));
  if (text.trim() === '') return text;
  if (KEYRING_KEYS.includes(key) && ['keyring', 'auto'].includes(text)) return 'file';
  // The second key of a path is a name that the user chose, such as a server's, so it says nothing about the value.
  if (path.some((name, depth) => BLANKED.includes(String(name)) && (depth !== 1 || name === 'set'))) return PLACEHOLDER;
  const scheme = /^([a-z][a-z\d+]*):\/\//i.exec(text)?.[1];
  if (scheme) return `${scheme}://127.0.0.1:9/`;
  // By its name alone, a choice such as `auth = "oauth"` would pass for a secret.
  const isSecret = looksSecret(/^[a-z_-]{1,24}$/.test(text) ? undefined : key, text);
  return isSecret && !names('model_provider default_permissions extends').includes(key) ? PLACEHOLDER : text;
}

function sanitized(value: Value, path: KeyPath): Value {
  if (typeof value === 'string') return sanitizedText(value, path);
  if (Array.isArray(value)) return value.map((item, index) => sanitized(item, [...path, index]));
  if (!isTable(value)) return value;
  return Object.fromEntries(entriesOf(value).map(([key, inner]) => [key, sanitized(inner, [...path, key])]));
}

/** The files that a layer names are read where they are. */
function copyOf(start: Start, layer: Layer): Table {
  const kept = entriesOf(parseExactly(withoutBom(layer.text))).filter(
    ([key]) => !layer.forbidden.some(([name]) => name === key),
  );
  return Object.fromEntries(
    kept.map(([key, value]) => {
      const isFile = NAMED_FILES.includes(key) && typeof value === 'string';
      return [key, isFile ? pathFrom(start, layer, value) : sanitized(value, [key])];
    }),
  );
}

function mergedOver(below: Table, above: Table): Table {
  const merged = entriesOf(above).map(([key, value]) => {
    const under = below[key];
    // Two layers may each use one of the two forms of this policy, which one file may not.
    const merges = isTable(under) && isTable(value) && key !== 'shell_environment_policy';
    return [key, merges ? mergedOver(under, value) : value];
  });
  return { ...below, ...Object.fromEntries(merged) };
}

/** Merges layers into the text of one config.toml. They must parse, and come weakest first. */
export function sanitizedCopy(start: Start, layers: readonly Layer[]): string {
  return stringify(layers.map((layer) => copyOf(start, layer)).reduce(mergedOver, {}), { numbersAsFloat: true });
}
