import { CLAUDE_STATE, CODEX_CONFIG_FILE } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import { entriesOf, isTable, type Table, type Value } from '../formats/config.ts';
import { type Setting, ShapeError } from './setting.ts';

const VARIABLE = /^\$\{(\w+)\}$/;
const BEARER_VARIABLE = /^Bearer \$\{(\w+)\}$/;

function variableIn(value: Value, pattern: RegExp): string | undefined {
  return typeof value === 'string' ? pattern.exec(value)?.[1] : undefined;
}

function withoutEmpty(table: Record<string, Value | undefined>): Table {
  const isEmpty = (value: Value): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  return Object.fromEntries(
    Object.entries(table).filter((entry): entry is [string, Value] => entry[1] !== undefined && !isEmpty(entry[1])),
  );
}

/** Claude Code expands `${NAME}` itself. Codex does not, but has keys that name variables. */
function localServer({ command, args, cwd, env }: Table): Table {
  const forwarded = entriesOf(env).flatMap(([name, value]) => (variableIn(value, VARIABLE) === name ? name : []));
  const fixed = entriesOf(env).filter(([name]) => !forwarded.includes(name));
  const asText = fixed.map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
  return withoutEmpty({ command, args, cwd, env_vars: forwarded, env: Object.fromEntries(asText) });
}

function remoteServer({ url, headers }: Table): Table {
  const fixed: Table = {};
  const fromEnvironment: Table = {};
  let bearer: string | undefined;
  for (const [name, value] of entriesOf(headers)) {
    const token = name.toLowerCase() === 'authorization' ? variableIn(value, BEARER_VARIABLE) : undefined;
    const variable = variableIn(value, VARIABLE);
    if (token) bearer = token;
    else if (variable) fromEnvironment[name] = variable;
    else fixed[name] = value;
  }
  return withoutEmpty({ url, bearer_token_env_var: bearer, http_headers: fixed, env_http_headers: fromEnvironment });
}

export function checkServer({ key, value }: Setting): void {
  if (!isTable(value) || (typeof value.command !== 'string' && typeof value.url !== 'string')) {
    throw new ShapeError(key, 'an object with a "command" or a "url"');
  }
  if (value.args !== undefined && !(Array.isArray(value.args) && value.args.every((arg) => typeof arg === 'string'))) {
    throw new ShapeError([...key, 'args'], 'a list of strings');
  }
}

/** Claude Code passes over a server that has a `url` but no `type`. */
export function forClaude(server: Setting): Setting {
  const { value } = server;
  return isTable(value) && value.url !== undefined ? { ...server, value: { type: 'http', ...value } } : server;
}

/** Undefined for a transport that Codex lacks. */
function forCodex({ key, value }: Setting): Setting | undefined {
  if (!isTable(value) || value.type === 'sse' || value.type === 'ws') return undefined;
  const converted = value.url === undefined ? localServer(value) : remoteServer(value);
  return { kind: 'key', key: ['mcp_servers', ...key.slice(1)], value: converted };
}

/** A server is declared once, and goes to each client in its own form and file. */
export const SERVER_FORMS: Record<ClientId, { file: string; convert: (server: Setting) => Setting | undefined }> = {
  claude: { file: CLAUDE_STATE, convert: forClaude },
  codex: { file: CODEX_CONFIG_FILE, convert: forCodex },
};
