// The layouts that a source may have, each as a function from the source to what it offers that way.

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
import { kitFolderOf, namesInHalf } from '../halves.ts';
import type { KitReading } from '../items.ts';
import { manifestFileOf } from './manifest.ts';
import { readMarketplace } from './marketplace.ts';
import { isPlainName } from './names.ts';
import {
  kitOffers,
  looseItems,
  offerOfItem,
  partItems,
  pluginOffer,
  promptItems,
  type SourceOffer,
  skillOffers,
} from './offers.ts';
import { addressOf, type Source } from './sources-file.ts';
import { type Inventory, walkSource } from './walk.ts';

/** One source, being read. */
export interface SourceReading {
  context: Context;
  source: Source;
  reading: KitReading;
  /** The folder that is read: the source's root, or its `path`. */
  base: string;
  found: () => Inventory;
  /** The folder of each skill that has been given a name. */
  skillNames: Map<string, string>;
}

type Layout = (read: SourceReading) => SourceOffer[];

const FIXTURES = /\/(?:__)?(?:fixtures?|testdata)(?:__)?\//;

export function firstOfEach(offers: readonly SourceOffer[]): SourceOffer[] {
  return [...groupBy(offers, ({ id }) => id).values()].map(([first]) => first);
}

export function pluginAt({ context, reading, source }: SourceReading, folder: string): SourceOffer {
  const names = [manifestFileOf(reading, folder)?.data.name, folder === reading.root ? undefined : basename(folder)];
  const name = names.find(isPlainName) ?? source.name;
  return pluginOffer(context, reading, source, { id: `plugins/${name}`, name, entry: {}, folder });
}

/** Its plugins, and what `skills/`, `agents/` and `commands/` at the top hold outside any of them. */
function marketplace({ context, reading, source, base, found, skillNames }: SourceReading): SourceOffer[] {
  const plugins = readMarketplace(reading, base, addressOf(context, source)) ?? [];
  const offers = plugins.map((one) => pluginOffer(context, reading, source, one));
  const isInPlugin = within(plugins.flatMap((one) => ('folder' in one ? one.folder : [])));
  if (offers.length === 0 || isInPlugin(base)) return offers;
  const isLoose = (path: string): boolean => !isInPlugin(realOf(reading.disk, path));
  const hasSkills = pathExists(reading.disk, childPath(base, 'skills'));
  const skills = hasSkills ? found().skills.filter((folder) => dirname(folder) === childPath(base, 'skills')) : [];
  const prompts = promptItems(reading, base).filter((item) => isLoose(item.source));
  return [...offers, ...skillOffers(reading, skills.filter(isLoose), skillNames), ...prompts.map(offerOfItem)];
}

function plugin(read: SourceReading): SourceOffer[] {
  return manifestFileOf(read.reading, read.base) ? [pluginAt(read, read.base)] : [];
}

/** A kit may keep a plugin among its skills. */
function kit(read: SourceReading): SourceOffer[] {
  const { context, reading, base } = read;
  return kitOffers(context, reading, base).map((offer) =>
    covers('skills', offer.id) && isPlugin(reading.disk, offer.path) ? pluginAt(read, offer.path) : offer,
  );
}

/** The folders of a kit's clients. A collection may well have a skill named `codex`, or notes in `claude/`. */
export function kitHalves({ reading: { draft, disk }, base }: SourceReading): { client: Client; path: string }[] {
  return ALL_CLIENTS.flatMap((client) => {
    const path = kitFolderOf(draft, base, client.id);
    const has = (name: string): boolean => pathExists(disk, childPath(path ?? '', name));
    return path !== undefined &&
      !has(SKILL_FILE) &&
      !has(PLUGIN_MARK) &&
      namesInHalf(client, draft.list(path)).some(has)
      ? { client, path }
      : [];
  });
}

/** A kit, skills and plugins at any depth, and prompts at the top, in any mixture. */
function collection(read: SourceReading): SourceOffer[] {
  const { reading, base, found, skillNames } = read;
  const { skills, plugins } = found();
  const isKit = kitHalves(read).some(({ client, path }) => path !== childPath(base, `.${client.id}`));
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
    ...skillOffers(reading, ownSkills, skillNames),
    ...prompts.map(offerOfItem),
  ]);
}

/** Prompts at the top, or sorted into folders there. Where a folder further down has a layout, the user has to choose. */
function looseFiles({ reading, base, found }: SourceReading): SourceOffer[] {
  const { markdown, roots, toolFolders } = found();
  const hasOwnSetUp = toolFolders.some((folder) => /\/\.(?:claude|codex)$/.test(folder));
  const isGroup = (folder: string): boolean =>
    dirname(folder) === base &&
    roots.length === 0 &&
    !hasOwnSetUp &&
    !/^(?:docs?|examples?|templates?)$/.test(basename(folder));
  const groups = [...groupBy(markdown, dirname)].filter(([folder]) => folder === base || isGroup(folder));
  const items = partItems(reading, base) ?? groups.flatMap(([, files]) => looseItems(reading, base, files));
  return items.map(offerOfItem);
}

/** What the repository's own contributors use, for want of anything that it publishes. */
export function contributors(read: SourceReading): SourceOffer[] {
  const { reading, base, found, skillNames } = read;
  const offers = kitHalves(read).length > 0 ? kit(read) : [];
  if (offers.length > 0) return offers;
  const toolFolders = found().toolFolders.filter((folder) => dirname(folder) === base);
  const skills = toolFolders.flatMap((folder) => walkSource(reading, folder).skills);
  return skillOffers(reading, skills, skillNames);
}

/** The first that offers something is the source's. */
export const LAYOUTS: readonly Layout[] = [marketplace, plugin, collection, looseFiles, contributors];
