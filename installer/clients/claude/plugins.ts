// A folder under skills/ that holds a manifest loads as a plugin.

import { join } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { textsOf, type Value } from '../../formats/config.ts';
import { childPath } from '../../paths.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFolder, DefinitionKind, Layer, Level } from '../model.ts';
import { readClaudeHooks } from './hook-table.ts';

export interface Plugin {
  /** Ignored along with the manifest. */
  folder: ConfigFolder;
  /** The manifest, and the hooks file if the plugin loads. */
  files: Layer[];
}

export const PLUGIN_MARK = '.claude-plugin';
export const MANIFEST = `${PLUGIN_MARK}/plugin.json`;
export const PLUGIN_HOOKS = 'hooks/hooks.json';
export const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

/** Where a manifest lists each kind. Listed skills add to the default folder; any other list replaces it. */
export const MANIFEST_KEYS: Record<DefinitionKind, string> = {
  agent: 'agents',
  command: 'commands',
  skill: 'skills',
  style: 'outputStyles',
};

/** The paths in a manifest's value, which is one path or a list. Hooks and servers may stand inline among them. */
export function pathsIn(value: Value | undefined): string[] {
  return textsOf([value ?? []].flat());
}

export function isPlugin(disk: FileView, folder: string): boolean {
  return pathExists(disk, childPath(folder, MANIFEST));
}

export function readPlugin(disk: FileView, level: Level, path: string): Plugin[] {
  // The managed folder has skills, and no plugins.
  if (level === 'managed' || !isPlugin(disk, path)) return [];
  return readConfigFile(disk, 'claude-manifest', level, join(path, MANIFEST)).map((file) => {
    const plugin = typeof file.data.name === 'string' ? file.data.name : '';
    const isNameless = plugin === '' && !file.unreadable;
    const faults = faultsOf(isNameless ? [{ why: 'missing-key', path: [], key: 'name' }] : [], 'file');
    const manifest = layerOf(file, { faults });
    const hooks = manifest.ignored ? [] : readConfigFile(disk, 'claude-hooks', level, join(path, PLUGIN_HOOKS));
    return {
      folder: { level, path, plugin, ignored: manifest.ignored },
      files: [manifest, ...hooks.map((one) => layerOf(one, ...readClaudeHooks(one)))],
    };
  });
}
