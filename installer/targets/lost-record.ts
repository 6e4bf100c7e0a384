// Format 1 kept its records in the state folder alone, so a home that it set up can have dotrig's files and no record.
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readTree } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { STORE } from '../kit/layout.ts';
import { childPath } from '../paths.ts';
import { findRecord, folderOf } from './record.ts';
import { RUNTIME } from './stores.ts';

export function hasLostRecord(context: Context, draft: DraftReader, client: ClientId): boolean {
  const folder = folderOf(context, client);
  const store = childPath(folder, STORE);
  if (findRecord(context, draft, client) || draft.stat(store).kind !== 'folder') return false;
  // An uninstall leaves edited copies, but no link to one and no runtime.
  const isLinked = (name: string): boolean =>
    draft.resolve(childPath(folder, name)) === draft.resolve(childPath(store, name));
  return draft.stat(childPath(folder, RUNTIME)).kind === 'folder' || [...readTree(draft, store).keys()].some(isLinked);
}

export function lostRecords(
  context: Context,
  draft: DraftReader,
  clients: readonly ClientId[] = CLIENT_IDS,
): Finding[] {
  const message =
    'dotrig set this folder up, but its record is gone. dotrig still recognises its own files and hooks. Permission rules, values (such as sandbox_mode) and links to your kit could be yours, so they stay. Your choice of clients and parts is lost.';
  const fix = '`dotrig install` makes a new record. Remove any unwanted rules, values and links by hand.';
  return clients
    .filter((client) => hasLostRecord(context, draft, client))
    .map((client) => finding('install-record-lost', { path: folderOf(context, client) }, message, fix));
}
