// A plugin's folder: one under skills/ that holds a manifest, or one that the client's own commands installed.

import { join, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { itemsOf, type KeyPath, type Table, textOf, valueAt } from '../../formats/config.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, ConfigFolder, Fault, KeyProblem, Layer, Level } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import { CLAUDE_EVENTS, GATE_EVENTS } from './hooks.ts';
import { entryProblems, listedPaths, manifestProblems } from './manifest-faults.ts';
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
import { readClaudeHooks } from './read-hooks.ts';
import { readPluginServers, readServers } from './servers.ts';
import { misplacedGateHooks } from './settings.ts';

export interface Plugin {
  /** Ignored, if the client drops the plugin. */
  folder: ConfigFolder;
  manifest: Manifest;
  /** Its manifest, marketplace entry, hooks and servers. For a dropped plugin, only the files that caused the drop. */
  files: Layer[];
}

/** A plugin as its marketplace lists it, at `path` in that file. */
export interface Entry {
  id: string;
  file: ConfigFile;
  path: KeyPath;
  data: Table;
  /** The ids of all enabled plugins. */
  enabled: ReadonlySet<string>;
}

/** Listed paths that do not exist. The plugin still loads. */
function missingPaths(disk: FileView, folder: string, data: Table, above: KeyPath): Fault[] {
  const missing = [...listedPaths(data, above)].filter(
    ({ text }) => text.startsWith('./') && !pathExists(disk, resolve(folder, text)),
  );
  return missing.map(({ path }) => ({ why: 'no-such-file', path, loses: 'entry' }));
}

function missingDependencies({ data }: ConfigFile, { id, enabled }: Entry): KeyProblem[] {
  return itemsOf(data.dependencies).flatMap((one, index): KeyProblem | [] => {
    const [name, market = parsePluginId(id).marketplace] = textOf(valueAt(one, ['name']) ?? one).split('@');
    const isOn = enabled.has(`${name}@${textOf(valueAt(one, ['marketplace'])) || market}`);
    return isOn ? [] : { why: 'dependency-off', path: ['dependencies', index] };
  });
}

function validateManifest(disk: FileView, folder: string, file: ConfigFile, entry: Entry | undefined): Layer {
  if (file.unreadable) return layerOf(file);
  const problems = [...manifestProblems(file.data), ...(entry ? missingDependencies(file, entry) : [])];
  return layerOf(file, { faults: [...faultsOf(problems, 'file'), ...missingPaths(disk, folder, file.data, [])] });
}

function validateEntry(disk: FileView, folder: ConfigFolder, { file, path, data }: Entry, hasManifest: boolean): Layer {
  const faults = faultsOf([...entryProblems(file.data, path, hasManifest)], 'file');
  return layerOf(file, { faults }, { faults: missingPaths(disk, folder.path, data, path) });
}

/** As with settings, a malformed hook that could block a tool call makes the client drop the whole plugin. */
function validateHooks(file: ConfigFile): Layer {
  const outside = CLAUDE_EVENTS.filter((event) => event in file.data && !GATE_EVENTS.includes(event));
  const faults = [
    ...faultsOf([...misplacedGateHooks(file.data, [])], 'file', 'hook'),
    ...faultsOf(
      outside.map((event) => ({ why: 'outside-hooks', path: [event] })),
      'entry',
      'hook',
    ),
  ];
  return layerOf(file, { faults }, ...readClaudeHooks(file, 'file'));
}

/** A plugin's hooks and servers. From a marketplace entry the client takes only inline hooks, and no paths to them. */
function partsOf(disk: FileView, folder: ConfigFolder, manifest: Table, own?: ConfigFile, entry?: Entry): Layer[] {
  const inPlugin = (file: ConfigFile): ConfigFile => ({ ...file, level: folder.level, plugin: folder });
  const inline = (kind: ConfigFile['kind'], key: string): ConfigFile[] => [
    ...(own ? inlineFiles(own, kind, [], key) : []),
    ...(entry ? inlineFiles(entry.file, kind, entry.path, key) : []),
  ];
  const hooks = listedFiles(disk, 'claude-hooks', folder, PLUGIN_HOOKS, own?.data.hooks);
  const servers = listedFiles(disk, 'claude-servers', folder, PLUGIN_SERVERS, manifest.mcpServers);
  return [
    ...[...hooks, ...inline('claude-hooks', 'hooks')].map(inPlugin).map(validateHooks),
    ...servers.map(inPlugin).map(readPluginServers),
    ...inline('claude-servers', 'mcpServers')
      .map(inPlugin)
      .map((file) => layerOf(file, ...readServers(file, undefined, 'file'))),
  ];
}

/** A hooks or servers file that does not parse is skipped, and the plugin still loads. */
function dropsPlugin({ kind, ignored }: Layer): boolean {
  return kind === 'claude-manifest' ? ignored !== undefined : ignored?.why === 'bad-value';
}

/** With an entry, the manifest is optional. */
export function readPlugin(disk: FileView, level: Level, path: string, entry?: Entry): Plugin[] {
  // The managed folder has skills, and no plugins.
  if (!entry && (level === 'managed' || !isPlugin(disk, path))) return [];
  const [own] = readConfigFile(disk, 'claude-manifest', level, join(path, MANIFEST));
  const manifest = manifestOf(own?.data, entry?.data ?? {});
  const name = typeof manifest.data.name === 'string' ? manifest.data.name : '';
  const folder: ConfigFolder = { level, path, plugin: name, pluginId: entry?.id };
  const declarations = [
    ...(own ? [validateManifest(disk, path, own, entry)] : []),
    ...(entry ? [validateEntry(disk, folder, entry, own !== undefined)] : []),
  ].map((layer) => ({ ...layer, plugin: folder }));
  const parts = declarations.some(dropsPlugin) ? [] : partsOf(disk, folder, manifest.data, own, entry);
  const files = [...declarations, ...parts];
  const toBlame = files
    .filter(dropsPlugin)
    .map((file): Layer => ({ ...file, kind: 'claude-manifest', servers: [], hooks: [] }));
  folder.ignored = toBlame[0]?.ignored;
  return [{ folder, manifest, files: folder.ignored ? toBlame : files }];
}
