// journal/N/ holds one applied plan: `plan.json`, a plain copy of each file that the plan replaced, and `written`, the
// bytes of all that it wrote. Until the last change is made, the plan is called `pending.json`.
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Context } from '../context.ts';
import { attempt } from '../errors.ts';
import { contractHome, expandHome } from '../paths.ts';
import { ABSENT, type Entry, type FileEntry } from './entry.ts';
import { type Change, type EntryChange, isShown, type Label, type Plan, settingChanges } from './plan.ts';
import { listStateFolder, parseState, stateFile } from './state.ts';
import { createFile, createFolders, writeEntry } from './write.ts';

type Backup = Exclude<Entry, FileEntry> | { kind: 'file'; backup: string; mode: number };

type Written = Exclude<Entry, FileEntry> | { kind: 'file'; start: number; end: number; mode: number };

/** Saves the file contents of one plan in its journal folder. */
interface ContentWriter {
  backUp(entry: Entry, index: number, change: Change): Backup;
  note(entry: Entry): Written;
  finish(): void;
}

type StoredChange =
  Exclude<Change, EntryChange> | (Omit<EntryChange, 'before' | 'after'> & { before: Backup; after: Written });

interface StoredPlan extends Pick<Plan, 'command' | 'subject' | 'undoes'> {
  time: string;
  changes: StoredChange[];
}

export interface JournalEntry extends Omit<StoredPlan, 'changes'> {
  id: number;
  changes: Change[];
}

const WRITTEN = 'written';
const FILE_OF = { pending: 'pending.json', applied: 'plan.json' } as const;
type Phase = keyof typeof FILE_OF;

export function journalFolder(context: Context, id?: number): string {
  return join(context.stateDir, 'journal', id === undefined ? '' : String(id));
}

function journalIds(context: Context): number[] {
  const names = listStateFolder(journalFolder(context)).filter((name) => /^\d+$/.test(name));
  return names.map(Number).sort((a, b) => a - b);
}

export function isAt(context: Context, id: number, phase: Phase): boolean {
  return existsSync(join(journalFolder(context, id), FILE_OF[phase]));
}

/** The oldest first. */
export function appliedIds(context: Context): number[] {
  return journalIds(context).filter((id) => isAt(context, id, 'applied'));
}

export function latestApplied(context: Context): number | undefined {
  return journalIds(context).findLast((id) => isAt(context, id, 'applied'));
}

/** Entries of runs that were killed, or are still going. */
export function unfinished(context: Context): number[] {
  return journalIds(context).filter((id) => !isAt(context, id, 'applied'));
}

function contentWriter(folder: string): ContentWriter {
  // Both clients get the same bundles, which are most of the bytes.
  const starts = new Map<Buffer, number>();
  let length = 0;
  return {
    backUp(entry, index, { path, label }) {
      if (entry.kind !== 'file') return entry;
      const backup = `${index}-${basename(path).slice(-60)}`;
      createFile(join(folder, backup), { content: entry.content, mode: 0o600 }, label.bulk === undefined);
      return { kind: 'file', backup, mode: entry.mode };
    },
    note(entry) {
      if (entry.kind !== 'file') return entry;
      const start = starts.get(entry.content) ?? length;
      const end = start + entry.content.length;
      starts.set(entry.content, start);
      length = Math.max(length, end);
      return { kind: 'file', start, end, mode: entry.mode };
    },
    finish: () => createFile(join(folder, WRITTEN), { content: Buffer.concat([...starts.keys()]), mode: 0o600 }, true),
  };
}

function withPaths(label: Label, convert: (home: string, path: string) => string, context: Context): Label {
  const { bulk, partOf, link } = label;
  return {
    ...label,
    bulk: bulk && convert(context.home, bulk),
    partOf: partOf && convert(context.realHome, partOf),
    link: link && convert(context.home, link),
  };
}

/** Paths are stored under `~`, so that the journal moves with its home. */
function storeChange(context: Context, contents: ContentWriter, change: Change, index: number): StoredChange {
  const { group, bulk, partOf, link } = change.label;
  // An undo has to show the permissions and hooks that it brings back. Other values stay out, as they may be secrets.
  const details = settingChanges(change.label).flatMap(({ kind, name, before, after }) =>
    kind === 'value' ? [] : { kind, name, before, after },
  );
  const path = contractHome(context.realHome, change.path);
  const label = withPaths({ group, bulk, partOf, link, ...(details.length > 0 && { details }) }, contractHome, context);
  if (change.kind === 'checkout') {
    const staging = change.staging && contractHome(context.home, change.staging);
    return { ...change, path, label, staging, deleted: undefined };
  }
  if (change.kind === 'key') return { ...change, path, label };
  const before = contents.backUp(change.before, index, change);
  return { kind: 'entry', path, label, before, after: contents.note(change.after) };
}

