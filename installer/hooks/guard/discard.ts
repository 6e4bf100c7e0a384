// What a git command would throw away.
import { dirname, resolve } from 'node:path';
import { isFolder, namesIn, readText, realPath } from '../../disk/real.ts';
import { gitDirOf, workTreeOf } from '../../disk/repository.ts';
import { isInside } from '../../paths.ts';
import { isKnown, locate } from '../shell/marks.ts';
import { type Discard, discardOf, isWholesale } from './discard-commands.ts';
import type { Extent } from './extent.ts';
import { type GitCommand, placeOf } from './git-command.ts';
import { isSaved, type Line, type WorkTest } from './line.ts';
import { describeLosses, firstLosses, firstLossesIn, isScratchWork, orGitFailure } from './losses.ts';
import { everythingIn, extentsOfPathspecs } from './pathspecs.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { judgeStash } from './stash.ts';
import { matchingPaths } from './targets.ts';
import { ignoredData, listedWork, type Work } from './work.ts';

const INSTEAD =
  'Undo your own changes by editing. If the rest is in the way, the user can commit it or `git stash -u` it.';

function objection(effect: string, { subcommand }: GitCommand, instead = INSTEAD): Objection[] {
  return [{ rule: 'discard-work', effect: `${effect} (git ${subcommand})`, instead }];
}

/** Given a path inside an ignored folder, `git clean -X` removes that whole folder. */
function widened(extent: Extent, top: string, policy: GuardPolicy): Extent {
  const ignored = policy.survey.status(top, extent.root).find(({ code }) => code === '!!');
  const root = resolve(top, ignored?.name ?? '');
  return ignored && isInside(root, extent.root) ? { ...everythingIn(root), how: extent.how } : extent;
}

function lostIn(
  top: string,
  extents: Extent[],
  { takes, withIgnored = false }: Discard,
  policy: GuardPolicy,
  line: Line,
): Work[] {
  const asStaged = (work: Work): Work =>
    work.kind !== 'ignored' && line.staged.some((holds) => holds(work))
      ? { ...work, kind: 'edited', code: 'A ' }
      : work;
  const inTree = extents.filter(({ root }) => isInside(top, root));
  return firstLossesIn(inTree, (extent) => {
    const isLost: WorkTest = (work) =>
      work.top === top &&
      extent.covers(work) &&
      takes(asStaged(work)) &&
      !isSaved(line, work) &&
      !isScratchWork(work, extent, policy);
    const sources = withIgnored ? [listedWork, ignoredData] : [listedWork];
    return sources.flatMap((source) => firstLosses(source(top, extent.root, policy), isLost, policy));
  });
}

function judgeFiles(command: GitCommand, discard: Discard, policy: GuardPolicy, line: Line): Objection[] {
  const place = placeOf(command, line);
  if (place === 'unknown') {
    return isWholesale(discard)
      ? objection(
          'discard all uncommitted work in a folder that is not known beforehand',
          command,
          'Name the folder with `git -C`.',
        )
      : [];
  }
  if (!place) return [];
  const { cwd, top } = place;
  const named = extentsOfPathspecs(discard.pathspecs, cwd, top, line, top);
  const extents = command.has('-X') ? named.map((extent) => widened(extent, top, policy)) : named;
  const lost = lostIn(top, extents, discard, policy, line);
  // Neither a commit nor `git stash -u` takes an ignored file.
  const instead = lost.some(({ kind }) => kind === 'ignored') ? 'Name the build folders that should go.' : INSTEAD;
  return lost.length > 0 ? objection(`discard ${describeLosses(lost, policy)}`, command, instead) : [];
}

function worktreesOf(cwd: string): string[] {
  const top = workTreeOf(cwd);
  const folder = top && `${gitDirOf(top, readText).replace(/\/worktrees\/[^/]+$/, '')}/worktrees`;
  const pointers = folder ? namesIn(folder).flatMap((name) => readText(`${folder}/${name}/gitdir`) ?? []) : [];
  return pointers.map((pointer) => dirname(pointer.trim()));
}

/** Git also takes a worktree by the end of its path. A name out of git's own list may be any of them. */
function foldersNamed(name: string, cwd: string, line: Line): string[] {
  if (!isKnown(name))
    return line.earlier.some(({ args }) => args.join(' ').includes('worktree list')) ? worktreesOf(cwd) : [];
  const folders = matchingPaths(locate(cwd, name)).filter(isFolder).map(realPath);
  return folders.length > 0 ? folders : worktreesOf(cwd).filter((top) => top.endsWith(`/${name}`));
}

/** Unless forced, git refuses to remove a worktree or a submodule that has changes. */
function judgeRemoval(command: GitCommand, policy: GuardPolicy, line: Line): Objection[] {
  const { operands, has, cwd } = command;
  if (!has('-f', '--force')) return [];
  const folders = operands.slice(1).flatMap((name) => foldersNamed(name, cwd, line));
  const lost = folders.flatMap((top) => {
    if (workTreeOf(top) !== top) return [];
    // A `.env` that the session copied into it is no reason to keep it.
    const takes: WorkTest = ({ kind, path }) => kind !== 'ignored' || !policy.ownership.isNew(path);
    return lostIn(top, [everythingIn(top)], { pathspecs: [], takes, withIgnored: true }, policy, line);
  });
  return lost.length > 0
    ? objection(
        `discard ${describeLosses(lost, policy)}`,
        command,
        'Commit the work there first, or move it out with `mv`.',
      )
    : [];
}

/** The reflog and unreachable objects are how a lost commit or stash comes back. */
function endsRecovery({ subcommand, operands, values, has }: GitCommand): boolean {
  const isAtOnce = (...options: string[]): boolean => values(...options).some((time) => /^(now|all|0)/.test(time));
  if (has('-n', '--dry-run')) return false;
  if (subcommand === 'reflog') return operands[0] === 'expire' && isAtOnce('--expire', '--expire-unreachable');
  return subcommand === 'gc' ? isAtOnce('--prune') : subcommand === 'prune' && !has('--expire');
}

export function judgeDiscard(command: GitCommand, policy: GuardPolicy, line: Line): Objection[] {
  if (policy.isExemptRule('discard-work')) return [];
  const { subcommand, operands } = command;
  return orGitFailure('discard-work', `run git ${subcommand}`, () => {
    if (/^(worktree remove|submodule deinit)$/.test(`${subcommand} ${operands[0]}`))
      return judgeRemoval(command, policy, line);
    if (endsRecovery(command) && placeOf(command, line)) {
      return objection(
        'erase the commits and stashes that only the reflog can bring back',
        command,
        'Plain `git gc` keeps them.',
      );
    }
    const discard = discardOf(command);
    return discard ? judgeFiles(command, discard, policy, line) : judgeStash(command, policy, line);
  });
}
