// Claude Code's MCP servers: the user's in `.claude.json`, a project's in `.mcp.json`, a plugin's and an administrator's.

import { entriesOf, isTable, type KeyPath, type Table, textsOf, type Value, valueAt } from '../../formats/config.ts';
import { childPath } from '../../paths.ts';
import { PROJECT_SERVERS } from '../files.ts';
import { faultsOf, layerOf, readConfigFile, type Validation } from '../layer.ts';
import type { ConfigFile, Fault, KeyProblem, Layer, Server } from '../model.ts';
import { each, mapOf, names, STRINGS, type TableShape, whole } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import { foldersFrom, type Start } from '../start.ts';
import { isPlugin } from './plugins.ts';

export const CLAUDE_SERVERS = 'mcpServers';
const REMOTE_TYPES = names('http streamable-http sse ws');
const COMMON = { type: { oneOf: ['stdio', ...REMOTE_TYPES] }, timeout: whole(1), alwaysLoad: 'boolean' } as const;

/** One invalid value makes the client drop the server. It ignores unknown keys. */
export const LOCAL_SERVER: TableShape = {
  keys: { ...COMMON, command: 'filled', args: STRINGS, env: mapOf('string') },
  partial: true,
};
export const REMOTE_SERVER: TableShape = {
  keys: {
    ...COMMON,
    ...each('string', 'url headersHelper'),
    headers: mapOf('string'),
    tools: { list: mapOf('any') },
    oauth: { keys: { ...each('string', 'clientId scopes'), callbackPort: whole(1) }, partial: true },
  },
  required: ['url'],
  partial: true,
};

/** Finding a line scans the state file again, and it can be many megabytes long. */
const MAX_SEARCHED_LENGTH = 1024 * 1024;

/** The client keeps these for servers of its own. */
const RESERVED_NAMES = names('workspace computer-use claude-in-chrome');

/** What the client fills in, in `command`, `args`, `env`, `url` and `headers`. A variable that is not set stays as text. */
export const SERVER_VARIABLE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
/** It fills these in for a plugin's server alone, and before the others. */
export const PLUGIN_VARIABLES = names('CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA CLAUDE_PROJECT_DIR');

export function isRemote({ type }: Table): boolean {
  return REMOTE_TYPES.some((one) => one === type);
}

function problemsOf(config: Value, path: KeyPath): KeyProblem[] {
  if (!isTable(config)) return compareWithShape(config, LOCAL_SERVER, path).mismatches;
  const { mismatches } = compareWithShape(config, isRemote(config) ? REMOTE_SERVER : LOCAL_SERVER, path);
  const lacksCommand = config.command === undefined && (config.type ?? 'stdio') === 'stdio';
  return lacksCommand ? [{ why: config.url === undefined ? 'no-transport' : 'no-type', path }] : mismatches;
}

/** Reads the servers in the table at `at`. `loses` is what the client drops if one of them is malformed. */
export function readServers(
  file: ConfigFile,
  at: KeyPath = [CLAUDE_SERVERS],
  loses: Fault['loses'] = 'entry',
): Validation[] {
  const table = valueAt(file.data, at) ?? {};
  if (!isTable(table))
    return [{ faults: faultsOf(compareWithShape(table, mapOf('any'), at).mismatches, loses, 'server') }];
  const prefix = file.plugin ? `plugin:${file.plugin.plugin}:` : '';
  return Object.entries(table).map(([key, config]) => {
    const [name, path] = [prefix + key, [...at, key]];
    const problems: KeyProblem[] = RESERVED_NAMES.includes(name)
      ? [{ why: 'reserved', path }]
      : problemsOf(config, path);
    const ignored: Server['ignored'] = problems.length > 0 ? { why: 'bad-value' } : undefined;
    return {
      servers: isTable(config) ? [{ name, path, config, ignored }] : [],
      faults: faultsOf(problems, loses, 'server'),
    };
  });
}

/** A plugin's file may list its servers at the top. */
export function readPluginServers(file: ConfigFile): Layer {
  return layerOf(file, ...readServers(file, CLAUDE_SERVERS in file.data ? [CLAUDE_SERVERS] : []));
}

/**
 * The user's servers, and those that they added for this `project` alone. The file also says which projects are
 * trusted. It can hold secrets: read it only when it matters.
 */
export function stateLayer({ context, disk, withHome }: Start, project: string): Layer | undefined {
  const [file] = withHome ? readConfigFile(disk, 'claude-state', 'user', context.claudeStateFile) : [];
  if (!file) return undefined;
  const at = file.text.length > MAX_SEARCHED_LENGTH ? () => ({ path: file.path }) : file.at;
  return layerOf({ ...file, at }, ...readServers(file), ...readServers(file, ['projects', project, CLAUDE_SERVERS]));
}

/** The names that `/mcp` has switched off in a project. */
export function disabledServers(state: Layer | undefined, project: string): string[] {
  return textsOf(valueAt(state?.data, ['projects', project, 'disabledMcpServers']));
}

/** The names in `.mcp.json` that the user has turned down. */
export function refusedServers(settings: readonly Layer[], state: Layer | undefined, project: string): string[] {
  const tables = [
    ...settings.flatMap(({ data, ignored }) => (ignored ? [] : data)),
    valueAt(state?.data, ['projects', project]),
  ];
  return tables.flatMap((table) => textsOf(valueAt(table, ['disabledMcpjsonServers'])));
}

/** Every `.mcp.json` down to the start. The client looks above the repository's root too. */
export function serverLayers(start: Start): Layer[] {
  const { disk, withHome, root } = start;
  return foldersFrom(withHome ? '/' : root, start).flatMap((folder) =>
    readConfigFile(disk, 'claude-servers', 'project', childPath(folder, PROJECT_SERVERS)).map((file) => {
      // A plugin's own file lists its servers at the top.
      const lacksTable = !(CLAUDE_SERVERS in file.data) && entriesOf(file.data).length > 0 && !isPlugin(disk, folder);
      const faults = faultsOf(lacksTable ? [{ why: 'no-servers', path: [] }] : [], 'file');
      return layerOf(file, ...readServers(file), { faults });
    }),
  );
}
