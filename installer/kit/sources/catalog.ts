// What a source offers, whatever its layout. What it publishes wins over what its own contributors use.

import { basename, dirname, resolve } from 'node:path';
import { PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import { CLIENT_IDS } from '../../clients/ids.ts';
import type { Context } from '../../context.ts';
import { pathExists } from '../../disk/files.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { groupBy } from '../../group-by.ts';
import { once } from '../../once.ts';
import { covers, isSelected, PART_NAMES } from '../../parts.ts';
import { childPath } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { isFolderIn, openReading } from '../items.ts';
import { kitFolderOf } from '../layout.ts';
import type { SourceOrigin } from '../origin.ts';
import { originName } from '../origin.ts';
import { manifestFileOf } from './manifest.ts';
import type { LocalPlugin, RemotePlugin } from './marketplace.ts';
import { isPlainName, readMarketplace } from './marketplace.ts';
import type { SourceOffer } from './offers.ts';
import { kitOffers, looseItems, offerOfItem, pluginOffer, promptItems, skillOffers } from './offers.ts';
import type { Source } from './sources-file.ts';
import { addressOf } from './sources-file.ts';
import type { Inventory } from './walk.ts';
import { walkSource, within } from './walk.ts';

export interface Catalog {
  reading: KitReading;
  /** The folder that is read: the source's root, or its `path`. */
  base: string;
  found: () => Inventory;
  /** What is taken when nothing is named. */
  offers: SourceOffer[];
  /** What is taken only by its name: a part of a plugin by itself, or a skill that the source does not publish. */
  extras: () => SourceOffer[];
  /** Whether the offers are those of `.claude/`, for want of any other. */
  isContributors: boolean;
}

const FIXTURES = /\/(?:__)?(?:fixtures?|testdata)(?:__)?\//;

/** Undefined where the source, or its `path`, is not there. */
export function openSource(
  context: Context,
  draft: DraftReader,
  origin: SourceOrigin,
): Pick<Catalog, 'reading' | 'base'> | undefined {
  const reading = openReading(context, draft, origin);
  const base = resolve(reading.root, origin.source.path ?? '');
  return isFolderIn(reading, base) ? { reading, base } : undefined;
}

function asPlugin(reading: KitReading, folder: string): LocalPlugin {
  const candidates = [
    manifestFileOf(reading, folder)?.data.name,
    folder === reading.root ? undefined : basename(folder),
  ];
  const name = candidates.find(isPlainName) ?? originName(reading.origin);
  return { id: `plugins/${name}`, name, entry: {}, folder };
}

/** A collection may well have a skill named `codex`. */
function hasKitLayout({ draft, disk }: KitReading, base: string): boolean {
  return CLIENT_IDS.some((client) => {
    const half = kitFolderOf(draft, base, client);
    return (
      half !== undefined &&
      half !== childPath(base, `.${client}`) &&
      !pathExists(disk, childPath(half, SKILL_FILE)) &&
      !pathExists(disk, childPath(half, PLUGIN_MARK))
    );
  });
}

function firstOfEach(offers: readonly SourceOffer[]): SourceOffer[] {
  return [...groupBy(offers, ({ id }) => id).values()].map(([first]) => first);
}

export function readCatalog(
  context: Context,
  source: Source,
  { reading, base }: Pick<Catalog, 'reading' | 'base'>,
): Catalog {
  const found = once(() => walkSource(reading, base));
  const names = new Map<string, string>();
  const offerOf = (plugin: LocalPlugin | RemotePlugin): SourceOffer => pluginOffer(context, reading, source, plugin);
  const pluginsAt = (folders: readonly string[]): SourceOffer[] =>
    folders.map((folder) => offerOf(asPlugin(reading, folder)));
  const isFixture = (folder: string): boolean => FIXTURES.test(`${folder.slice(base.length)}/`);

  const collection = (): SourceOffer[] => {
    const { skills, plugins } = found();
    const isNested = within([...plugins, ...skills.filter((folder) => folder !== base)]);
    const isOutermost = (folder: string): boolean => !isNested(dirname(folder)) && !isFixture(folder);
    const inSkill = within(skills);
    return firstOfEach([
      ...pluginsAt(plugins.filter(isOutermost)),
      ...skillOffers(
        reading,
        skills.filter((folder) => isOutermost(folder) && !plugins.includes(folder)),
        names,
      ),
      ...promptItems(reading, base)
        .filter((item) => !inSkill(item.source))
        .map(offerOfItem),
    ]);
  };
  const contributors = (): SourceOffer[] => {
    const offers = kitOffers(context, reading, base);
    const otherTools = found().toolFolders.filter((folder) => dirname(folder) === base);
    return offers.length > 0
      ? offers
      : skillOffers(
          reading,
          otherTools.flatMap((folder) => walkSource(reading, folder).skills),
          names,
        );
  };
  const layouts: (() => SourceOffer[])[] = [
    () => (readMarketplace(reading, base, addressOf(context, source)) ?? []).map(offerOf),
    () => pluginsAt(manifestFileOf(reading, base) ? [base] : []),
    () => (hasKitLayout(reading, base) ? kitOffers(context, reading, base) : []),
    collection,
    () => looseItems(reading, base, found().markdown).map(offerOfItem),
    contributors,
  ];
  let offers: SourceOffer[] = [];
  const layout = layouts.find((read) => (offers = read()).length > 0);

  const extras = once(() => {
    const [ids, paths] = [new Set(offers.map(({ id }) => id)), new Set(offers.map(({ path }) => path))];
    const { skills, plugins } = found();
    const markdown = groupBy(found().markdown, dirname);
    const quiet = { ...reading, findings: [] };
    const given = new Set(names.values());
    const holders = new Set([
      base,
      ...plugins,
      ...offers.flatMap(({ id, path }) => (covers('plugins', id) ? path : [])),
    ]);
    const all = [
      ...pluginsAt(plugins.filter((folder) => !paths.has(folder))),
      ...skillOffers(
        quiet,
        skills.filter((folder) => !given.has(folder) && !plugins.includes(folder)),
        names,
      ),
      ...[...holders]
        .flatMap((folder) => [
          ...promptItems(quiet, folder),
          ...looseItems(quiet, folder, markdown.get(folder) ?? []).filter(({ part }) => part === 'agents'),
        ])
        .map(offerOfItem),
    ];
    return firstOfEach(all).filter(({ id, path }) => !ids.has(id) && (covers('skills', id) || !paths.has(path)));
  });
  return { reading, base, found, offers, extras, isContributors: layout === contributors };
}

/** What an entry's `only` and `skip` leave. */
export function chosenOffers({ offers, extras }: Catalog, source: Source): SourceOffer[] {
  const known = new Set([...PART_NAMES, ...offers.map(({ id }) => id)]);
  const others = new Set(source.only?.filter((name) => !known.has(name)));
  return [
    ...offers.filter(({ id }) => isSelected(source, id)),
    ...(others.size > 0 ? extras().filter(({ id }) => others.has(id)) : []),
  ];
}
