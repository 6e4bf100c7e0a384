// A plugin's folder: one under skills/ that holds a manifest, or one that the client's own commands installed.

import { join, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { itemsOf, type KeyPath, type Table, textOf, valueAt } from '../../formats/config.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, ConfigFolder, Fault, KeyProblem, Layer, Level } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import { readClaudeHooks } from './hook-table.ts';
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
import { readPluginServers, readServers } from './servers.ts';
import { guardsOutsideHooks } from './settings.ts';

export interface Plugin {
  /** Ignored, if the client drops the plugin. */
  folder: ConfigFolder;
  manifest: Manifest;
  /** Its manifest, its entry, its hooks and its servers. Of a plugin that is dropped, only those that are to blame. */
  files: Layer[];
}

/** A plugin as its marketplace lists it, at `path` in that file. */
export interface Entry {
  id: string;
  file: ConfigFile;
  path: KeyPath;
  data: Table;
  /** The ids of all that are switched on. */
  enabled: ReadonlySet<string>;
}

/** The plugin loads without these. */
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

function judgeManifest(disk: FileView, folder: string, file: ConfigFile, entry: Entry | undefined): Layer {
  if (file.unreadable) return layerOf(file);
  const problems = [...manifestProblems(file.data), ...(entry ? missingDependencies(file, entry) : [])];
  return layerOf(file, { faults: [...faultsOf(problems, 'file'), ...missingPaths(disk, folder, file.data, [])] });
}

function judgeEntry(disk: FileView, folder: ConfigFolder, { file, path, data }: Entry, hasManifest: boolean): Layer {
  const faults = faultsOf([...entryProblems(file.data, path, hasManifest)], 'file');
  return layerOf(file, { faults }, { faults: missingPaths(disk, folder.path, data, path) });
}

/** As with settings, the client would rather drop everything than run without a guard. */
function judgeHooks(file: ConfigFile): Layer {
  const outside = CLAUDE_EVENTS.filter((event) => event in file.data && !GATE_EVENTS.includes(event));
  const faults = [
    ...faultsOf([...guardsOutsideHooks(file.data, [])], 'file', 'hook'),
    ...faultsOf(
      outside.map((event) => ({ why: 'outside-hooks', path: [event] })),
      'entry',
      'hook',
    ),
  ];
  return layerOf(file, { faults }, ...readClaudeHooks(file, 'file'));
}

/** The client takes an entry's hooks only where they stand in it. */
function partsOf(disk: FileView, folder: ConfigFolder, manifest: Table, own?: ConfigFile, entry?: Entry): Layer[] {
  const inPlugin = (file: ConfigFile): ConfigFile => ({ ...file, level: folder.level, plugin: folder });
  const inline = (kind: ConfigFile['kind'], key: string): ConfigFile[] => [
    ...(own ? inlineFiles(own, kind, [], key) : []),
    ...(entry ? inlineFiles(entry.file, kind, entry.path, key) : []),
  ];
  const hooks = listedFiles(disk, 'claude-hooks', folder, PLUGIN_HOOKS, own?.data.hooks);
  const servers = listedFiles(disk, 'claude-servers', folder, PLUGIN_SERVERS, manifest.mcpServers);
  return [
    ...[...hooks, ...inline('claude-hooks', 'hooks')].map(inPlugin).map(judgeHooks),
    ...servers.map(inPlugin).map(readPluginServers),
    ...inline('claude-servers', 'mcpServers')
      .map(inPlugin)
      .map((file) => layerOf(file, ...readServers(file, undefined, 'file'))),
  ];
}

/** A file of hooks or servers that does not parse costs only itself. */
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
    ...(own ? [judgeManifest(disk, path, own, entry)] : []),
    ...(entry ? [judgeEntry(disk, folder, entry, own !== undefined)] : []),
  ].map((layer) => ({ ...layer, plugin: folder }));
  const parts = declarations.some(dropsPlugin) ? [] : partsOf(disk, folder, manifest.data, own, entry);
  const files = [...declarations, ...parts];
  const toBlame = files
    .filter(dropsPlugin)
    .map((file): Layer => ({ ...file, kind: 'claude-manifest', servers: [], hooks: [] }));
  folder.ignored = toBlame[0]?.ignored;
  return [{ folder, manifest, files: folder.ignored ? toBlame : files }];
}
