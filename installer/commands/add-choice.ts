// What the user takes of a source: from a picker, or from the flags.

import { basename } from 'node:path';
import type { Context } from '../context.ts';
import { Cancelled } from '../errors.ts';
import { sameValue } from '../formats/config.ts';
import { plural } from '../formats/printable.ts';
import { type Catalog, chosenItems } from '../kit/sources/catalog.ts';
import type { CatalogItem } from '../kit/sources/catalog-items.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { checkedSelection, covers, type Selection } from '../parts.ts';
import type { Choice } from '../ui/prompts.ts';
import type { AddOptions } from './add-input.ts';

function choiceOf({ id, description }: CatalogItem): Choice<string> {
  return { value: id, label: id, hint: description() };
}

export async function askChoice(context: Context, catalog: Catalog, earlier: Source | undefined): Promise<Selection> {
  const { published } = catalog;
  const [ids, byName] = [published.map(({ id }) => id), catalog.byName()];
  if (published.length + byName.length === 1) return {};
  const { pick } = await import('../ui/picker.ts');
  const earlierIds = earlier && chosenItems(catalog, earlier).map(({ id }) => id);
  const title =
    byName.length > 0 ? `What to add (search to find ${plural(byName.length, 'more item')})` : 'What to add';
  const only = await pick(
    context,
    title,
    published.map(choiceOf),
    earlierIds ?? (ids.length === 1 ? ids : []),
    byName.map(choiceOf),
  );
  context.print('');
  if (only.length === 0) {
    context.printError('No item was chosen. Press space on an item to choose it.');
    throw new Cancelled();
  }
  // Without an `only` list, `update` also installs the items that the source adds later.
  return sameValue(only, ids) ? {} : { only };
}

export function checkedChoice({ only, skip }: AddOptions, { published, byName }: Catalog): Selection {
  const ids = published.map(({ id }) => id);
  const all = only?.some((name) => !ids.includes(name)) ? [...ids, ...byName().map(({ id }) => id)] : ids;
  // People know a skill by its bare name.
  const inFull = (name: string): string =>
    name === 'all' || all.some((id) => covers(name, id)) ? name : (all.find((id) => basename(id) === name) ?? name);
  // A plugin comes whole, so only what is offered can be skipped.
  return {
    only: checkedSelection({ only: only?.map(inFull) }, all).only,
    skip: checkedSelection({ skip: skip?.map(inFull) }, ids).skip,
  };
}
