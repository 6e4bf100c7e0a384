// Installed plugins: the folder of each enabled plugin, or the reason why it is absent.

import { join } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { linkAt } from '../../disk/view.ts';
import { entriesOf, isTable, itemsOf, textOf, type Value, valueAt } from '../../formats/config.ts';
import { once } from '../../once.ts';
import { isInside } from '../../paths.ts';
import { brokenFolderAbove } from '../broken-files.ts';
import { readConfigFile } from '../layer.ts';
import type { AbsentPlugin, BrokenFile, Declaration, Layer } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import type { Start } from '../start.ts';
import {
  DECLARED,
  type Marketplace,
  OFFICIAL,
  pluginsFolder,
  type Records,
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
type EnabledPlugin = { layer: Layer } & ({ folder: string; entry: Entry } | { absent: AbsentPlugin });

/** The enabled plugins as `name@marketplace`, each with the strongest layer that names it. */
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

/**
 * The cached copy of the version that the marketplace's clone holds. A plugin without a version is cached under a
 * commit.
 */
function currentCopy(start: Start, { id, data }: Entry, inClone: string): string | undefined {
  const { disk } = start;
  const { name, marketplace } = parsePluginId(id);
  const cache = join(pluginsFolder(start), 'cache', marketplace, name);
  const [own] = readConfigFile(disk, 'claude-manifest', 'user', join(inClone, MANIFEST));
  const [version] = pathsIn(own?.data.version ?? data.version);
  if (version !== undefined) return join(cache, version.replace(/[^\w.-]/g, '-'));
  return readFolder(disk, cache).entries.findLast(({ path }) => !pathExists(disk, join(path, '.orphaned_at')))?.path;
}

/** What is missing for all plugins of a marketplace, where fetching the marketplace would not help. */
function whatIsMissing({ name, source, folder, isInPlace, isKnown, file }: Marketplace): AbsentPlugin['lacks'] {
  if (!isInPlace) return source === undefined && name !== OFFICIAL ? { marketplace: name } : undefined;
  if (!file) return { folder };
  return isKnown || file.data.name === name ? undefined : { ownName: textOf(file.data.name) };
}

/** The missing or unreadable folder under `plugins/` that explains why `path` is absent, if there is one. */
function brokenOnTheWay(start: Start, part: 'cache' | 'marketplaces', path: string): BrokenFile | undefined {
  const top = join(pluginsFolder(start), part);
  if (!isInside(top, path)) return undefined;
  return pathExists(start.disk, top) || linkAt(start.disk, top)
    ? brokenFolderAbove(start.disk, top, path)
    : { path: top, problem: { why: 'missing' } };
}

interface State {
  start: Start;
  config: Settings;
  known: Records;
  installed: () => Records;
  enabled: ReadonlySet<string>;
}

type Cause = Pick<AbsentPlugin, 'lacks' | 'broken'>;

function locateCopy({ start, config, installed }: State, entry: Entry, inClone?: string): string | Cause {
  const { broken, data } = installed();
  if (broken) return { broken };
  // The client follows its record even if the recorded copy is gone. A plugin that only a project enables needs a
  // record.
  const needsRecord = config
    .layers()
    .every((one) => one.level === 'project' || !valueAt(one.data, [ENABLED, entry.id]));
  const recorded = recordedCopy(start, itemsOf(valueAt(data, ['plugins', entry.id])));
  const folder = recorded ?? (inClone && !needsRecord ? currentCopy(start, entry, inClone) : undefined);
  if (folder && readFolder(start.disk, folder).entries.length > 0) return folder;
  return { broken: recorded ? brokenOnTheWay(start, 'cache', recorded) : undefined };
}

/** Undefined for a plugin that was renamed: the client moves the settings to the new name by itself. */
function locate(
  state: State,
  marketplace: Marketplace,
  id: string,
): { folder: string; entry: Entry } | Cause | undefined {
  const { start, known, installed, enabled } = state;
  const { file, entries, isInPlace, isKnown } = marketplace;
  const broken = known.broken ?? marketplace.broken;
  if (broken) return { broken };
  const lacks = whatIsMissing(marketplace);
  // A plugin that was installed from the marketplace shows that the client's list of marketplaces has been lost.
  const wasKnown = (): boolean =>
    entriesOf(valueAt(installed().data, ['plugins'])).some(
      ([one]) => parsePluginId(one).marketplace === marketplace.name,
    );
  if (lacks && !isInPlace && !known.data && wasKnown())
    return { lacks, broken: { path: known.path, problem: { why: 'missing' } } };
  if (lacks) return { lacks };
  if (!file) return { broken: isKnown ? brokenOnTheWay(start, 'marketplaces', marketplace.folder) : undefined };
  const { name } = parsePluginId(id);
  if (!entries.has(name) && typeof valueAt(file.data, ['renames', name]) === 'string') return undefined;
  const path = ['plugins', entries.get(name) ?? -1];
  const data = valueAt(file.data, path);
  if (!isTable(data)) return { lacks: { entryIn: marketplace.name, among: [...entries.keys()] } };
  const entry = { id, file, path, data, enabled };
  const places = typeof data.source === 'string' ? entryFolders(marketplace.folder, file.data, data.source) : [];
  const inside = places.findLast((place) => pathExists(start.disk, place)) ?? places[0];
  if (isInPlace && inside)
    return pathExists(start.disk, inside) ? { folder: inside, entry } : { lacks: { source: inside } };
  const copy = locateCopy(state, entry, inside);
  return typeof copy === 'string' ? { folder: copy, entry } : copy;
}

function absence(id: string, { level }: Layer, marketplace: Marketplace, cause: Cause): AbsentPlugin {
  const { lacks, broken } = cause;
  const { name, isInPlace, isKnown, file } = marketplace;
  const install = ['claude', 'plugin', 'install', id];
  if (lacks) return { id, ...cause, commands: 'marketplace' in lacks ? [install] : [] };
  if (isInPlace) return { id, broken, commands: broken ? [] : [install] };
  if (file && !marketplace.broken) return { id, broken, commands: [install] };
  if (broken && isKnown) return { id, broken, commands: [['claude', 'plugin', 'marketplace', 'update', name]] };
  // The client offers a project's plugins once the folder is trusted.
  return { id, broken, commands: [FETCH.split(' '), install], arrivesAtStart: level === 'project' };
}

export function enabledPlugins(start: Start, config: Settings): EnabledPlugin[] {
  const ids = enabledIds(config);
  if (ids.length === 0) return [];
  const known = readRecords(start, 'known_marketplaces');
  const installed = once(() => readRecords(start, 'installed_plugins'));
  const state = { start, config, known, installed, enabled: new Set(ids.map(({ id }) => id)) };
  const marketplaces = new Map<string, Marketplace>();
  return ids.flatMap(({ id, layer }): EnabledPlugin | [] => {
    const name = parsePluginId(id).marketplace;
    const marketplace = marketplaces.get(name) ?? readMarketplace(start, config, known.data ?? {}, name);
    marketplaces.set(name, marketplace);
    const found = locate(state, marketplace, id);
    if (!found) return [];
    return 'entry' in found ? { layer, ...found } : { layer, absent: absence(id, layer, marketplace, found) };
  });
}

export function absentClaudePlugins(start: Start, config: Settings): AbsentPlugin[] {
  return enabledPlugins(start, config).flatMap((plugin) => ('absent' in plugin ? plugin.absent : []));
}

/** Older versions recorded a marketplace only in `plugins/`, and not in the settings. */
export function undeclaredMarketplaces(start: Start, config: Settings): Declaration[] {
  return entriesOf(readRecords(start, 'known_marketplaces').data).flatMap(([name, entry]) => {
    const source = valueAt(entry, ['source']);
    return source && name !== OFFICIAL && !config.value([DECLARED, name])
      ? { key: [DECLARED, name], value: { source } }
      : [];
  });
}
