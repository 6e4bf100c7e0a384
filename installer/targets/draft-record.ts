// Writes a client's record to both of its places.

import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findRepository } from '../disk/repository.ts';
import type { Draft } from '../engine/draft.ts';
import { ABSENT, sameEntry } from '../engine/entry.ts';
import { stateFile } from '../engine/state.ts';
import { sameValue } from '../formats/config.ts';
import { withoutLogin } from '../kit/sources/address.ts';
import { contractHome } from '../paths.ts';
import { sha256 } from '../sha256.ts';
import {
  type Choices,
  findRecord,
  folderOf,
  inStateFolder,
  isInFolder,
  type RecordContent,
  recordPathIn,
  recordsFolder,
} from './record.ts';

/** People commit and share a client's folder, and the address of a kit can hold a token. */
function shareable(choices: Choices): Choices {
  const { kit } = choices;
  return kit?.url ? { ...choices, kit: { ...kit, url: withoutLogin(kit.url) } } : choices;
}

/** With no `content`, the record goes. */
export function draftRecord(context: Context, draft: Draft, client: ClientId, content?: RecordContent): void {
  const [found, inState] = [findRecord(context, draft, client), inStateFolder(context, draft, client)];
  const folder = found?.folder ?? contractHome(context.home, folderOf(context, client));
  const inFolder = recordPathIn(folderOf(context, client), client);
  const record = content && { ...content, client, folder };
  const file = record && stateFile(record);
  // A record is not rewritten only because its keys have another order, or because the state folder was lost.
  const isUnchanged = (): boolean =>
    !!file && !!found && sameValue(JSON.parse(file.content.toString()), JSON.parse(JSON.stringify(found)));
  const isWritten = (path: string): boolean => !!file && sameEntry(file, draft.entry(path));
  // A folder that git or another tool manages gets no record, unless dotrig has other files there.
  const skipsFolderCopy =
    !!record &&
    draft.stat(inFolder).kind === 'absent' &&
    !Object.keys(record.entries).some(isInFolder) &&
    (!!(record.choices.kept ?? record.choices.keepsConfig) ||
      !!findRepository(draft.view(), draft.resolve(folderOf(context, client))));
  if (skipsFolderCopy && isUnchanged()) return;
  if (draft.stat(inFolder).kind === 'file' && ([inFolder, inState?.path ?? inFolder].every(isWritten) || isUnchanged()))
    return;
  const name = `${client}-${sha256(folder).slice(0, 12)}.json`;
  draft.put(inState?.path ?? join(recordsFolder(context), name), file ?? ABSENT, {});
  draft.put(
    inFolder,
    record && !skipsFolderCopy ? stateFile({ ...record, choices: shareable(record.choices) }) : ABSENT,
    {},
  );
}

/** So that the next `install` does not bring a removed client back. */
export function forgetClients(context: Context, draft: Draft, removed: readonly ClientId[]): void {
  for (const client of CLIENT_IDS) {
    const record = findRecord(context, draft, client);
    if (!record) continue;
    const clients = record.choices.clients.filter((id) => !removed.includes(id));
    draftRecord(context, draft, client, { ...record, choices: { ...record.choices, clients } });
  }
}
