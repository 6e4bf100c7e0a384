// What dotrig holds in one client folder. Paths are relative to that folder or start with `~`, so a home can move.
// The record lies in that folder, which is then enough to know what is dotrig's. A second copy in the state folder
// outlives the folder, and tells of what dotrig put outside it.
import { join, resolve } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CLAUDE_STATE } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Entry } from '../engine/entry.ts';
import { parseState } from '../engine/state.ts';
import type { StoredTree } from '../engine/tree.ts';
import { isTable, type Value } from '../formats/config.ts';
import type { SourceUse } from '../kit/kit.ts';
import type { Setting } from '../kit/setting.ts';
import type { Selection } from '../parts.ts';
import { childPath, contractHome, expandHome, isInside } from '../paths.ts';

export interface OwnKit {
  path: string;
  /** Set when dotrig made the clone at `path`. */
  url?: string;
  ref?: string;
}

export interface KeptFile {
  item: string;
  /** Below the client's folder. */
  name: string;
  /** Of the copy when it was made. It shows later whether the kit's file or the original has changed. */
  fingerprint: string;
}

/** What the user chose, kept for the next run. */
export interface Choices extends Selection {
  clients: ClientId[];
  builtin: boolean;
  copy: boolean;
  kit?: OwnKit;
  /** The files that another tool manages and that `adopt` has copied to the kit, by their paths from `~`. */
  kept?: Record<string, KeptFile>;
  /** Another tool manages the main config file, so no link of dotrig's takes its place. */
  keepsConfig?: true;
  /** The sources that `add` listed in this machine's sources.toml, which `uninstall` takes out again. */
  added?: string[];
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
  /** dotrig wrote it into a folder of the user's dotfiles. If that folder is a kit's, the file is still not the kit's. */
  inDotfiles?: true;
  /** The user's kit that it was copied out of. If its place becomes a link into that kit, what is there is the original. */
  fromKit?: string;
}

export interface ManagedSetting extends Setting {
  item: string;
  replaced?: Value;
  adopted?: true;
  /** dotrig wrote it into a file of the user's dotfiles. If that file is a kit's, the setting is still not the kit's. */
  inDotfiles?: true;
  /** As in `ManagedEntry`. */
  fromKit?: string;
  /** The value as this machine has it, where the kit has a portable form such as `${HOME}`. */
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
  /** The text lies behind a link of dotrig's, in the merged file. */
  linked?: true;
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
  sources?: Record<string, SourceUse>;
  /** Folders that dotrig made, which go once they are empty. */
  folders: string[];
}

export type RecordContent = ManagedState & { choices: Choices };

export interface ClientRecord extends RecordContent {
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

/** The path that a key of a record names, given the client's folder. */
export function pathOf({ context, path }: { context: Context; path: string }, key: string): string {
  return /^[~/.]/.test(key) ? resolve(path, expandHome(context.home, key)) : childPath(path, key);
}

export function recordsFolder(context: Context): string {
  return join(context.stateDir, 'records');
}

function isWhole({ folder, choices, entries, configs, folders }: Partial<ClientRecord>): boolean {
  return typeof folder === 'string' && [choices, entries, configs].every(isTable) && Array.isArray(folders);
}

/** A run looks its records up many times. */
const parsed = new WeakMap<Entry, ClientRecord>();
const merged = new WeakMap<ClientRecord, Record<'inState' | 'whole', ClientRecord>>();

function readRecord(draft: DraftReader, path: string): FoundRecord {
  const entry = draft.entry(path);
  const record = parsed.get(entry) ?? parseState<ClientRecord>(path, draft.readText(path) ?? '', isWhole);
  parsed.set(entry, record);
  return { path, record };
}

/** The records in the state folder, one for every client folder that dotrig has set up. */
export function allRecords(context: Context, draft: DraftReader): FoundRecord[] {
  const folder = recordsFolder(context);
  const names = draft.list(folder).filter((name) => name.endsWith('.json'));
  return names.map((name) => readRecord(draft, childPath(folder, name)));
}

function isOf(context: Context, draft: DraftReader, client: ClientId, record: ClientRecord): boolean {
  const [named, present] = [expandHome(context.home, record.folder), folderOf(context, client)];
  return record.client === client && draft.resolve(named) === draft.resolve(present);
}

export function inStateFolder(context: Context, draft: DraftReader, client: ClientId): FoundRecord | undefined {
  return allRecords(context, draft).find(({ record }) => isOf(context, draft, client, record));
}

/** Outside the store, which people delete as "only copies". */
export function recordPathIn(folder: string, client: ClientId): string {
  return childPath(folder, `.dotrig-${client}.json`);
}

/** The record of a folder that was moved, mounted or copied here. What lies outside a copy is still the original's. */
function relocated(context: Context, draft: DraftReader, record: ClientRecord): ClientRecord {
  const here = folderOf(context, record.client);
  const isCopy = draft.stat(recordPathIn(expandHome(context.home, record.folder), record.client)).kind === 'file';
  const entries = Object.entries(record.entries).filter(([key]) => !isCopy || isInFolder(key));
  const folders = record.folders.flatMap((folder) => {
    if (!isInside(record.folder, folder)) return isCopy ? [] : folder;
    return draft.resolve(here) + folder.slice(record.folder.length);
  });
  return { ...record, folder: contractHome(context.home, here), entries: Object.fromEntries(entries), folders };
}

/** Whether a key of `entries` names something inside the client's folder. */
export function isInFolder(key: string): boolean {
  return !/^[~/]/.test(key);
}

/** Files outside the client's folder do not travel with it, so for those the state folder's record wins. */
function withOutside(inFolder: ClientRecord, inState: ClientRecord): ClientRecord {
  const outside = Object.entries(inState.entries).filter(([key]) => !isInFolder(key));
  const servers = inState.configs[CLAUDE_STATE];
  const isSameKit = inState.choices.kit?.path === inFolder.choices.kit?.path;
  return {
    ...inFolder,
    choices: isSameKit ? { ...inFolder.choices, kit: inState.choices.kit } : inFolder.choices,
    entries: { ...inFolder.entries, ...Object.fromEntries(outside) },
    configs: { ...inFolder.configs, ...(servers && { [CLAUDE_STATE]: servers }) },
    sources: inState.sources ?? inFolder.sources,
    folders: [...new Set([...inFolder.folders, ...inState.folders])],
  };
}

/** The record of the client's present folder, under whichever of its names it was made. */
export function findRecord(context: Context, draft: DraftReader, client: ClientId): ClientRecord | undefined {
  const inState = inStateFolder(context, draft, client)?.record;
  const path = recordPathIn(folderOf(context, client), client);
  if (draft.stat(path).kind === 'absent') return inState;
  // This record travels with the folder, so it may come from a backup or another machine.
  const { record } = readRecord(draft, path);
  const inFolder = isOf(context, draft, client, record) ? record : relocated(context, draft, record);
  if (!inState) return inFolder;
  const known = merged.get(inFolder);
  const whole = known?.inState === inState ? known.whole : withOutside(inFolder, inState);
  merged.set(inFolder, { inState, whole });
  return whole;
}

/** The records of all folders except the current ones of these clients. */
export function otherRecords(context: Context, draft: DraftReader, clients: readonly ClientId[]): RecordContent[] {
  const elsewhere = allRecords(context, draft)
    .map(({ record }) => record)
    .filter((record) => !isOf(context, draft, record.client, record));
  return [
    ...CLIENT_IDS.flatMap((client) => (clients.includes(client) ? [] : (findRecord(context, draft, client) ?? []))),
    ...elsewhere,
  ];
}
