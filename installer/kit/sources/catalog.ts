// The items of a source, whatever its layout.

import { dirname, resolve } from 'node:path';
import type { Context } from '../../context.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { groupBy } from '../../group-by.ts';
import { once } from '../../once.ts';
import { covers, isSelected, PART_NAMES } from '../../parts.ts';
import { type Item, isFolderIn, openReading } from '../items.ts';
import type { SourceOrigin } from '../origin.ts';
import { contributors, firstOfEach, LAYOUTS, pluginAt, type SourceReading } from './layouts.ts';
import { catalogItemOf, looseItems, promptItems, type SourceOffer, skillItems } from './offers.ts';
import type { Source } from './sources-file.ts';
import { walkSource } from './walk.ts';

export interface Catalog extends SourceReading {
  /** What `add` installs by default. */
  offers: SourceOffer[];
  /** What `add` installs only if `--only` names it: a single part of a plugin, or a skill that is not published. */
  extras: () => SourceOffer[];
  /** Whether the source publishes nothing, so that its items are those of its own `.claude/`. */
  isContributors: boolean;
}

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

function itemsByName(read: SourceReading, offers: readonly SourceOffer[]): SourceOffer[] {
  const { base, found, skillNames } = read;
  const { skills, plugins, markdown } = found();
  // Problems in items that the user has not chosen are not reported.
  const quiet = { ...read.reading, findings: [] };
  const [ids, paths] = [new Set(offers.map(({ id }) => id)), new Set(offers.map(({ path }) => path))];
  const named = new Set([...skillNames.values(), ...plugins]);
  const otherSkills = skills.filter((folder) => !named.has(folder));
  const filesIn = groupBy(markdown, dirname);
  const promptsIn = (folder: string): Item[] => [
    ...promptItems(quiet, folder),
    ...looseItems(quiet, folder, filesIn.get(folder) ?? []).filter(({ part }) => part === 'agents'),
  ];
  const pluginFolders = offers.flatMap(({ id, path }) => (covers('plugins', id) ? path : []));
  const all = [
    ...plugins.filter((folder) => !paths.has(folder)).map((folder) => pluginAt(read, folder)),
    ...skillItems(quiet, otherSkills, skillNames),
    ...[...new Set([base, ...plugins, ...pluginFolders])].flatMap(promptsIn).map(catalogItemOf),
  ];
  return firstOfEach(all).filter(({ id, path }) => !ids.has(id) && (covers('skills', id) || !paths.has(path)));
}

export function readCatalog(
  context: Context,
  source: Source,
  { reading, base }: Pick<Catalog, 'reading' | 'base'>,
): Catalog {
  const found = once(() => walkSource(reading, base));
  const read: SourceReading = { context, source, reading, base, found, skillNames: new Map() };
  for (const layout of LAYOUTS) {
    const offers = layout(read);
    if (offers.length > 0)
      return {
        ...read,
        offers,
        extras: once(() => itemsByName(read, offers)),
        isContributors: layout === contributors,
      };
  }
  return { ...read, offers: [], extras: () => [], isContributors: false };
}

/** The items that the source's `only` and `skip` select. */
export function chosenOffers({ offers, extras }: Catalog, source: Source): SourceOffer[] {
  const known = new Set([...PART_NAMES, ...offers.map(({ id }) => id)]);
  const others = new Set(source.only?.filter((name) => !known.has(name)));
  return [
    ...offers.filter(({ id }) => isSelected(source, id)),
    ...(others.size > 0 ? extras().filter(({ id }) => others.has(id)) : []),
  ];
}
