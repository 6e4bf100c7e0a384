// The items of a source, whatever its layout.

import { dirname, resolve } from 'node:path';
import type { Context } from '../../context.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { groupBy } from '../../group-by.ts';
import { once } from '../../once.ts';
import { covers, isSelected, PART_NAMES } from '../../parts.ts';
import { type Item, isFolderIn, openReading } from '../items.ts';
import type { SourceOrigin } from '../origin.ts';
import { type CatalogItem, catalogItemOf, looseItems, promptItems, skillItems } from './catalog-items.ts';
import { contributors, firstOfEach, LAYOUTS, pluginAt, type SourceReading } from './layouts.ts';
import type { Source } from './sources-file.ts';
import { walkSource } from './walk.ts';

export interface Catalog extends SourceReading {
  /** What `add` installs by default. */
  published: CatalogItem[];
  /** What `add` installs only if `--only` names it: a single part of a plugin, or a skill that is not published. */
  byName: () => CatalogItem[];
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

function itemsByName(read: SourceReading, published: readonly CatalogItem[]): CatalogItem[] {
  const { base, found, skillNames } = read;
  const { skills, plugins, markdown } = found();
  // Problems in items that the user has not chosen are not reported.
  const quiet = { ...read.reading, findings: [] };
  const [ids, paths] = [new Set(published.map(({ id }) => id)), new Set(published.map(({ path }) => path))];
  const named = new Set([...skillNames.values(), ...plugins]);
  const otherSkills = skills.filter((folder) => !named.has(folder));
  const filesIn = groupBy(markdown, dirname);
  const promptsIn = (folder: string): Item[] => [
    ...promptItems(quiet, folder),
    ...looseItems(quiet, folder, filesIn.get(folder) ?? []).filter(({ part }) => part === 'agents'),
  ];
  const pluginFolders = published.flatMap(({ id, path }) => (covers('plugins', id) ? path : []));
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
    const published = layout(read);
    if (published.length > 0)
      return {
        ...read,
        published,
        byName: once(() => itemsByName(read, published)),
        isContributors: layout === contributors,
      };
  }
  return { ...read, published: [], byName: () => [], isContributors: false };
}

/** The items that the source's `only` and `skip` select. */
export function chosenItems({ published, byName }: Catalog, source: Source): CatalogItem[] {
  const known = new Set([...PART_NAMES, ...published.map(({ id }) => id)]);
  const others = new Set(source.only?.filter((name) => !known.has(name)));
  return [
    ...published.filter(({ id }) => isSelected(source, id)),
    ...(others.size > 0 ? byName().filter(({ id }) => others.has(id)) : []),
  ];
}
