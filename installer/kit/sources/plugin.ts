// A plugin is one item. Claude Code loads it whole from among the skills, and Codex gets its parts.

import { basename, dirname, resolve } from 'node:path';
import { defineClaude, pluginDefinitions } from '../../clients/claude/definitions.ts';
import { MANIFEST, PLUGIN_HOOKS, PLUGIN_ROOT, pathsIn } from '../../clients/claude/plugins.ts';
import { CODEX } from '../../clients/codex/client.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFolder, Definition } from '../../clients/model.ts';
import type { Context } from '../../context.ts';
import { pathExists } from '../../disk/files.ts';
import type { Table, Value } from '../../formats/config.ts';
import { entriesOf, isTable, orConfigError } from '../../formats/config.ts';
import { groupBy } from '../../group-by.ts';
import { childPath } from '../../paths.ts';
import type { Item, KitReading } from '../items.ts';
import { admits, isSelfContained, linksBelow } from '../items.ts';
import type { KitSetting } from '../kit-settings.ts';
import { serverFor } from '../kit-settings.ts';
import { SERVERS_FILE } from '../layout.ts';
import { withoutProjectHooks } from '../project-hooks.ts';
import type { Contents } from '../read-folder.ts';
import { checkServer } from '../servers.ts';
import type { Setting } from '../setting.ts';
import { CLAUDE_SERVERS, hooksAmong, inHome, mapStrings } from '../setting.ts';
import type { Manifest } from './manifest.ts';
import { PATH_KEYS, readManifest } from './manifest.ts';
import type { LocalPlugin } from './marketplace.ts';
import { isPlainName, notTaken } from './marketplace.ts';

/** How a folder that dotrig makes differs from the source's folder that it stands for. */
export interface Overlay {
  /** Texts, by name in the new folder. */
  files: Record<string, string>;
  /** Folders of the source, by name in the new folder. */
  folders?: Record<string, string>;
  /** Paths in the source that have to be real in the new folder. All else is linked. */
  copied?: string[];
  /** Paths in the source. */
  omitted?: string[];
}

export interface PackedPlugin {
  /** What the clients put in front of its definitions. */
  name: string;
  definitions: Definition[];
  /** What Codex makes of one of its skills. */
  inCodex: (skill: Definition) => Definition | undefined;
  hooks: Setting[];
  servers: Setting[];
  /** Whatever else it starts or sets, by the file or the key that declares it. */
  others: Record<string, Value>;
  /** Its links that lead outside the source, or nowhere. */
  unusable: string[];
  /** Set where Claude Code would not load the folder as its marketplace means it. */
  overlay?: Overlay;
}

const OTHER_FILES = ['.lsp.json', 'monitors/monitors.json', 'settings.json'];
const OTHER_KEYS = ['lspServers', 'monitors', 'settings', 'experimental'];

/** The tables in a default file, in the files that a manifest's value names, and inline in that value. */
function tablesOf(reading: KitReading, folder: string, byDefault: string, value?: Value): Table[] {
  const paths = new Set([byDefault, ...pathsIn(value)].map((name) => resolve(folder, name)));
  const files = [...paths].flatMap((path) => readConfigFile(reading.disk, 'claude-hooks', 'user', path));
  for (const { path } of files.filter(({ unreadable }) => unreadable))
    reading.findings.push(notTaken(path, 'This is not readable JSON, so the plugin loads without it.'));
  return [...files.map(({ data }) => data), ...[value].flat().filter(isTable)];
}

function serversAmong(tables: readonly Table[]): Setting[] {
  const servers = tables.flatMap((table) => entriesOf(table[CLAUDE_SERVERS] ?? table));
  return servers.flatMap(([name, value]): Setting[] =>
    isTable(value) ? [{ kind: 'key', key: [CLAUDE_SERVERS, name], value }] : [],
  );
}

function hooksFile(hooks: readonly Setting[]): string {
  const byEvent = [...groupBy(hooks, ({ key }) => key[1])].map(([event, some]) => [
    event,
    some.map(({ value }) => value),
  ]);
  return `${JSON.stringify({ hooks: Object.fromEntries(byEvent) }, null, 2)}\n`;
}

/** Those that the plugin has, and the skills of its folder that it is not meant to have. */
function definitionsOf(
  { disk }: KitReading,
  folder: string,
  name: string,
  manifest: Manifest,
): [Definition[], Definition[]] {
  const config: ConfigFolder = { level: 'user', path: folder, plugin: name };
  const atRoot = defineClaude(disk, 'skill', folder, name, config).map((one) =>
    isPlainName(one.alias) ? { ...one, name: `${name}:${one.alias}` } : one,
  );
  const all = [...atRoot, ...pluginDefinitions(disk, config, manifest.data)];
  const listed = pathsIn(manifest.data.skills).map((path) => resolve(folder, path));
  const isMeant = ({ kind, path }: Definition): boolean =>
    kind !== 'skill' ||
    !manifest.listsAllSkills ||
    [dirname(path), dirname(dirname(path))].some((one) => listed.includes(one));
  return [all.filter(isMeant), all.filter((one) => !isMeant(one))];
}

