import { rmSync } from 'node:fs';
import type { Context } from '../context.ts';
import { readStat } from '../disk/stat.ts';
import { perform, type Side, sideOf } from './change.ts';
import { ABSENT } from './entry.ts';
import { commit, discard, isAt, type JournalEntry, readJournal, unfinished } from './journal.ts';
import { type Change, inverse } from './plan.ts';
import { stagingPath } from './write.ts';

interface Recovery {
  command: string;
  outcome: 'taken back' | 'completed';
}

/** Swapping a folder with a link or file takes two steps, and between them nothing is there. */
function isMidSwap(change: Change): boolean {
  if (change.kind !== 'entry') return false;
  const kinds = [change.before.kind, change.after.kind];
  return kinds.includes('folder') && !kinds.includes('absent') && readStat(change.path).kind === 'absent';
}

/** Makes the change unless it is made already, or someone else has written there. */
async function ensure(context: Context, change: Change): Promise<void> {
  if (change.kind === 'entry' && isMidSwap(change)) await perform(context, { ...change, before: ABSENT });
  else if ((await sideOf(context, change)) === 'before') await perform(context, change);
}

export async function rollBack(context: Context, changes: readonly Change[]): Promise<void> {
  for (const change of changes.toReversed()) await ensure(context, inverse(change));
}

/**
 * A killed run is normally rolled back. It is completed instead if the user has since edited a file that it may have
 * written, because that edit may need the rest of the run: a settings file needs its new link, for example.
 */
async function recoverEntry(context: Context, { id, command, changes, undoes }: JournalEntry): Promise<Recovery> {
  for (const path of new Set(changes.map((change) => stagingPath(change.path)))) {
    if (readStat(path).kind !== 'absent') rmSync(path, { recursive: true });
  }
  const sides: Side[] = [];
  for (const change of changes) sides.push(isMidSwap(change) ? 'before' : await sideOf(context, change));
  const lastMade = sides.lastIndexOf('after');
  if (lastMade < 0 || !sides.slice(0, lastMade + 2).includes('other')) {
    await rollBack(context, changes);
    return { command, outcome: 'taken back' };
  }
  for (const change of changes) await ensure(context, change);
  commit(context, id, undoes);
  return { command, outcome: 'completed' };
}

/** Clears up after killed runs. The caller holds the lock, so no unfinished entry belongs to a living one. */
export async function recover(context: Context): Promise<Recovery | undefined> {
  let recovery: Recovery | undefined;
  for (const id of unfinished(context).filter((candidate) => isAt(context, candidate, 'pending'))) {
    const entry = readJournal(context, id, 'pending');
    const isFinishedUndo = entry.undoes !== undefined && !isAt(context, entry.undoes, 'applied');
    if (!isFinishedUndo) recovery = await recoverEntry(context, entry);
  }
  for (const id of unfinished(context)) discard(context, id);
  return recovery;
}
