// Each client's folder has a store: the copy of the built-in kit, which outlives the package that it came from.

import { dirname, resolve } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import type { Label } from '../engine/plan.ts';
import { isAsWritten, readTree } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { STORE } from '../kit/layout.ts';
import { childPath, isInside } from '../paths.ts';
import type { ClientFolder, Home } from './client-folder.ts';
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
    Object.entries(findRecord(context, draft, client)?.entries ?? {})
      .filter(([key]) => isStoreKey(key))
      .map(([key, entry]) => [draft.resolve(childPath(folderOf(context, client), key)), entry.fingerprint] as const),
  );
  return { written: new Map(written), retiring: new Set() };
}

export function isEditedCopy({ draft, stores: { written } }: Home, real: string): boolean {
  if (!written.has(real)) return false;
  const tree = readTree(draft, real);
  return tree.size > 0 && !isAsWritten(tree, written.get(real));
}

/** Only dotrig links straight to its copies, so such a link is from an install whose record was lost. */
export function linksToCopy({ draft, stores: { written } }: Home, path: string): boolean {
  const stat = draft.stat(path);
  return stat.kind === 'link' && written.has(draft.locate(resolve(draft.resolve(dirname(path)), stat.target)));
}

/** An edit through a link lands in the copy, so a deleted copy may have held one. */
export function deletedCopies({ draft, path, previous }: ClientFolder): Finding[] {
  const copies = [...previous.entries.keys()].filter((key) => isStoreKey(key) && !key.startsWith(RUNTIME));
  const names = copies
    .filter((key) => draft.stat(childPath(path, key)).kind === 'absent')
    .map((key) => key.slice(STORE.length + 1));
  if (names.length === 0) return [];
  const message = `These copies were deleted: ${firstOf(names, 8)}. If you had edited one through its link, that edit is lost, unless the plan restores it.`;
  return [
    finding(
      'install-lost',
      { path: childPath(path, STORE) },
      message,
      'Make such edits again, or take them from a backup.',
    ),
  ];
}
