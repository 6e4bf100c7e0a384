// stow often links a whole folder, such as ~/.claude/agents, so what dotrig adds there lands in the user's dotfiles.

import { dirname, relative } from 'node:path';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import { type Change, isShown } from '../engine/plan.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { findGit, git } from '../git.ts';
import { groupBy } from '../group-by.ts';
import { contractHome } from '../paths.ts';

/** The names go on git's command line, which has a limit. */
const MAX_CHECKED = 1000;
const NEXT =
  'Do not commit those files: list them in .git/info/exclude. Or undo this, link single files (`stow -R --no-folding`), and install again.';

function isNewBehindLink(change: Change): boolean {
  const isNew = change.kind === 'entry' && change.before.kind === 'absent';
  return isNew && change.label.link !== undefined && isShown(change);
}

function notIgnored(context: Context, top: string, changes: readonly Change[]): Change[] {
  if (!findGit(context, top)) return [...changes];
  const names = changes.map(({ path }) => relative(top, path));
  const ignored = new Set(
    git(context, top, ['-c', 'core.quotePath=false', 'check-ignore', '--', ...names]).stdout.split('\n'),
  );
  return changes.filter(({ path }) => !ignored.has(relative(top, path)));
}

/** One finding for each git repository in which the changes make untracked files through a link of the user's. */
export function newFilesInRepositories(context: Context, changes: readonly Change[]): Finding[] {
  const byRepository = groupBy(changes.filter(isNewBehindLink), ({ path }) => workTreeOf(dirname(path)));
  return [...byRepository].flatMap(([top, added]) => {
    const untracked = top === undefined ? [] : notIgnored(context, top, added.slice(0, MAX_CHECKED));
    if (top === undefined || untracked.length === 0) return [];
    const links = [...new Set(untracked.map(({ label }) => contractHome(context.home, label.link ?? '')))];
    const message = `Your links lead into this repository, so git will list what dotrig adds to ${firstOf(links, 4)} as untracked.`;
    return finding('install-in-repository', { path: top }, message, NEXT);
  });
}
