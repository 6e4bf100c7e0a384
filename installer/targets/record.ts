// What dotrig holds in one client folder. Paths are relative to that folder or start with `~`, so a home can move.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft, DraftReader } from '../engine/draft.ts';
import { ABSENT, type Entry, sameEntry } from '../engine/entry.ts';
import { parseState, stateFile } from '../engine/state.ts';
import type { StoredTree } from '../engine/tree.ts';
import { isTable, sameValue, type Value } from '../formats/config.ts';
import type { Setting } from '../kit/setting.ts';
import type { Selection } from '../parts.ts';
import { childPath, contractHome, expandHome } from '../paths.ts';

export interface OwnKit {
  path: string;
  /** Set when dotrig made the clone at `path`. */
  url?: string;
  ref?: string;
}

/** What the user chose, kept for the next run. */
export interface Choices extends Selection {
  clients: ClientId[];
  builtin: boolean;
  copy: boolean;
  kit?: OwnKit;
  /** Top-level keys of the client's main config file, laid over the kit's. */
  values: Record<string, string>;
}

/** A link, file or folder that dotrig wrote. */
export interface ManagedEntry {
  item: string;
  fingerprint: string;
  /** What the user had there, which comes back when this goes. */
  replaced?: StoredTree;
  /** It was the user's before it went to this place in their kit, and is a real file again when dotrig leaves. */
  adopted?: string;
}

export interface ManagedSetting extends Setting {
  item: string;
  replaced?: Value;
  adopted?: true;
  /** How this machine spells the value, where the kit has it in portable form. */
  local?: Value;
}

export interface ManagedConfig {
  settings: ManagedSetting[];
  /** Tables and lists that were made to hold them. */
  containers: string[][];
  /** The text that the file had, if it was blank; null if there was no file. */
  blank?: string | null;
  /** A byte order mark was taken off, as the client cannot read past one. */
  bom?: true;
}

/** The marked block in the user's instruction file. */
export interface ManagedBlock {
  file: string;
  fingerprint: string;
  /** What was put between the user's text and the block. */
  separator: string;
}

export interface ManagedState {
  entries: Record<string, ManagedEntry>;
  configs: Record<string, ManagedConfig>;
  block?: ManagedBlock;
  /** Folders that dotrig made, which go once they are empty. */
  folders: string[];
}

type RecordContent = ManagedState & { choices: Choices };

interface ClientRecord extends RecordContent {
  client: ClientId;
  folder: string;
}

interface FoundRecord {
  path: string;
  record: ClientRecord;
}

export function folderOf(context: Context, client: ClientId): string {
  return CLIENTS[client].folder(context);
}

function recordsFolder(context: Context): string {
  return join(context.stateDir, 'records');
}

function isWhole({ folder, choices, entries, configs, folders }: Partial<ClientRecord>): boolean {
  return typeof folder === 'string' && [choices, entries, configs].every(isTable) && Array.isArray(folders);
}

/** A run looks its records up many times. */
const parsed = new WeakMap<Entry, ClientRecord>();

export function allRecords(context: Context, draft: DraftReader): FoundRecord[] {
  const folder = recordsFolder(context);
  const names = draft.list(folder).filter((name) => name.endsWith('.json'));
  return names.map((name) => {
    const path = childPath(folder, name);
    const entry = draft.entry(path);
    const record = parsed.get(entry) ?? parseState<ClientRecord>(path, draft.readText(path) ?? '', isWhole);
    parsed.set(entry, record);
    return { path, record };
  });
}

/** The record of the client's present folder, under whichever of its names it was made. */
export function findRecord(context: Context, draft: DraftReader, client: ClientId): FoundRecord | undefined {
  const folder = draft.resolve(folderOf(context, client));
  return allRecords(context, draft).find(
    ({ record }) => record.client === client && draft.resolve(expandHome(context.home, record.folder)) === folder,
  );
}

/** With no `content`, the record goes. */
export function draftRecord(context: Context, draft: Draft, client: ClientId, content?: RecordContent): void {
  const found = findRecord(context, draft, client);
  const folder = found?.record.folder ?? contractHome(context.home, folderOf(context, client));
  const name = `${client}-${createHash('sha256').update(folder).digest('hex').slice(0, 12)}.json`;
  const path = found?.path ?? join(recordsFolder(context), name);
  const file = content && stateFile({ client, folder, ...content });
  if (file && sameEntry(file, draft.entry(path))) return;
  // The same facts in another order are no reason to write.
  if (file && found && sameValue(JSON.parse(file.content.toString()), JSON.parse(JSON.stringify(found.record)))) return;
  draft.put(path, file ?? ABSENT, {});
}
