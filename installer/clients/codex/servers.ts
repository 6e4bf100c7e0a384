// Codex's MCP servers, in a config file and in a plugin.

import { entriesOf, isTable, itemsOf, type KeyPath, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { faultsOf, type Validation } from '../layer.ts';
import { type ClientConfig, type ConfigFile, type KeyProblem, type Layer, type Server } from '../model.ts';
import { names } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import { MCP_SERVER } from './schema.ts';

/** The table of a config file that holds them. */
export const CODEX_SERVERS = 'mcp_servers';

const NOT_BESIDE = {
  command: names(`
    url bearer_token bearer_token_env_var http_headers env_http_headers http_headers_helper auth oauth oauth_resource`),
  url: names('args env env_vars cwd bearer_token'),
};
const VARIABLE_SOURCES = names('local remote');

/** Codex starts no server of another name. */
export const SERVER_NAME = /^[\w.:@/-]+$/;

/** Other clients' keys, which Codex ignores, each mapped to the Codex key with the same purpose. */
export const FOREIGN_SERVER_KEYS = new Map(
  Object.entries({
    http_headers: 'headers',
    env: 'environment env_file envFile',
    args: 'arguments',
    cwd: 'working_directory workingDirectory',
    bearer_token_env_var: 'token api_key apiKey bearerToken authorization',
    startup_timeout_sec: 'startup_timeout',
    tool_timeout_sec: 'timeout timeout_sec timeout_ms tool_timeout tool_timeout_ms',
    enabled_tools: 'allowed_tools allowedTools includeTools',
    disabled_tools: 'excludeTools',
  }).flatMap(([own, foreign]) => names(foreign).map((key) => [key, own] as const)),
);

/** What is wrong with a server, beyond the types of its keys. */
export function serverProblems(config: Table, path: KeyPath): KeyProblem[] {
  const transport = (['command', 'url'] as const).find((key) => key in config);
  if (!transport) return [{ why: 'no-transport', path }];
  const other = NOT_BESIDE[transport].find((key) => key in config);
  if (other === 'bearer_token' && transport === 'url') return [{ why: 'inline-token', path: [...path, other] }];
  if (other) return [{ why: 'two-transports', path, keys: [other, transport] }];
  return itemsOf(config.env_vars).flatMap((item, index): KeyProblem | [] => {
    const value = valueAt(item, ['source']);
    if (typeof value !== 'string' || VARIABLE_SOURCES.includes(value)) return [];
    return {
      why: 'wrong-type',
      path: [...path, 'env_vars', index, 'source'],
      value,
      shape: { oneOf: VARIABLE_SOURCES },
    };
  });
}

/** A plugin's servers stand under `mcpServers`, or at the top level. Codex drops a malformed one and keeps the rest. */
export function readPluginServers({ data }: ConfigFile, isOff: (name: string) => boolean): Validation[] {
  const above = isTable(data.mcpServers) ? ['mcpServers'] : [];
  return entriesOf(above.length > 0 ? data.mcpServers : data).map(([name, config]) => {
    if (!isTable(config)) return {};
    const path = [...above, name];
    // JSON's null stands for a key that is not there.
    const set = Object.fromEntries(entriesOf(config).filter(([, value]) => value !== null));
    // Codex translates a plugin's `oauth` from Claude Code's form.
    const { mismatches, unknownKeys } = compareWithShape({ ...set, oauth: {} }, MCP_SERVER(), path);
    const problems = [...mismatches, ...serverProblems(set, path)];
    // The other keys of Claude Code are usual in a file that serves both clients.
    return problems.length > 0
      ? { faults: faultsOf(problems, 'entry', 'server') }
      : {
          servers: [{ name, path, config: set, ignored: isOff(name) ? { why: 'disabled' } : undefined }],
          unknownKeys: unknownKeys.filter(({ key }) => key === 'headers'),
        };
  });
}

/** The keys of the server's lists that switch this tool off. `tool` is the name without the server's prefix. */
export function listsAgainst(
  codex: Pick<ClientConfig, 'value'>,
  { path }: Server,
  tool: string,
): { key: KeyPath; layer: Layer }[] {
  return Object.entries({ disabled_tools: true, enabled_tools: false }).flatMap(([list, stopsNamed]) => {
    const key = [...path, list];
    const found = codex.value(key);
    return found && textsOf(found.value).includes(tool) === stopsNamed ? { key, layer: found.layer } : [];
  });
}
