import { SERVER_VARIABLE } from '../clients/claude/servers.ts';
import { CODEX_SERVERS } from '../clients/codex/servers.ts';
import { VARIABLE_NAME } from '../clients/codex/variables.ts';
import { CLAUDE_STATE, CODEX_CONFIG_FILE } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import { asTable, entriesOf, isTable, isTextList, type Table, textsOf, type Value } from '../formats/config.ts';
import { shellQuoted } from '../formats/shell-quote.ts';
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

/** One word for `sh`, in which the variables expand and all else is text. */
function shellWord(text: string): string {
  // With two groups in the pattern, each piece of text is followed by a name and its default.
  const pieces: (string | undefined)[] = text.split(SERVER_VARIABLE);
  const words = pieces.map((piece = '', index) => {
    if (index % 3 !== 1) return index % 3 === 0 && piece !== '' ? shellQuoted(piece) : '';
    const fallback = pieces[index + 1]?.replace(/["$\\`]/g, '\\$&');
    return `"\${${piece}${fallback ? `:-"${fallback}"` : ''}}"`;
  });
  return words.join('') || "''";
}

function variablesIn(text: string): string[] {
  return [...text.matchAll(SERVER_VARIABLE)].map(([, name = '']) => name);
}

/** Codex expands nothing, and can only pass a variable on under its own name. For more, a shell starts the server. */
function localServer({ command, args, cwd, env }: Table): Table | string {
  const variables = entriesOf(env).map(
    ([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)] as const,
  );
  const fixed = Object.fromEntries(variables.filter(([, value]) => variablesIn(value).length === 0));
  const derived = variables.filter(
    ([name, value]) => !Object.hasOwn(fixed, name) && variableIn(value, VARIABLE) !== name,
  );
  const words = textsOf([command ?? [], args ?? []].flat());
  const env_vars = [...new Set([...variables.map(([, value]) => value), ...words].flatMap(variablesIn))];
  if (derived.length === 0 && words.flatMap(variablesIn).length === 0)
    return withoutEmpty({ command, args, cwd, env_vars, env: fixed });
  const unassignable = derived.find(([name]) => !VARIABLE_NAME.test(name));
  if (unassignable) return `it cannot set ${unassignable[0]} from another variable`;
  // Assignments before `exec` keep the values out of the arguments, which any user of the machine can see.
  const assignments = derived.map(([name, value]) => `${name}=${shellWord(value)}`);
  const script = [...assignments, 'exec', ...words.map(shellWord)].join(' ');
  return withoutEmpty({ command: 'sh', args: ['-c', script], cwd, env_vars, env: fixed });
}

function remoteServer({ url, headers }: Table): Table | string {
  if (typeof url === 'string' && variablesIn(url).length > 0) return 'it cannot fill a variable into a url';
  const fixed: Table = {};
  const fromEnvironment: Table = {};
  let bearer: string | undefined;
  for (const [name, value] of entriesOf(headers)) {
    const token = name.toLowerCase() === 'authorization' ? variableIn(value, BEARER_VARIABLE) : undefined;
    const variable = variableIn(value, VARIABLE);
    if (token) bearer = token;
    else if (variable) fromEnvironment[name] = variable;
    else if (typeof value === 'string' && variablesIn(value).length > 0)
      return `it cannot build the header ${name} from a variable`;
    else fixed[name] = value;
  }
  return withoutEmpty({ url, bearer_token_env_var: bearer, http_headers: fixed, env_http_headers: fromEnvironment });
}

export function checkServer({ key, value }: Setting): void {
  if (!isTable(value) || (typeof value.command !== 'string' && typeof value.url !== 'string')) {
    throw new ShapeError(key, 'an object with a "command" or a "url"');
  }
  if (value.args !== undefined && !isTextList(value.args)) {
    throw new ShapeError([...key, 'args'], 'a list of strings');
  }
}

/** Claude Code passes over a server that has a `url` but no `type`. */
export function forClaude(server: Setting): Setting {
  const { value } = server;
  return isTable(value) && value.url !== undefined ? { ...server, value: { type: 'http', ...value } } : server;
}

function forCodex({ key, value }: Setting): Setting | string {
  const server = asTable(value);
  if (server.type === 'sse' || server.type === 'ws') return `it has no ${server.type} transport`;
  if (server.headersHelper !== undefined) return 'it has no headersHelper';
  if (/\$\{(?:CLAUDE_(?:PLUGIN|PROJECT)_|user_config\.)/.test(JSON.stringify(server)))
    return 'it uses a value that only Claude Code fills in';
  const texts = [server.url ?? '', server.cwd ?? '', ...entriesOf(server.headers).map(([, header]) => header)];
  if (server.url === null || texts.some((text) => typeof text !== 'string'))
    return 'its url, its cwd or a header is not text';
  const converted = server.url === undefined ? localServer(server) : remoteServer(server);
  return typeof converted === 'string'
    ? converted
    : { kind: 'key', key: [CODEX_SERVERS, ...key.slice(1)], value: converted };
}

/** Each client's file and form for a server. If a client cannot have the server, `convert` returns the reason. */
export const SERVER_FORMS: Record<ClientId, { file: string; convert: (server: Setting) => Setting | string }> = {
  claude: { file: CLAUDE_STATE, convert: forClaude },
  codex: { file: CODEX_CONFIG_FILE, convert: forCodex },
};
