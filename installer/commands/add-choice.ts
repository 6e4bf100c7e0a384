// What the user takes of a source: from a picker, or from the flags.

import { basename } from 'node:path';
import type { Context } from '../context.ts';
import { Cancelled } from '../errors.ts';
import { sameValue } from '../formats/config.ts';
import { plural } from '../formats/printable.ts';
import { type Catalog, chosenOffers } from '../kit/sources/catalog.ts';
import type { SourceOffer } from '../kit/sources/offers.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { checkedSelection, covers, type Selection } from '../parts.ts';
import type { Choice } from '../ui/prompts.ts';
import type { AddOptions } from './add-input.ts';

function choiceOf({ id, description }: SourceOffer): Choice<string> {
  return { value: id, label: id, hint: description() };
}

export async function askChoice(context: Context, catalog: Catalog, earlier: Source | undefined): Promise<Selection> {
  const { offers } = catalog;
  const [ids, extras] = [offers.map(({ id }) => id), catalog.extras()];
  if (offers.length + extras.length === 1) return {};
  const { pick } = await import('../ui/picker.ts');
  const earlierIds = earlier && chosenOffers(catalog, earlier).map(({ id }) => id);
  const title =
    extras.length > 0 ? `What to add (search to find ${plural(extras.length, 'more item')})` : 'What to add';
  const only = await pick(
    context,
    title,
    offers.map(choiceOf),
    earlierIds ?? (ids.length === 1 ? ids : []),
    extras.map(choiceOf),
  );
  context.print('');
  if (only.length === 0) {
    context.printError('No item was chosen. Press space on an item to choose it.');
    throw new Cancelled();
  }
  // Without an `only` list, `update` also installs the items that the source adds later.
  return sameValue(only, ids) ? {} : { only };
}

export function checkedChoice({ only, skip }: AddOptions, { offers, extras }: Catalog): Selection {
  const ids = offers.map(({ id }) => id);
  const all = only?.some((name) => !ids.includes(name)) ? [...ids, ...extras().map(({ id }) => id)] : ids;
  // People know a skill by its bare name.
  const inFull = (name: string): string =>
    name === 'all' || all.some((id) => covers(name, id)) ? name : (all.find((id) => basename(id) === name) ?? name);
  // A plugin comes whole, so only what is offered can be skipped.
  return {
    only: checkedSelection({ only: only?.map(inFull) }, all).only,
    skip: checkedSelection({ skip: skip?.map(inFull) }, ids).skip,
  };
}