/** The name of a plugin's definition, for a file or a folder. */
export function placeInPlugin({ name, path }: Definition): string {
  const place = name.slice(name.indexOf(':') + 1).replaceAll(':', '-');
  return isPlainName(place) ? place : basename(basename(path) === SKILL_FILE ? dirname(path) : path, '.md');
}

/**
 * Claude Code follows a link to a default folder, or to a skill in one. It skips a linked agent or command, and refuses
 * a listed path that is a link to outside the plugin.
 */
function overlayFor(
  folder: string,
  manifest: Table,
  plugin: PackedPlugin,
  unmeant: readonly Definition[],
  newHooks: boolean,
): Overlay {
  const data = Object.fromEntries(
    Object.entries(manifest).filter(([key]) => key !== 'skills' && !(newHooks && key === 'hooks')),
  );
  // An empty list tells `doctor` that the other skills in there are left out on purpose.
  if (manifest.skills !== undefined) data.skills = [];
  const skills = plugin.definitions.filter(({ kind }) => kind === 'skill');
  const listed = PATH_KEYS.flatMap((key) => pathsIn(data[key]));
  const prompts = plugin.definitions.flatMap(({ kind, path }) => (kind === 'skill' ? [] : path));
  const unmeantFolders = unmeant.map(({ path }) => dirname(path)).filter((path) => path !== folder);
  return {
    files: {
      [MANIFEST]: `${JSON.stringify(data, null, 2)}\n`,
      ...(newHooks && { [PLUGIN_HOOKS]: hooksFile(plugin.hooks) }),
    },
    folders: Object.fromEntries(skills.map((skill) => [`skills/${placeInPlugin(skill)}`, dirname(skill.path)])),
    copied: [...listed.map((path) => resolve(folder, path)), ...prompts],
    omitted: [...plugin.unusable, ...unmeantFolders],
  };
}

/** Codex has no use for a plugin's own server file, which it does not fill in. */
function serversForCodex(context: Context, reading: KitReading, item: Item, servers: readonly Setting[]): KitSetting[] {
  return servers.flatMap((server) => {
    const value = mapStrings(server.value, (text) => text.replaceAll(PLUGIN_ROOT, () => item.source));
    const fault = orConfigError(() => checkServer(server));
    if (fault) reading.findings.push(notTaken(item.source, `Codex does not get one of its servers: ${fault.message}.`));
    const forms = fault ? [] : serverFor(reading, 'codex', item.source, inHome(context.home, { ...server, value }));
    return forms.map((form) => ({ ...form, item: item.id, source: item.source, origin: item.origin }));
  });
}

export function readPluginItem(
  context: Context,
  outer: KitReading,
  { id, name, entry, folder }: LocalPlugin,
): Contents {
  const reading: KitReading = { ...outer, findings: [] };
  const { disk, draft, origin, findings } = reading;
  const manifest = readManifest(reading, folder, name, entry);
  if (!manifest) return { items: [], settings: [], findings };
  const { data } = manifest;
  const [definitions, unmeant] = definitionsOf(reading, folder, manifest.name, manifest);
  const hookTables = tablesOf(reading, folder, PLUGIN_HOOKS, data.hooks);
  const declared = hooksAmong(hookTables);
  const others = [
    ...OTHER_FILES.flatMap((file) =>
      tablesOf(reading, folder, file, file === OTHER_FILES[0] ? pathsIn(data.lspServers) : undefined).map((table) => [
        file,
        table,
      ]),
    ),
    ...Object.entries(data).filter(([key]) => OTHER_KEYS.includes(key)),
    ...hookTables.flatMap((table) => (table.modules === undefined ? [] : [['hook modules', table.modules]])),
  ];
  const plugin: PackedPlugin = {
    name: manifest.name,
    definitions,
    inCodex: ({ path }) => CODEX.define(disk, 'skill', dirname(path), '')[0],
    hooks: withoutProjectHooks(reading, folder, folder, declared),
    servers: serversAmong(tablesOf(reading, folder, `.${SERVERS_FILE}`, data[CLAUDE_SERVERS])),
    others: Object.fromEntries(others),
    unusable: linksBelow(draft, folder).filter((link) => !admits(reading, link) || !isSelfContained(reading, link)),
  };
  const newHooks = plugin.hooks.length < declared.length;
  const paths = [
    ...definitions.map(({ kind, path }) => (kind === 'skill' ? dirname(path) : path)),
    ...PATH_KEYS.flatMap((key) => pathsIn(data[key]).map((path) => resolve(folder, path))),
  ];
  const usesLink = paths.some((path) => draft.resolve(path) !== draft.resolve(folder) + path.slice(folder.length));
  const loadsAsItIs =
    manifest.isOwn &&
    !newHooks &&
    !usesLink &&
    plugin.unusable.length === 0 &&
    !pathExists(disk, childPath(folder, SKILL_FILE));
  const overlay = loadsAsItIs ? undefined : overlayFor(folder, data, plugin, unmeant, newHooks);
  const item: Item = {
    id,
    part: 'skills',
    client: 'claude',
    // A skill may have the plugin's name, and does not compete with it.
    name: `skills/${name}.plugin`,
    source: folder,
    origin,
    plugin: { ...plugin, overlay },
    definitions: () => definitions,
  };
  return { items: [item], settings: serversForCodex(context, reading, item, plugin.servers), findings };
}
