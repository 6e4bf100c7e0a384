// A plugin's folder: one under skills/ that holds a manifest, or one that the client's own commands installed.

import { join } from 'node:path';
import type { FileView } from '../../disk/view.ts';
import type { KeyPath, Table } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, ConfigFolder, FileKind, Layer, Level } from '../model.ts';
import { readClaudeHooks } from './hook-table.ts';
import {
  inlineFiles,
  isPlugin,
  listedFiles,
  MANIFEST,
  type Manifest,
  manifestOf,
  PLUGIN_HOOKS,
  PLUGIN_SERVERS,
} from './plugins.ts';
import { readPluginServers } from './servers.ts';

export interface Plugin {
  /** Ignored along with the manifest. */
  folder: ConfigFolder;
  manifest: Manifest;
  /** The manifest's file, and those of its hooks and servers if the plugin loads. */
  files: () => Layer[];
}

/** A plugin as its marketplace lists it, at `path` in that file. */
export interface Entry {
  id: string;
  file: ConfigFile;
  path: KeyPath;
  data: Table;
}

function judgeManifest(file: ConfigFile): Layer {
  const isNameless = (typeof file.data.name !== 'string' || file.data.name === '') && !file.unreadable;
  return layerOf(file, { faults: faultsOf(isNameless ? [{ why: 'missing-key', path: [], key: 'name' }] : [], 'file') });
}

function partsOf(disk: FileView, folder: ConfigFolder, { data }: Manifest, own?: ConfigFile, entry?: Entry): Layer[] {
  const filesOf = (kind: FileKind, byDefault: string, key: string): ConfigFile[] => [
    ...listedFiles(disk, kind, folder, byDefault, data[key]),
    ...(own ? inlineFiles(own, kind, [], key) : []),
    ...(entry ? inlineFiles({ ...entry.file, level: folder.level }, kind, entry.path, key) : []),
  ];
  return [
    ...filesOf('claude-hooks', PLUGIN_HOOKS, 'hooks')
      .map((file) => ({ ...file, plugin: folder }))
      .map((file) => layerOf(file, ...readClaudeHooks(file))),
    ...filesOf('claude-servers', PLUGIN_SERVERS, 'mcpServers').map((file) =>
      readPluginServers({ ...file, plugin: folder }),
    ),
  ];
}

/** With an entry, the manifest is optional. */
export function readPlugin(disk: FileView, level: Level, path: string, entry?: Entry): Plugin[] {
  // The managed folder has skills, and no plugins.
  if (!entry && (level === 'managed' || !isPlugin(disk, path))) return [];
  const [own] = readConfigFile(disk, 'claude-manifest', level, join(path, MANIFEST)).map(judgeManifest);
  const manifest = manifestOf(own?.data, entry?.data ?? {});
  const name = typeof manifest.data.name === 'string' ? manifest.data.name : '';
  const folder: ConfigFolder = { level, path, plugin: name, pluginId: entry?.id, ignored: own?.ignored };
  const files = once(() => [
    ...(own ? [{ ...own, plugin: folder }] : []),
    ...(folder.ignored ? [] : partsOf(disk, folder, manifest, own, entry)),
  ]);
  return [{ folder, manifest, files }];
}
