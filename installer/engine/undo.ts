import { existsSync } from 'node:fs';
import type { Context } from '../context.ts';
import { isJunk } from '../disk/junk.ts';
import { type Place, Refusal } from '../errors.ts';
import { groupBy } from '../group-by.ts';
import { sideOf } from './change.ts';
import { type Draft, openDraft } from './draft.ts';
import { sameEntry } from './entry.ts';
import { appliedIds, type JournalEntry, readJournal } from './journal.ts';
import { isTooLarge, tooLarge } from './key-file.ts';
import { type Change, type EntryChange, inverse, isShown, type KeyChange, type Plan, UNBORN } from './plan.ts';

const OTHERS = '`dotrig undo --list` shows the other changes, which you can undo one by one.';

/** The command that has the opposite effect of a change, and what it does. */
const OPPOSITES: Partial<Record<string, [command: string, effect: string]>> = {
  install: ['uninstall', 'removes what dotrig added and keeps later edits'],
  add: ['remove', 'removes that source without an undo'],
  disable: ['enable', 'switches that on again without an undo'],
  enable: ['disable', 'switches that off again without an undo'],
};

/** A sentence that offers the opposite command, unless the user has run it since. */
function directWay({ command, subject }: JournalEntry, later: readonly JournalEntry[]): string {
  const [opposite, effect] = OPPOSITES[command] ?? [];
  // Older journals do not record which source or item a change was about.
  if (!opposite || (subject === undefined && command !== 'install')) return '';
  if (later.some((one) => one.command === opposite && one.subject === subject)) return '';
  return ` \`dotrig ${opposite}${subject ? ` ${subject}` : ''}\` ${effect}.`;
}

function laterWork(path: string, command: string, instead: string): Refusal {
  const problem = `this file has changed since \`dotrig ${command}\`, and undoing would lose that edit`;
  return new Refusal(problem, `Nothing was done. Revert the edit, then run again.${instead} ${OTHERS}`, {
    path,
  });
}

function laterChange(how: string, { id, command }: JournalEntry, instead: string, place?: Place): Refusal {
  const next = `Nothing was done. Undo change ${id} first, with \`dotrig undo ${id}\`.${instead}`;
  return new Refusal(`change ${id}, a later \`dotrig ${command}\`, ${how}`, next, place);
}

/** The path or key that a change writes. Folders do not count, as undo leaves a folder that is not empty. */
function writtenBy(change: Change): string | undefined {
  if (change.kind === 'key') return JSON.stringify([change.path, change.key]);
  const isFolder =
    change.kind === 'entry' &&
    [change.before, change.after].every(({ kind }) => kind === 'folder' || kind === 'absent');
  return isFolder ? undefined : change.path;
}

/** Refuses even if the bytes are the same again, because the later change could then not be undone. */
function refuseOverlap(entry: JournalEntry, later: JournalEntry, instead: string): void {
  const written = new Set(entry.changes.flatMap((change) => writtenBy(change) ?? []));
  const shared = later.changes.filter((change) => written.has(writtenBy(change) ?? ''));
  const named = shared.find(isShown);
  if (named) throw laterChange('changed this file too', later, instead, { path: named.path });
  if (shared.length > 0) throw laterChange("builds on this change to the client's set-up", later, instead);
}

function refuseDanglingLinks(draft: Draft, later: JournalEntry, instead: string): void {
  const link = later.changes.find(
    ({ path }) =>
      draft.stat(path).kind === 'link' && existsSync(path) && draft.stat(draft.resolve(path)).kind === 'absent',
  );
  if (link) throw laterChange('made this link, which would lead nowhere', later, instead, { path: link.path });
}

/** Returns false where that would lose later work. */
function draftEntry(draft: Draft, { path, before, after, label }: EntryChange): boolean {
  const actual = draft.entry(path);
  if (sameEntry(actual, after)) return true;
  if (!sameEntry(actual, before) && actual.kind !== 'absent') return isJunk(path);
  // A client may have put its own files into a folder that dotrig made.
  if (actual.kind === 'folder' && draft.list(path).length > 0) return after.kind === 'absent';
  draft.put(path, after, label);
  return true;
}

async function draftChange(context: Context, draft: Draft, change: Change): Promise<boolean> {
  if (change.kind === 'entry') return draftEntry(draft, change);
  const side = await sideOf(context, change);
  if (side === 'after') return true;
  // A repository that dotrig started and the user has committed to is theirs now.
  if (change.before === UNBORN && side === 'other' && change.kind === 'checkout') return true;
  if (side === 'other') return false;
  if (change.kind === 'key') {
    draft.add(change);
    return true;
  }
  const deletesClone = change.after === undefined && change.before !== UNBORN;
  if (deletesClone && (await import('./checkout.ts')).holdsOwnWork(context, change.path)) return false;
  // A clone that went comes back from its backup. Any other staging folder was temporary.
  draft.add({ ...change, staging: change.before === undefined ? change.staging : undefined });
  return true;
}

/** The plan that takes back an applied one. Refuses if anything that came after it depends on it. */
export async function planUndo(context: Context, entry: JournalEntry): Promise<Plan> {
  const laterIds = appliedIds(context).filter((id) => id > entry.id);
  const later = laterIds.toReversed().map((id) => readJournal(context, id, 'applied'));
  const instead = directWay(entry, later);
  for (const one of later) refuseOverlap(entry, one, instead);
  const skipped = entry.changes.filter(
    (change): change is KeyChange => change.kind === 'key' && isTooLarge(change.path),
  );
  const draft = openDraft(context.umask);
  for (const change of entry.changes.toReversed()) {
    if (change.kind === 'key' && skipped.includes(change)) continue;
    if (!(await draftChange(context, draft, inverse(change)))) throw laterWork(change.path, entry.command, instead);
  }
  for (const one of later) refuseDanglingLinks(draft, one, instead);
  const findings = [...groupBy(skipped, ({ path }) => path)].map(([path, changes]) =>
    tooLarge(path, `the change to ${changes.map(({ key }) => key.join('.')).join(', ')} stays`),
  );
  return { command: 'undo', changes: draft.changes(), findings, undoes: entry.id };
}
