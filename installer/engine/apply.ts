import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import { folded } from '../disk/spelling.ts';
import { errorCode, explained, Refusal } from '../errors.ts';
import { isInside } from '../paths.ts';
import { perform, sideOf } from './change.ts';
import { begin, commit, discard, discardAll } from './journal.ts';
import type { Change, Plan } from './plan.ts';
import { rollBack } from './recover.ts';

/** Called after each change. If it throws, the whole plan is taken back. */
export type Progress = (done: number, total: number) => void | Promise<void>;

function changedMeanwhile(path: string): Refusal {
  return new Refusal('this path changed after the plan was made, so nothing was done', 'Run again for a new plan.', {
    path,
  });
}

function requireWritable(folder: string): void {
  try {
    accessSync(folder, constants.W_OK);
  } catch (error) {
    // The plan makes this folder itself.
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR') throw explained(error, folder);
  }
}

/** The changes that are still to be made. Refuses, before any write, a plan that cannot go through. */
async function checkedChanges(context: Context, changes: readonly Change[]): Promise<Change[]> {
  const due: Change[] = [];
  const vacated = new Set<string>();
  const clones: string[] = [];
  for (const change of changes) {
    // On a disk that ignores case, a name's old spelling answers for the new one until it has gone.
    const isVacated = vacated.has(folded(change.path));
    // A file in a clone that moves first is checked when its turn comes.
    const isInMovingClone = clones.some((clone) => isInside(clone, change.path));
    const side = isVacated || isInMovingClone ? 'before' : await sideOf(context, change);
    if (change.kind === 'checkout' && change.after !== undefined) clones.push(change.path);
    if (change.kind === 'entry' && change.after.kind === 'absent') vacated.add(folded(change.path));
    // Taking the lock makes the folders above the state folder.
    const isFolderMadeSince = side === 'after' && change.kind === 'entry' && change.after.kind === 'folder';
    if (side === 'before') due.push(change);
    else if (!isFolderMadeSince) throw changedMeanwhile(change.path);
  }
  const made = new Set(
    due.flatMap((change) => (change.kind === 'entry' && change.before.kind === 'absent' ? change.path : [])),
  );
  for (const folder of new Set(due.map(({ path }) => dirname(path)))) if (!made.has(folder)) requireWritable(folder);
  return due;
}

/** The undo has succeeded by now, so a disk error here is ignored. The next run removes the entries that are left. */
function discardUndone(context: Context, ids: readonly number[]): void {
  try {
    for (const id of ids) discard(context, id);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

async function applyChanges(context: Context, plan: Plan, progress: Progress): Promise<void> {
  const { id, changes } = await begin(context, plan);
  let started = 0;
  try {
    for (const change of changes) {
      // The clients take no lock, and may have written since the first look.
      if ((await sideOf(context, change)) !== 'before') throw changedMeanwhile(change.path);
      started++;
      await perform(context, change);
      await progress(started, changes.length);
    }
    commit(context, id, plan.undoes);
  } catch (error) {
    await rollBack(context, changes.slice(0, started));
    discard(context, id);
    throw error;
  }
  if (plan.undoes !== undefined) discardUndone(context, [plan.undoes, id]);
}

/** The one way to the disk: all of the plan, or none of it. The caller holds the lock. */
export async function apply(context: Context, plan: Plan, progress: Progress): Promise<void> {
  const changes = await checkedChanges(context, plan.changes);
  if (changes.length > 0 || plan.undoes !== undefined) await applyChanges(context, { ...plan, changes }, progress);
  if (plan.purges) discardAll(context);
}
