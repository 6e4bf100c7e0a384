// Each client's folder has a store: the copy of the built-in kit, which outlives the package that it came from.

import { dirname, resolve } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import type { Label } from '../engine/plan.ts';
import { fingerprint, readTree } from '../engine/tree.ts';
import { STORE } from '../kit/layout.ts';
import { childPath, isInside } from '../paths.ts';
import type { Home } from './client-folder.ts';
import { findRecord, folderOf } from './record.ts';

/** The copies in every client's store, by real path. */
export interface Stores {
  /** The fingerprint of each as dotrig wrote it. */
  written: ReadonlyMap<string, string>;
  /** Those that this run retires. */
  retiring: ReadonlySet<string>;
}

/** Bundled code, which nobody edits on purpose. */
export const RUNTIME = `${STORE}/runtime`;

export function isStoreKey(key: string): boolean {
  return key.startsWith(`${STORE}/`);
}

export function storeLabel(clientFolder: string): Label {
  return { bulk: childPath(clientFolder, STORE), reason: "dotrig's copies" };
}

export function isInAStore({ context, draft }: Home, path: string): boolean {
  const real = draft.resolve(path);
  return ALL_CLIENTS.some((client) => isInside(draft.resolve(childPath(client.folder(context), STORE)), real));
}

export function readStores(context: Context, draft: DraftReader): Stores {
  const written = CLIENT_IDS.flatMap((client) =>
    Object.entries(findRecord(context, draft, client)?.record.entries ?? {})
      .filter(([key]) => isStoreKey(key))
      .map(([key, entry]) => [draft.resolve(childPath(folderOf(context, client), key)), entry.fingerprint] as const),
  );
  return { written: new Map(written), retiring: new Set() };
}

export function isEditedCopy({ draft, stores: { written } }: Home, real: string): boolean {
  if (!written.has(real)) return false;
  const tree = readTree(draft, real);
  return tree.size > 0 && fingerprint(tree) !== written.get(real);
}

/** Whether `path` is a link to a copy that the user edited and that this run retires. */
export function leadsToRetiringEdit(home: Home, path: string): boolean {
  const { draft, stores } = home;
  if (stores.retiring.size === 0 || draft.stat(path).kind !== 'link') return false;
  const real = draft.resolve(path);
  return stores.retiring.has(real) && isEditedCopy(home, real);
}

/** Only dotrig links straight to its copies, so such a link is from an install whose record was lost. */
export function linksToCopy({ draft, stores: { written } }: Home, path: string): boolean {
  const stat = draft.stat(path);
  return stat.kind === 'link' && written.has(draft.locate(resolve(draft.resolve(dirname(path)), stat.target)));
}
