import { existsSync, renameSync, rmSync } from 'node:fs';
import type { Context } from '../context.ts';
import { isJunk } from '../disk/junk.ts';
import { attempt } from '../errors.ts';
import { git, gitOutput, uncommitted } from '../git.ts';
import { isInside } from '../paths.ts';
import { inheritOwners } from './owner.ts';
import type { CheckoutChange } from './plan.ts';
import { stagingPath } from './write.ts';

/** The commit that is checked out, or undefined where there is no clone. */
export function headOf(context: Context, clone: string): string | undefined {
  if (!existsSync(clone)) return undefined;
  return git(context, clone, ['rev-parse', '--verify', '--quiet', 'HEAD']).stdout.trim();
}

/** Whether deleting the clone would lose something that its remote lacks. */
export function holdsOwnWork(context: Context, clone: string): boolean {
  const unpushed = gitOutput(context, clone, ['rev-list', '--max-count=1', '--all', '--not', '--remotes', '--tags']);
  const changed = uncommitted(context, clone, 'all', '--ignored', '--ignore-submodules=none');
  return unpushed !== '' || !changed.every(isJunk);
}

export function copyClone(from: string, to: string): void {
  // Loaded late: only adding or removing a clone needs it.
  const fse = require('fs-extra') as typeof import('fs-extra');
  fse.copySync(from, to);
  inheritOwners(to);
}

function switchCommit(context: Context, { path, staging, tracking }: CheckoutChange, commit: string): void {
  const isFetched = git(context, path, ['merge-base', '--is-ancestor', commit, tracking ?? commit]).ok;
  if (!isFetched && staging) gitOutput(context, path, ['fetch', '--quiet', '--no-tags', staging, `+HEAD:${tracking}`]);
  // Unlike --hard, --keep stops at a local edit. It takes a file that was only copied or touched for one, unless
  // the index is refreshed first.
  git(context, path, ['update-index', '-q', '--refresh']);
  gitOutput(context, path, ['reset', '--quiet', '--keep', commit]);
}

/** A rename is far cheaper than a copy, but works only within one disk. A backup has to stay where it is. */
function movedIn({ stateDir }: Context, staging: string, path: string): boolean {
  if (isInside(stateDir, staging)) return false;
  attempt(() => renameSync(staging, path));
  return !existsSync(staging) && existsSync(path);
}

/** A clone is copied or deleted under a temporary name, so that a half-written one never has the real name. */
export function moveCheckout(context: Context, change: CheckoutChange): void {
  const { path, before, after, staging } = change;
  if (before !== undefined && after !== undefined) {
    try {
      return switchCommit(context, change, after);
    } finally {
      inheritOwners(path, path);
    }
  }
  if (staging !== undefined && after !== undefined && movedIn(context, staging, path)) return inheritOwners(path);
  const beside = stagingPath(path);
  try {
    if (staging === undefined || after === undefined) renameSync(path, beside);
    else {
      copyClone(staging, beside);
      renameSync(beside, path);
    }
  } finally {
    rmSync(beside, { recursive: true, force: true });
  }
}
