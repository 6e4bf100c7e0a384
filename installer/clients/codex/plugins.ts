// What Codex loads from its copy of an installed plugin.

import { basename, join, relative } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { BOM } from '../../formats/bom.ts';
import { isTable, type KeyPath, type Table, type Value } from '../../formats/config.ts';
import { MANIFEST, PLUGIN_HOOKS, pathsIn } from '../claude/plugins.ts';
import { faultsOf, layerOf, readConfigFile, valueIn } from '../layer.ts';
import type { ConfigFile, ConfigFolder, KeyProblem, Layer } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import { each, orNull, STRINGS, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Start } from '../start.ts';
import { CODEX_MANIFEST } from './definitions.ts';
import { validateHooksFile } from './read-hooks.ts';
import { readPluginServers } from './servers.ts';

export interface CodexPlugin {
  /** Ignored if the manifest is. */
  folder: ConfigFolder;
  /** The folders below which it has skills. */
  skillRoots: string[];
  /** The manifest, and the hooks and servers if the plugin loads. */
  files: Layer[];
}

/** The first of these that exists counts. */
const MANIFESTS = [CODEX_MANIFEST, MANIFEST, '.cursor-plugin/plugin.json'];
/** Codex turns a plugin's commands into skills as it installs it. */
const CONVERTED_COMMANDS = '.codex-plugin/migrated-command-skills';
/** The version of a plugin that states none. It wins over any other. */
const UNVERSIONED = 'local';

const TEXT = orNull('string');
/** One invalid value makes Codex drop the whole plugin. */
const MANIFEST_SHAPE: TableShape = {
  keys: {
    ...each(TEXT, 'version description apps'),
    name: 'string',
    keywords: STRINGS,
    interface: orNull({
      keys: {
        ...each(TEXT, 'displayName shortDescription longDescription developerName category brandColor logo'),
        ...each(STRINGS, 'capabilities screenshots'),
      },
      others: 'any',
    }),
  },
  others: 'any',
};

/** The keys of a manifest that replace a default place. `mcpServers` takes no list. */
export const PATH_KEYS = ['skills', 'hooks', 'mcpServers'] as const;

export function pluginCache({ context }: Start): string {
  return join(context.codexDir, 'plugins/cache');
}

/** Codex ignores any other path in a manifest, and uses the default location. */
export function isPluginPath(path: string): boolean {
  return path.startsWith('./') && path !== './' && !path.split('/').includes('..');
}

function placesOf({ data }: ConfigFile, key: (typeof PATH_KEYS)[number], root: string, usual: string): string[] {
  const listed = key === 'mcpServers' && Array.isArray(data[key]) ? [] : pathsIn(data[key]).filter(isPluginPath);
  return (listed.length > 0 ? listed : [usual]).map((path) => join(root, path).replace(/\/$/, ''));
}

/** A table inside a manifest, as if it were a file. */
function inlineFile(manifest: ConfigFile, kind: ConfigFile['kind'], above: KeyPath, data: Table): ConfigFile {
  return { ...manifest, kind, data, at: (keys) => manifest.at([...above, ...keys]) };
}

function isHooksFile(value: Value): value is Table {
  return isTable(value) && Object.keys(value).every((key) => key === 'hooks' || key === 'description');
}

function hooksFiles(disk: FileView, id: string, root: string, manifest: ConfigFile): ConfigFile[] {
  const { hooks = null } = manifest.data;
  const inline = [hooks].flat();
  if (inline.length > 0 && inline.every(isHooksFile)) {
    return inline.map((data, index) => ({
      ...inlineFile(manifest, 'codex-hooks', Array.isArray(hooks) ? ['hooks', index] : ['hooks'], data),
      recordedAs: `${id}:plugin.json#hooks[${index}]`,
    }));
  }
  return placesOf(manifest, 'hooks', root, PLUGIN_HOOKS)
    .flatMap((path) => readConfigFile(disk, 'codex-hooks', 'user', path))
    .map((file) => ({ ...file, recordedAs: `${id}:${relative(root, file.path)}` }));
}

function serversFiles(disk: FileView, root: string, manifest: ConfigFile): ConfigFile[] {
  const { mcpServers } = manifest.data;
  if (isTable(mcpServers)) return [inlineFile(manifest, 'codex-servers', [], { mcpServers })];
  const paths = placesOf(manifest, 'mcpServers', root, '.mcp.json');
  return paths.flatMap((path) => readConfigFile(disk, 'codex-servers', 'user', path));
}

function validateManifest(file: ConfigFile): Layer {
  const problems: KeyProblem[] = compareWithShape(file.data, MANIFEST_SHAPE).mismatches;
  if (file.text.startsWith(BOM)) problems.push({ why: 'byte-order-mark', path: [] });
  if (!file.unreadable && file.text.trim() === '') problems.push({ why: 'blank', path: [] });
  return layerOf(file, { faults: faultsOf(problems, 'file') });
}

/** Holds a folder for each version of a plugin. */
export function copiesOf(start: Start, id: string): string {
  const { name, marketplace } = parsePluginId(id);
  return join(pluginCache(start), marketplace, name);
}

/** The folder of the version that Codex loads. */
export function copyOf(start: Start, id: string): string | undefined {
  const versions = readFolder(start.disk, copiesOf(start, id)).entries.filter((one) => one.isFolder);
  const byVersion = versions.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return (versions.find((one) => one.name === UNVERSIONED) ?? byVersion.at(-1))?.path;
}

export function manifestIn(disk: FileView, root: string): string | undefined {
  return MANIFESTS.map((name) => join(root, name)).find((path) => pathExists(disk, path));
}

/** Empty if Codex has no copy with a manifest. */
export function readCodexPlugin(start: Start, layers: Layer[], id: string): CodexPlugin[] {
  const { disk } = start;
  const isOff = (server: string): boolean =>
    valueIn(layers, ['plugins', id, 'mcp_servers', server, 'enabled'], 'bad-value')?.value === false;
  const root = copyOf(start, id);
  const path = root && manifestIn(disk, root);
  if (!root || !path) return [];
  return readConfigFile(disk, 'codex-manifest', 'user', path).map((file) => {
    const manifest = validateManifest(file);
    const plugin = (typeof file.data.name === 'string' && file.data.name) || basename(root);
    const folder: ConfigFolder = { level: 'user', path: root, plugin, pluginId: id, ignored: manifest.ignored };
    const owned = (layer: Layer): Layer => ({ ...layer, plugin: folder });
    if (manifest.ignored) return { folder, skillRoots: [], files: [owned(manifest)] };
    const hooks = hooksFiles(disk, id, root, file).map((one) => validateHooksFile({ ...one, plugin: folder }));
    const servers = serversFiles(disk, root, file).map((one) => layerOf(one, ...readPluginServers(one, isOff)));
    const skillRoots = [...placesOf(file, 'skills', root, 'skills'), join(root, CONVERTED_COMMANDS)];
    return { folder, skillRoots, files: [manifest, ...hooks, ...servers].map(owned) };
  });
}
