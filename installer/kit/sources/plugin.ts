// A plugin is one item. Claude Code loads it whole from skills/, and Codex gets its parts, converted.

import { basename, dirname, resolve } from 'node:path';
import { isListedIn, marketplaceDefinitions } from '../../clients/claude/definitions.ts';
import { MANIFEST, PATH_KEYS, PLUGIN_HOOKS, pathsIn } from '../../clients/claude/plugins.ts';
import { CODEX } from '../../clients/codex/client.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { ConfigFolder, Definition } from '../../clients/model.ts';
import type { Context } from '../../context.ts';
import { pathExists } from '../../disk/files.ts';
import type { Table, Value } from '../../formats/config.ts';
import { groupBy } from '../../group-by.ts';
import { once } from '../../once.ts';
import { childPath } from '../../paths.ts';
import { admits, type Item, isSelfContained, type KitReading, linksBelow } from '../items.ts';
import { PLUGIN_ENDING } from '../layout.ts';
import { hasProjectHook, withoutProjectHooks } from '../project-hooks.ts';
import type { Contents } from '../read-folder.ts';
import type { Setting } from '../setting.ts';
import { type CheckedManifest, readManifest } from './manifest.ts';
import type { LocalPlugin } from './marketplace.ts';
import { isPlainName } from './names.ts';
import { readPluginConfig, serversForCodex } from './plugin-config.ts';

/** The differences between a source's folder and the folder that dotrig builds in its place. */
export interface FolderPatch {
  /** Generated files: the text for each name in the new folder. */
  files: Record<string, string>;
  /** The source's folder for each name in the new folder. */
  folders?: Record<string, string>;
  /** Paths in the source that have to be copied. All others are linked. */
  copied?: string[];
  /** Paths in the source that are left out. */
  omitted?: string[];
}

export interface SourcePlugin {
  /** The prefix of its skills, agents and commands, as in `review:sync`. */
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
  /** Set if a plain link to the folder would not load as the marketplace intends. */
  patch?: FolderPatch;
}

function hooksFile(hooks: readonly Setting[]): string {
  const byEvent = [...groupBy(hooks, ({ key }) => key[1])].map(([event, some]) => [
    event,
    some.map(({ value }) => value),
  ]);
  return `${JSON.stringify({ hooks: Object.fromEntries(byEvent) }, null, 2)}\n`;
}

/** Returns the definitions to install, and those to leave out. */
function definitionsOf(reading: KitReading, folder: string, manifest: CheckedManifest): [Definition[], Definition[]] {
  const config: ConfigFolder = { level: 'user', path: folder, plugin: manifest.name };
  const all = marketplaceDefinitions(reading.disk, config, manifest.data);
  const kept = new Set(
    all.filter((one) => isListedIn(manifest, one) && !hasProjectHook(reading, folder, one.name, one)),
  );
  return [[...kept], all.filter((one) => !kept.has(one))];
}

/** Its file, or a skill's folder. */
export function placeOfDefinition({ kind, path }: Definition): string {
  return kind === 'skill' ? dirname(path) : path;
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
function patchFor(
  folder: string,
  manifest: Table,
  plugin: SourcePlugin,
  leftOut: readonly Definition[],
  newHooks: boolean,
): FolderPatch {
  const data = Object.fromEntries(
    Object.entries(manifest).filter(([key]) => key !== 'skills' && !(newHooks && key === 'hooks')),
  );
  // An empty list tells `doctor` that the other skills in there are left out on purpose.
  if (manifest.skills !== undefined) data.skills = [];
  const skills = plugin.definitions.filter(({ kind }) => kind === 'skill');
  const listed = PATH_KEYS.flatMap((key) => pathsIn(data[key]));
  const prompts = plugin.definitions.flatMap(({ kind, path }) => (kind === 'skill' ? [] : path));
  const leftOutPaths = leftOut.map(placeOfDefinition).filter((path) => path !== folder);
  return {
    files: {
      [MANIFEST]: `${JSON.stringify(data, null, 2)}\n`,
      ...(newHooks && { [PLUGIN_HOOKS]: hooksFile(plugin.hooks) }),
    },
    folders: Object.fromEntries(skills.map((skill) => [`skills/${placeInPlugin(skill)}`, dirname(skill.path)])),
    copied: [...listed.map((path) => resolve(folder, path)), ...prompts],
    omitted: [...plugin.unusable, ...leftOutPaths],
  };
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
  const [definitions, leftOut] = definitionsOf(reading, folder, manifest);
  const config = readPluginConfig(reading, folder, data);
  const plugin: SourcePlugin = {
    name: manifest.name,
    definitions,
    inCodex: ({ path }) => CODEX.define(disk, 'skill', dirname(path), '')[0],
    ...config,
    hooks: withoutProjectHooks(reading, folder, folder, config.hooks),
    unusable: linksBelow(draft, folder).filter((link) => !admits(reading, link) || !isSelfContained(reading, link)),
  };
  const newHooks = plugin.hooks.length < config.hooks.length;
  const paths = [
    ...definitions.map(placeOfDefinition),
    ...PATH_KEYS.flatMap((key) => pathsIn(data[key]).map((path) => resolve(folder, path))),
  ];
  const usesLink = paths.some((path) => draft.resolve(path) !== draft.resolve(folder) + path.slice(folder.length));
  const loadsAsItIs =
    manifest.isOwn &&
    !newHooks &&
    !usesLink &&
    plugin.unusable.length + leftOut.length === 0 &&
    !pathExists(disk, childPath(folder, SKILL_FILE));
  const patch = loadsAsItIs ? undefined : patchFor(folder, data, plugin, leftOut, newHooks);
  const item: Item = {
    id,
    part: 'skills',
    client: 'claude',
    name: `skills/${name}${PLUGIN_ENDING}`,
    source: folder,
    origin,
    plugin: { ...plugin, patch },
    // Claude Code uses a plugin skill's unprefixed name only if nothing else has it, so that name never clashes.
    definitions: once(() => definitions.map((one) => ({ ...one, alias: undefined }))),
  };
  return { items: [item], settings: serversForCodex(context, reading, item, plugin.servers), findings };
}
