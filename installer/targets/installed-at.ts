// Which kit or source each installed file comes from, by the records. Planning an install would read every source.

import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type DraftReader, openDraft } from '../engine/draft.ts';
import { orRefusal, Refusal } from '../errors.ts';
import { itemIds, readKit } from '../kit/kit.ts';
import type { Installed, InstalledAt } from '../memory/listings/owners.ts';
import { once } from '../once.ts';
import { findRecord, folderOf, pathOf } from './record.ts';
import { originsOf } from './requests.ts';

function installedFor(context: Context, draft: DraftReader, client: ClientId): [string, Installed][] {
  const record = findRecord(context, draft, client);
  if (!record) return [];
  const { choices, entries, sources = {} } = record;
  const kits = choices.kit ? originsOf(context, draft, client, choices).filter(({ kind }) => kind === 'kit') : [];
  // The later wins.
  const sourceOf = new Map([
    ...Object.entries(sources).flatMap(([name, { items }]) => items.map((item) => [item, name] as const)),
    ...itemIds(readKit(context, draft, kits)).map((item) => [item, 'kit'] as const),
  ]);
  return Object.entries(entries).map(([key, { item }]) => [
    pathOf({ context, path: folderOf(context, client) }, key),
    { item, source: sourceOf.get(item) ?? 'builtin' },
  ]);
}

/** Reads on first use. If the records cannot be read, every file counts as the user's; `doctor` reports the cause. */
export function installedIn(context: Context, draft?: DraftReader): InstalledAt {
  const byPath = once(() => {
    const disk = draft ?? openDraft(context.umask);
    const found = orRefusal(() => CLIENT_IDS.flatMap((client) => installedFor(context, disk, client)));
    return new Map(found instanceof Refusal ? [] : found);
  });
  return (path) => byPath().get(path);
}
