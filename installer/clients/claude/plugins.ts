// What a plugin declares: in its manifest, and in its entry in a marketplace.

import { resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import {
  isTable,
  type KeyPath,
  picked,
  sameValue,
  type Table,
  textsOf,
  type Value,
  valueAt,
} from '../../formats/config.ts';
import { childPath } from '../../paths.ts';
import { readConfigFile } from '../layer.ts';
import type { ConfigFile, DefinitionKind, FileKind, Level } from '../model.ts';

export const PLUGIN_MARK = '.claude-plugin';
export const MANIFEST = `${PLUGIN_MARK}/plugin.json`;
export const MARKETPLACE = `${PLUGIN_MARK}/marketplace.json`;
export const PLUGIN_HOOKS = 'hooks/hooks.json';
export const PLUGIN_SERVERS = '.mcp.json';
export const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

/** Where a manifest lists each kind. Listed skills add to the default folder; any other list replaces it. */
export const MANIFEST_KEYS: Record<DefinitionKind, string> = {
  agent: 'agents',
  command: 'commands',
  skill: 'skills',
  style: 'outputStyles',
};

/** The keys that may hold paths. */
export const PATH_KEYS = [...Object.values(MANIFEST_KEYS), 'hooks', 'mcpServers', 'lspServers'];

/** An MCP server in an archive, which may also be an address. */
export const BUNDLE = /\.(?:mcpb|dxt)$/;

/** A manifest with what the marketplace's entry adds. */
export interface Manifest {
  data: Table;
  /** Set if the entry replaces the manifest and lists skills. Only those skills then load. */
  listsAllSkills: boolean;
}

/** The paths in a manifest's value, which is one path or a list. Hooks and servers may stand inline among them. */
export function pathsIn(value: Value | undefined): string[] {
  return textsOf([value ?? []].flat());
}

export function isPlugin(disk: FileView, folder: string): boolean {
  return pathExists(disk, childPath(folder, MANIFEST));
}

export function standsIn(entry: Table, own: Table | undefined): boolean {
  return !own || (entry.strict === false && PATH_KEYS.some((key) => key in entry));
}

export function manifestOf(own: Table | undefined, entry: Table): Manifest {
  const isEntry = standsIn(entry, own);
  const data = isEntry ? picked(entry, ['name', 'description', 'userConfig']) : { ...own };
  for (const key of PATH_KEYS) {
    const values = [data[key], entry[key]].filter((value) => value !== undefined && value !== null);
    const merged = values.length > 1 && !sameValue(values[0], values[1]) ? [...new Set(values.flat())] : values[0];
    if (merged !== undefined) data[key] = merged;
  }
  return { data, listsAllSkills: isEntry && entry.skills !== undefined };
}

/** A default file, and the files that a manifest's value names. */
export function listedFiles(
  disk: FileView,
  kind: FileKind,
  { level, path }: { level: Level; path: string },
  byDefault: string,
  value?: Value,
): ConfigFile[] {
  const names = [byDefault, ...pathsIn(value).filter((name) => !BUNDLE.test(name))];
  return [...new Set(names.map((name) => resolve(path, name)))].flatMap((one) =>
    readConfigFile(disk, kind, level, one),
  );
}

/** Treats each table that is written inline under `key`, at `place` in a file, as a config file of its own. */
export function inlineFiles(file: ConfigFile, kind: FileKind, place: KeyPath, key: string): ConfigFile[] {
  const value = valueAt(file.data, [...place, key]);
  return [value ?? []].flat().flatMap((table, index): ConfigFile | [] => {
    const path = [...place, key, ...(Array.isArray(value) ? [index] : [])];
    return isTable(table)
      ? { ...file, kind, data: { [key]: table }, at: (keys: KeyPath) => file.at([...path, ...keys.slice(1)]) }
      : [];
  });
}

/** Where an entry's plugin may be in its marketplace's own folder, the likelier last. */
export function entryFolders(base: string, marketplace: Table, path: string): string[] {
  const [root = ''] = pathsIn(valueAt(marketplace, ['metadata', 'pluginRoot']));
  return [resolve(base, path), resolve(base, root, path)];
}
