// The plugins that the client's own commands install. Settings declare them, and `plugins/` holds what has arrived.

import { join, resolve } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { entriesOf, isTable, itemsOf, type Table, type Value, valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { expandHome } from '../../paths.ts';
import { readConfigFile } from '../layer.ts';
import type { AbsentPlugin, ClientConfig, ConfigFile, Declaration, Layer } from '../model.ts';
import type { Start } from '../start.ts';
import type { Entry } from './plugin-folder.ts';
import { entryFolders, MANIFEST, MARKETPLACE, pathsIn } from './plugins.ts';

type Settings = Pick<ClientConfig, 'layers' | 'value'>;

export const ENABLED = 'enabledPlugins';
const DECLARED = 'extraKnownMarketplaces';
/** The client knows where this one is without being told. */
const OFFICIAL = 'claude-plugins-official';
/** `plugin install` fails for a marketplace that is only declared. This fetches those, and calls no model. */
const FETCH = 'CLAUDE_CODE_SYNC_PLUGIN_INSTALL=1 claude --setting-sources user -p /usage';

interface Marketplace {
  name: string;
  source: Value | undefined;
  /** Its clone, or the user's folder. */
  folder: string;
  /** Its plugins load from that folder, and not from a copy. */
  isInPlace: boolean;
  file?: ConfigFile;
  entries: ReadonlyMap<Value | undefined, number>;
}

/** A plugin that `layer` switches on. */
export type EnabledPlugin = { layer: Layer } & ({ folder: string; entry: Entry } | { absent: AbsentPlugin });

function stateIn({ context, disk }: Start, name: string): Table {
  return readConfigFile(disk, 'claude-state', 'user', join(context.claudeDir, 'plugins', name))[0]?.data ?? {};
}

function knownMarketplaces(start: Start): Table {
  return stateIn(start, 'known_marketplaces.json');
}

/** As `name@marketplace`, each with the layer that has the last word on it. */
export function enabledIds(config: Settings): { id: string; layer: Layer }[] {
  const ids = new Set(config.layers().flatMap(({ data }) => entriesOf(data[ENABLED]).map(([id]) => id)));
  return [...ids].flatMap((id) => {
    const found = id.endsWith('@skills-dir') ? undefined : config.value([ENABLED, id]);
    return found?.value ? { id, layer: found.layer } : [];
  });
}

function readMarketplace({ context, disk }: Start, config: Settings, known: Table, name: string): Marketplace {
  const source = config.value([DECLARED, name, 'source'])?.value ?? valueAt(known, [name, 'source']);
  const [path] = valueAt(source, ['source']) === 'directory' ? pathsIn(valueAt(source, ['path'])) : [];
  const isInPlace = path !== undefined;
  const folder = isInPlace
    ? resolve(context.home, expandHome(context.home, path))
    : join(context.claudeDir, 'plugins/marketplaces', name);
  const isThere = isInPlace || Object.hasOwn(known, name);
  const [file] = isThere ? readConfigFile(disk, 'claude-manifest', 'user', join(folder, MARKETPLACE)) : [];
  const entries = new Map(itemsOf(file?.data.plugins).map((entry, index) => [valueAt(entry, ['name']), index]));
  return { name, source, folder, isInPlace, file, entries };
}

/** A record wins, even where its folder is gone. Without one, the client takes the copy of the version in the clone. */
function copyOf(start: Start, { id, data }: Entry, records: Value[], inClone: string | undefined): string | undefined {
  const { context, disk } = start;
  const isHere = (record: Value): boolean => (valueAt(record, ['projectPath']) ?? start.root) === start.root;
  const [recorded] = pathsIn(valueAt(records.find(isHere) ?? records[0], ['installPath']));
  // The record may come from another home, as in a container, and the client then looks in this one.
  if (recorded !== undefined && !pathExists(disk, recorded))
    return recorded.replace(/^.*(?=\/plugins\/cache\/)/, () => context.claudeDir);
  if (recorded !== undefined || inClone === undefined) return recorded;
  const cache = join(context.claudeDir, 'plugins/cache', ...id.split('@').reverse());
  const [own] = readConfigFile(disk, 'claude-manifest', 'user', join(inClone, MANIFEST));
  const [version] = pathsIn(own?.data.version ?? data.version);
  if (version !== undefined) return join(cache, version.replace(/[^\w.-]/g, '-'));
  return readFolder(disk, cache).entries.findLast(({ path }) => !pathExists(disk, join(path, '.orphaned_at')))?.path;
}

function absence(id: string, { name, source, folder, isInPlace, file }: Marketplace): AbsentPlugin {
  if (isInPlace) return { id, commands: [], lacks: { folder } };
  const install = ['claude', 'plugin', 'install', id];
  if (source === undefined && name !== OFFICIAL) return { id, commands: [install], lacks: { marketplace: name } };
  return { id, commands: file ? [install] : [FETCH.split(' '), install] };
}

export function enabledPlugins(start: Start, config: Settings): EnabledPlugin[] {
  const { disk } = start;
  const known = once(() => knownMarketplaces(start));
  const installed = once(() => stateIn(start, 'installed_plugins.json'));
  const marketplaces = new Map<string, Marketplace>();
  return enabledIds(config).map(({ id, layer }): EnabledPlugin => {
    const [name = '', market = ''] = id.split('@');
    const marketplace = marketplaces.get(market) ?? readMarketplace(start, config, known(), market);
    marketplaces.set(market, marketplace);
    const { file, entries, isInPlace } = marketplace;
    const path = ['plugins', entries.get(name) ?? -1];
    const data = valueAt(file?.data, path);
    if (!file || !isTable(data)) return { layer, absent: absence(id, marketplace) };
    const entry = { id, file, path, data };
    const places = typeof data.source === 'string' ? entryFolders(marketplace.folder, file.data, data.source) : [];
    const inside = places.findLast((place) => pathExists(disk, place)) ?? places[0];
    const folder =
      isInPlace && inside ? inside : copyOf(start, entry, itemsOf(valueAt(installed(), ['plugins', id])), inside);
    return folder && pathExists(disk, folder) ? { layer, folder, entry } : { layer, absent: absence(id, marketplace) };
  });
}

export function absentClaudePlugins(start: Start, config: Settings): AbsentPlugin[] {
  return enabledPlugins(start, config).flatMap((plugin) => ('absent' in plugin ? plugin.absent : []));
}

/** Older versions noted a marketplace in their own state alone. */
export function undeclaredMarketplaces(start: Start, config: Settings): Declaration[] {
  return entriesOf(knownMarketplaces(start)).flatMap(([name, entry]) => {
    const source = valueAt(entry, ['source']);
    const isUsed = name !== OFFICIAL && enabledIds(config).some(({ id }) => id.endsWith(`@${name}`));
    return source && isUsed && !config.value([DECLARED, name]) ? { key: [DECLARED, name], value: { source } } : [];
  });
}
