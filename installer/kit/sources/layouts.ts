// The layouts that a source may have. Each is a function that returns the items which it finds in a source.

import { basename, dirname } from 'node:path';
import { isPlugin, PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { ALL_CLIENTS } from '../../clients/clients.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Client } from '../../clients/model.ts';
import type { Context } from '../../context.ts';
import { pathExists, realOf } from '../../disk/files.ts';
import { groupBy } from '../../group-by.ts';
import { covers } from '../../parts.ts';
import { childPath, within } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { namesInSubfolder, plainSubfolderOf } from '../subfolders.ts';
import {
  type CatalogItem,
  catalogItemOf,
  kitItems,
  looseItems,
  partItems,
  pluginItem,
  promptItems,
  skillItems,
} from './catalog-items.ts';
import { manifestFileOf } from './manifest.ts';
import { readMarketplace } from './marketplace.ts';
import { isPlainName } from './names.ts';
import { addressOf, type Source } from './sources-file.ts';
import { type SourceIndex, walkSource } from './walk.ts';

/** One source, being read. */
export interface SourceReading {
  context: Context;
  source: Source;
  reading: KitReading;
  /** The folder that is read: the source's root, or its `path`. */
  base: string;
  found: () => SourceIndex;
  /** The folder of each skill that has been given a name. */
  skillNames: Map<string, string>;
}

type Layout = (read: SourceReading) => CatalogItem[];

const FIXTURES = /\/(?:__)?(?:fixtures?|testdata)(?:__)?\//;

export function firstOfEach(published: readonly CatalogItem[]): CatalogItem[] {
  return [...groupBy(published, ({ id }) => id).values()].map(([first]) => first);
}

export function pluginAt({ context, reading, source }: SourceReading, folder: string): CatalogItem {
  const names = [manifestFileOf(reading, folder)?.data.name, folder === reading.root ? undefined : basename(folder)];
  const name = names.find(isPlainName) ?? source.name;
  return pluginItem(context, reading, source, { id: `plugins/${name}`, name, entry: {}, folder });
}

/** Its plugins, and what `skills/`, `agents/` and `commands/` at the top hold outside any of them. */
function marketplace({ context, reading, source, base, found, skillNames }: SourceReading): CatalogItem[] {
  const plugins = readMarketplace(reading, base, addressOf(context, source)) ?? [];
  const published = plugins.map((one) => pluginItem(context, reading, source, one));
  const isInPlugin = within(plugins.flatMap((one) => ('folder' in one ? one.folder : [])));
  if (published.length === 0 || isInPlugin(base)) return published;
  const isLoose = (path: string): boolean => !isInPlugin(realOf(reading.disk, path));
  const hasSkills = pathExists(reading.disk, childPath(base, 'skills'));
  const skills = hasSkills ? found().skills.filter((folder) => dirname(folder) === childPath(base, 'skills')) : [];
  const prompts = promptItems(reading, base).filter((item) => isLoose(item.source));
  return [...published, ...skillItems(reading, skills.filter(isLoose), skillNames), ...prompts.map(catalogItemOf)];
}

function plugin(read: SourceReading): CatalogItem[] {
  return manifestFileOf(read.reading, read.base) ? [pluginAt(read, read.base)] : [];
}

/** A kit may keep a plugin among its skills. */
function kit(read: SourceReading): CatalogItem[] {
  const { context, reading, base } = read;
  return kitItems(context, reading, base).map((item) =>
    covers('skills', item.id) && isPlugin(reading.disk, item.path) ? pluginAt(read, item.path) : item,
  );
}

/** A kit's subfolders. A collection may have a skill named `codex`, or notes in `claude/`, and those do not count. */
export function kitSubfolders({ reading: { draft, disk }, base }: SourceReading): { client: Client; path: string }[] {
  return ALL_CLIENTS.flatMap((client) => {
    const path = plainSubfolderOf(draft, base, client.id);
    const has = (name: string): boolean => pathExists(disk, childPath(path ?? '', name));
    return path !== undefined &&
      !has(SKILL_FILE) &&
      !has(PLUGIN_MARK) &&
      namesInSubfolder(client, draft.list(path)).some(has)
      ? { client, path }
      : [];
  });
}

/** A kit, skills and plugins at any depth, and prompts at the top, in any mixture. */
function collection(read: SourceReading): CatalogItem[] {
  const { reading, base, found, skillNames } = read;
  const { skills, plugins } = found();
  const isKit = kitSubfolders(read).some(({ client, path }) => path !== childPath(base, `.${client.id}`));
  const inKit = isKit ? kit(read) : [];
  for (const { id, path } of inKit) if (covers('skills', id)) skillNames.set(basename(id), path);
  const isNested = within([...plugins, ...skills.filter((folder) => folder !== base)]);
  const isInKit = within(inKit.map(({ path }) => path));
  const standsAlone = (folder: string): boolean =>
    !isNested(dirname(folder)) && !isInKit(folder) && !FIXTURES.test(`${folder.slice(base.length)}/`);
  const isInSkill = within(skills);
  const prompts = promptItems(reading, base).filter((item) => !isInSkill(item.source));
  const ownSkills = skills.filter((folder) => standsAlone(folder) && !plugins.includes(folder));
  return firstOfEach([
    ...inKit,
    ...plugins.filter(standsAlone).map((folder) => pluginAt(read, folder)),
    ...skillItems(reading, ownSkills, skillNames),
    ...prompts.map(catalogItemOf),
  ]);
}

/**
 * Agents and commands at the top, or one folder down. If a deeper folder has a layout, the user chooses it with
 * `--path`.
 */
function looseFiles({ reading, base, found }: SourceReading): CatalogItem[] {
  const { markdown, roots, toolFolders } = found();
  const hasOwnSetUp = toolFolders.some((folder) => /\/\.(?:claude|codex)$/.test(folder));
  const isGroup = (folder: string): boolean =>
    dirname(folder) === base &&
    roots.length === 0 &&
    !hasOwnSetUp &&
    !/^(?:docs?|examples?|templates?)$/.test(basename(folder));
  const groups = [...groupBy(markdown, dirname)].filter(([folder]) => folder === base || isGroup(folder));
  const items = partItems(reading, base) ?? groups.flatMap(([, files]) => looseItems(reading, base, files));
  return items.map(catalogItemOf);
}

/** The last resort: the configuration that the repository's own contributors use. */
export function contributors(read: SourceReading): CatalogItem[] {
  const { reading, base, found, skillNames } = read;
  const published = kitSubfolders(read).length > 0 ? kit(read) : [];
  if (published.length > 0) return published;
  const toolFolders = found().toolFolders.filter((folder) => dirname(folder) === base);
  const skills = toolFolders.flatMap((folder) => walkSource(reading, folder).skills);
  return skillItems(reading, skills, skillNames);
}

/** The first layout that finds an item is used. */
export const LAYOUTS: readonly Layout[] = [marketplace, plugin, collection, looseFiles, contributors];
