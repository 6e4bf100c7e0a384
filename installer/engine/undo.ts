import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import { sideOf } from './change.ts';
import { type Draft, openDraft } from './draft.ts';
import { sameEntry } from './entry.ts';
import type { JournalEntry } from './journal.ts';
import { type Change, type EntryChange, inverse, type Plan, UNBORN } from './plan.ts';

function laterWork(path: string, command: string): Refusal {
  const instead = command === 'install' ? ' `dotrig uninstall` removes what dotrig added and keeps later edits.' : '';
  const problem = `it has changed since \`dotrig ${command}\`, and undoing would lose that`;
  return new Refusal(problem, `Nothing was done. Take that change back first, then run again.${instead}`, { path });
}

/** Returns false where that would lose later work. */
function draftEntry(draft: Draft, { path, before, after, label }: EntryChange): boolean {
  const actual = draft.entry(path);
  if (sameEntry(actual, after)) return true;
  if (!sameEntry(actual, before) && actual.kind !== 'absent') return false;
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
  draft.add({ ...change, staging: undefined });
  return true;
}

/** The plan that takes back an applied one. */
export async function planUndo(context: Context, entry: JournalEntry): Promise<Plan> {
  const draft = openDraft(context.umask);
  for (const change of entry.changes.toReversed()) {
    if (!(await draftChange(context, draft, inverse(change)))) throw laterWork(change.path, entry.command);
  }
  return { command: 'undo', changes: draft.changes(), findings: [], undoes: entry.id };
}
