// Claude Code's MCP servers: the user's in `.claude.json`, and a project's in `.mcp.json`.

import { entriesOf, isTable, type KeyPath, valueAt } from '../../formats/config.ts';
import { childPath } from '../../paths.ts';
import { faultsOf, type Judgement, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, Layer } from '../model.ts';
import { each, mapOf, STRINGS, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import { foldersFrom, type Start } from '../start.ts';
import { isPlugin } from './plugins.ts';

const SERVERS: TableShape = mapOf({
  keys: { ...each('string', 'type command url'), args: STRINGS, env: mapOf('string') },
  partial: true,
});

function readServers(file: ConfigFile, at: KeyPath = ['mcpServers']): Judgement {
  const table = valueAt(file.data, at) ?? {};
  const prefix = file.plugin ? `plugin:${file.plugin.plugin}:` : '';
  const servers = entriesOf(table).flatMap(([name, config]) =>
    isTable(config) ? { name: prefix + name, path: [...at, name], config } : [],
  );
  const unreachable = servers
    .filter(({ config }) => config.command === undefined && (config.type ?? 'stdio') === 'stdio')
    .map(({ path, config }) => ({ why: config.url === undefined ? 'no-transport' : 'no-type', path }) as const);
  const { mismatches } = compareWithShape(table, SERVERS, at);
  return { servers, faults: faultsOf([...mismatches, ...unreachable], 'entry', 'server') };
}

/** A plugin's file may list its servers at the top. */
export function readPluginServers(file: ConfigFile): Layer {
  return layerOf(file, readServers(file, 'mcpServers' in file.data ? ['mcpServers'] : []));
}

/** The file also says which projects are trusted. It can hold secrets: read it only when it matters. */
export function stateLayer({ context, disk, withHome }: Start): Layer | undefined {
  const [file] = withHome ? readConfigFile(disk, 'claude-state', 'user', context.claudeStateFile) : [];
  return file && layerOf(file, readServers(file));
}

/** The search passes the repository's root. */
export function serverLayers(start: Start): Layer[] {
  const { disk, withHome, root } = start;
  return foldersFrom(withHome ? '/' : root, start).flatMap((folder) =>
    readConfigFile(disk, 'claude-servers', 'project', childPath(folder, '.mcp.json')).map((file) => {
      // A plugin's own file lists its servers at the top.
      const lacksTable = !('mcpServers' in file.data) && Object.keys(file.data).length > 0 && !isPlugin(disk, folder);
      const faults = faultsOf(lacksTable ? [{ why: 'no-servers', path: [] }] : [], 'file');
      return layerOf(file, readServers(file), { faults });
    }),
  );
}