function loadChange(context: Context, folder: string, written: Buffer, stored: StoredChange): Change {
  const path = expandHome(context.realHome, stored.path);
  const label = withPaths(stored.label, expandHome, context);
  if (stored.kind === 'key') return { ...stored, path, label };
  if (stored.kind === 'checkout')
    return { ...stored, path, label, staging: stored.staging && expandHome(context.home, stored.staging) };
  const load = (side: Backup | Written): Entry => {
    if (side.kind !== 'file') return side;
    const content = 'backup' in side ? readFileSync(join(folder, side.backup)) : written.subarray(side.start, side.end);
    return { kind: 'file', content, mode: side.mode };
  };
  return { kind: 'entry', path, label, before: load(stored.before), after: load(stored.after) };
}

/** A clone that goes is copied first, so that a run that fails later can bring it back. */
async function withClonesBackedUp(folder: string, changes: readonly Change[]): Promise<Change[]> {
  const backedUp = [...changes];
  for (const [index, change] of changes.entries()) {
    if (change.kind !== 'checkout' || change.after !== undefined) continue;
    const staging = join(folder, `${index}-clone`);
    (await import('./checkout.ts')).copyClone(change.path, staging);
    backedUp[index] = { ...change, staging };
  }
  return backedUp;
}

/** Puts the plan and its backups on the disk before any change is made. */
export async function begin(context: Context, plan: Plan): Promise<Pick<JournalEntry, 'id' | 'changes'>> {
  const id = (journalIds(context).at(-1) ?? 0) + 1;
  const folder = journalFolder(context, id);
  try {
    createFolders(folder);
    const backedUp = await withClonesBackedUp(folder, plan.changes);
    const contents = contentWriter(folder);
    const changes = backedUp.map((change, index) => storeChange(context, contents, change, index));
    contents.finish();
    const { command, subject, undoes } = plan;
    const stored: StoredPlan = { command, subject, time: new Date().toISOString(), undoes, changes };
    writeEntry(join(folder, FILE_OF.pending), ABSENT, stateFile(stored), true);
    return { id, changes: backedUp };
  } catch (error) {
    discard(context, id);
    throw error;
  }
}

function readPlan(context: Context, id: number, phase: Phase): StoredPlan {
  const path = join(journalFolder(context, id), FILE_OF[phase]);
  return parseState<StoredPlan>(path, readFileSync(path, 'utf8'), ({ changes }) => Array.isArray(changes));
}

export function readJournal(context: Context, id: number, phase: Phase): JournalEntry {
  const folder = journalFolder(context, id);
  const stored = readPlan(context, id, phase);
  const written = readFileSync(join(folder, WRITTEN));
  return { ...stored, id, changes: stored.changes.map((change) => loadChange(context, folder, written, change)) };
}

/** An applied plan without its contents. */
export interface Summary extends Pick<JournalEntry, 'id' | 'command' | 'subject' | 'time'> {
  /** What it changed, without dotrig's bookkeeping and the folders that come and go with their files. */
  paths: string[];
}

export function readSummary(context: Context, id: number): Summary {
  const { command, subject, time, changes } = readPlan(context, id, 'applied');
  const paths = changes.filter(isShown).map(({ path }) => expandHome(context.realHome, path));
  return { id, command, subject, time, paths: [...new Set(paths)] };
}

export interface LastWrite {
  file: FileEntry;
  time: string;
  label: Label;
}

/** The file that dotrig last wrote at a path. Nothing, if the journal has none or is damaged. */
export function lastWrite(context: Context, path: string): LastWrite | undefined {
  const stored = contractHome(context.realHome, path);
  const touches = (id: number): boolean => readPlan(context, id, 'applied').changes.some((one) => one.path === stored);
  return attempt(() => {
    const id = appliedIds(context).findLast(touches);
    if (id === undefined) return undefined;
    const { changes, time } = readJournal(context, id, 'applied');
    const change = changes.findLast((one) => one.path === path);
    return change?.kind === 'entry' && change.after.kind === 'file'
      ? { file: change.after, time, label: change.label }
      : undefined;
  });
}

/** One atomic step marks the plan as applied. For an undo, that step deletes the plan that was undone. */
export function commit(context: Context, id: number, undoes: number | undefined): void {
  const folder = journalFolder(context, id);
  if (undoes === undefined) renameSync(join(folder, FILE_OF.pending), join(folder, FILE_OF.applied));
  else rmSync(join(journalFolder(context, undoes), FILE_OF.applied));
}

/** The plan goes first, so that no plan is ever found without its backups. */
export function discard(context: Context, id: number): void {
  const folder = journalFolder(context, id);
  for (const name of Object.values(FILE_OF)) rmSync(join(folder, name), { force: true });
  rmSync(folder, { recursive: true, force: true });
}

export function discardAll(context: Context): void {
  for (const id of journalIds(context)) discard(context, id);
  // The start hook's notes, which would keep the state folder from going.
  rmSync(join(context.stateDir, 'sessions'), { recursive: true, force: true });
}
