import { existsSync, renameSync, rmSync } from 'node:fs';
import type { Context } from '../context.ts';
import { git, gitOutput } from '../git.ts';
import type { CheckoutChange } from './plan.ts';
import { stagingPath } from './write.ts';

/** The commit that is checked out, or undefined where there is no clone. */
export function headOf(context: Context, clone: string): string | undefined {
  if (!existsSync(clone)) return undefined;
  return git(context, clone, ['rev-parse', '--verify', '--quiet', 'HEAD']).stdout.trim();
}

/** Whether deleting the clone would lose something that its remote lacks. */
export function holdsOwnWork(context: Context, clone: string): boolean {
  const ask = (...args: string[]): string => gitOutput(context, clone, args);
  const unpushed = ask('rev-list', '--max-count=1', '--all', '--not', '--remotes', '--tags');
  return unpushed !== '' || ask('status', '--porcelain', '--ignored', '--untracked-files=all') !== '';
}

export async function moveCheckout(context: Context, change: CheckoutChange): Promise<void> {
  const { path, before, after, staging, tracking } = change;
  const beside = stagingPath(path);
  if (before !== undefined && after !== undefined) {
    const isFetched = git(context, path, ['merge-base', '--is-ancestor', after, tracking ?? after]).ok;
    if (!isFetched && staging)
      gitOutput(context, path, ['fetch', '--quiet', '--no-tags', staging, `+HEAD:${tracking}`]);
    // Unlike --hard, --keep stops at a local edit.
    gitOutput(context, path, ['reset', '--quiet', '--keep', after]);
    return;
  }
  try {
    if (staging === undefined || after === undefined) renameSync(path, beside);
    else {
      // The temporary folder is often on another disk, where a move is a copy and takes more than one step.
      const fse = require('fs-extra') as typeof import('fs-extra');
      fse.moveSync(staging, beside);
      renameSync(beside, path);
    }
  } finally {
    rmSync(beside, { recursive: true, force: true });
  }
}
