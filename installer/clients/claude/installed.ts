// The plugins that the client's own commands install: where each one that is switched on is, or why it is absent.

import { join } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { entriesOf, isTable, itemsOf, textOf, type Value, valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { readConfigFile } from '../layer.ts';
import type { AbsentPlugin, ConfigFile, Declaration, Layer } from '../model.ts';
import type { Start } from '../start.ts';
import {
  DECLARED,
  type Marketplace,
  OFFICIAL,
  pluginsFolder,
  readMarketplace,
  readRecords,
  recordedPath,
  type Settings,
} from './marketplaces.ts';
import type { Entry, Plugin } from './plugin-folder.ts';
import { entryFolders, MANIFEST, pathsIn } from './plugins.ts';

export const ENABLED = 'enabledPlugins';
/** These come from no marketplace: from skills/, with the client, from a flag, and from the user's account. */
const UNLISTED = /@(?:skills-dir|builtin|inline|synced)$/;
/** `plugin install` fails for a marketplace that is only declared. This fetches those, and calls no model. */
const FETCH = 'CLAUDE_CODE_SYNC_PLUGIN_INSTALL=1 claude --setting-sources user -p /usage';

/** A plugin that `layer` switches on. */
export type EnabledPlugin = { layer: Layer } & ({ folder: string; entry: Entry } | { absent: AbsentPlugin });

/** As `name@marketplace`, each with the layer that has the last word on it. */
export function enabledIds(config: Settings): { id: string; layer: Layer }[] {
  const ids = new Set(config.layers().flatMap(({ data }) => entriesOf(data[ENABLED]).map(([id]) => id)));
  return [...ids].flatMap((id) => {
    const found = UNLISTED.test(id) ? undefined : config.value([ENABLED, id]);
    return found?.value ? { id, layer: found.layer } : [];
  });
}

/** A plugin under `skills/` is on unless the settings switch it off, by the name in its manifest. */
export function unlessDisabled(config: Pick<Settings, 'value'>, plugin: Plugin): Plugin {
  if (config.value([ENABLED, `${plugin.folder.plugin}@skills-dir`])?.value !== false) return plugin;
  return { ...plugin, folder: { ...plugin.folder, ignored: { why: 'disabled' } }, files: [] };
}

function recordedCopy(start: Start, records: readonly Value[]): string | undefined {
  const isHere = (record: Value): boolean => (valueAt(record, ['projectPath']) ?? start.root) === start.root;
  return recordedPath(start, valueAt(records.find(isHere) ?? records[0], ['installPath']));
}

/** The copy of the version that the clone holds. Without a version, a copy is named after a commit. */
function currentCopy(start: Start, { id, data }: Entry, inClone: string): string | undefined {
  const { disk } = start;
  const cache = join(pluginsFolder(start), 'cache', ...id.split('@').reverse());
  const [own] = readConfigFile(disk, 'claude-manifest', 'user', join(inClone, MANIFEST));
  const [version] = pathsIn(own?.data.version ?? data.version);
  if (version !== undefined) return join(cache, version.replace(/[^\w.-]/g, '-'));
  return readFolder(disk, cache).entries.findLast(({ path }) => !pathExists(disk, join(path, '.orphaned_at')))?.path;
}

/** What keeps every plugin of a marketplace away, but for a fetch. */
function lackOf(marketplace: Marketplace, known: ConfigFile | undefined): AbsentPlugin['lacks'] {
  const { name, source, folder, isInPlace, isKnown, file } = marketplace;
  const broken = [file, isInPlace ? undefined : known].find((one) => one?.unreadable);
  if (broken) return { readable: broken.path };
  if (!isInPlace) return source === undefined && name !== OFFICIAL ? { marketplace: name } : undefined;
  if (!file) return { folder };
  return isKnown || file.data.name === name ? undefined : { ownName: textOf(file.data.name) };
}

function absence(id: string, { isInPlace, file }: Marketplace, lacks: AbsentPlugin['lacks']): AbsentPlugin {
  const install = ['claude', 'plugin', 'install', id];
  if (lacks) return { id, lacks, commands: 'marketplace' in lacks ? [install] : [] };
  return { id, commands: file || isInPlace ? [install] : [FETCH.split(' '), install] };
}

export function enabledPlugins(start: Start, config: Settings): EnabledPlugin[] {
  const { disk } = start;
  const known = once(() => readRecords(start, 'known_marketplaces'));
  const installed = once(() => readRecords(start, 'installed_plugins'));
  const marketplaces = new Map<string, Marketplace>();
  const ids = enabledIds(config);
  const enabled = new Set(ids.map(({ id }) => id));
  return ids.flatMap(({ id, layer }): EnabledPlugin | [] => {
    const [name = '', market = ''] = id.split('@');
    const marketplace = marketplaces.get(market) ?? readMarketplace(start, config, known()?.data ?? {}, market);
    marketplaces.set(market, marketplace);
    const absent = (lacks?: AbsentPlugin['lacks']): EnabledPlugin => ({
      layer,
      absent: absence(id, marketplace, lacks),
    });
    const { file, entries, isInPlace } = marketplace;
    const lacks = lackOf(marketplace, known());
    if (lacks || !file) return absent(lacks);
    // The client moves the settings to the new name by itself.
    if (!entries.has(name) && typeof valueAt(file.data, ['renames', name]) === 'string') return [];
    const path = ['plugins', entries.get(name) ?? -1];
    const data = valueAt(file.data, path);
    if (!isTable(data)) return absent({ entryIn: market, among: [...entries.keys()] });
    const entry = { id, file, path, data, enabled };
    const places = typeof data.source === 'string' ? entryFolders(marketplace.folder, file.data, data.source) : [];
    const inside = places.findLast((place) => pathExists(disk, place)) ?? places[0];
    if (isInPlace && inside)
      return pathExists(disk, inside) ? { layer, folder: inside, entry } : absent({ source: inside });
    // A record wins even where its copy is gone, and what a project alone switches on needs one.
    const needsRecord = config.layers().every((one) => one.level === 'project' || !valueAt(one.data, [ENABLED, id]));
    const recorded = recordedCopy(start, itemsOf(valueAt(installed()?.data, ['plugins', id])));
    const folder = recorded ?? (inside && !needsRecord ? currentCopy(start, entry, inside) : undefined);
    return folder && readFolder(disk, folder).entries.length > 0 ? { layer, folder, entry } : absent();
  });
}

export function absentClaudePlugins(start: Start, config: Settings): AbsentPlugin[] {
  return enabledPlugins(start, config).flatMap((plugin) => ('absent' in plugin ? plugin.absent : []));
}

/** Older versions noted a marketplace in their own state alone. */
export function undeclaredMarketplaces(start: Start, config: Settings): Declaration[] {
  return entriesOf(readRecords(start, 'known_marketplaces')?.data).flatMap(([name, entry]) => {
    const source = valueAt(entry, ['source']);
    return source && name !== OFFICIAL && !config.value([DECLARED, name])
      ? { key: [DECLARED, name], value: { source } }
      : [];
  });
}
