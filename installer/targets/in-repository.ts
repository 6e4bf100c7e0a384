// stow often links a whole folder, such as ~/.claude/agents, so what dotrig adds there lands in the user's dotfiles.

import { dirname, relative } from 'node:path';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import { type Change, isShown } from '../engine/plan.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { byGitStatus } from '../git.ts';
import { groupBy } from '../group-by.ts';
import { contractHome, isInside } from '../paths.ts';

const NEXT =
  'Do not commit those files: list them in .git/info/exclude. Or undo this, link single files (`stow -R --no-folding`), and install again.';

/** A link to the whole home is no link into dotfiles. */
function isNewBehindLink({ home }: Context, change: Change): boolean {
  const { link } = change.label;
  const isNew = change.kind === 'entry' && change.before.kind === 'absent';
  return isNew && link !== undefined && !isInside(link, home) && isShown(change);
}

/** One finding for each git repository in which the changes make untracked files through a link of the user's. */
export function newFilesInRepositories(context: Context, changes: readonly Change[]): Finding[] {
  const candidates = changes.filter((change) => isNewBehindLink(context, change));
  return [...groupBy(candidates, ({ path }) => workTreeOf(dirname(path)))].flatMap(([top, added]) => {
    if (top === undefined) return [];
    const byName = new Map(added.map((change) => [relative(top, change.path), change]));
    const untracked = byGitStatus(context, top, [...byName.keys()]).untracked.flatMap((name) => byName.get(name) ?? []);
    if (untracked.length === 0) return [];
    const links = [...new Set(untracked.map(({ label }) => contractHome(context.home, label.link ?? '')))];
    const message = `Your links lead into this repository, so git will list what dotrig adds to ${firstOf(links, 4)} as untracked.`;
    return finding('install-in-repository', { path: top }, message, NEXT);
  });
}
