// What a git command would throw away.
import { dirname, resolve } from 'node:path';
import { isFolder, namesIn, readText, realPath } from '../../disk/real.ts';
import { gitDirOf, workTreeOf } from '../../disk/repository.ts';
import { isInside } from '../../paths.ts';
import { isKnown, locate } from '../shell/marks.ts';
import { type CommandLineState, isSaved, type WorkTest } from './command-line-state.ts';
import { coversWholeFolder, type Discard, discardOf } from './discard-commands.ts';
import type { FileSet } from './file-set.ts';
import { type GitCommand, locationOf } from './git-command.ts';
import { describeLosses, firstLosses, firstLossesIn, isSessionsOwn, orGitFailure } from './losses.ts';
import { matchingPaths } from './path-expansion.ts';
import { everythingIn, fileSetsOfPathspecs } from './pathspecs.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { judgeStash } from './stash.ts';
import { ignoredData, listedWork, type Work } from './work.ts';

const ADVICE =
  'The agent can undo its own changes by editing. The user can save the rest with a commit or `git stash -u`.';

function violation(effect: string, { subcommand }: GitCommand, advice = ADVICE): Violation[] {
  return [{ rule: 'discard-work', effect: `${effect} (git ${subcommand})`, advice }];
}

/** Given a path inside an ignored folder, `git clean -X` removes that whole folder. */
function widened(fileSet: FileSet, top: string, policy: GuardPolicy): FileSet {
  const ignored = policy.git.status(top, fileSet.root).find(({ code }) => code === '!!');
  const root = resolve(top, ignored?.name ?? '');
  return ignored && isInside(root, fileSet.root) ? { ...everythingIn(root), how: fileSet.how } : fileSet;
}

function lostIn(
  top: string,
  fileSets: FileSet[],
  { takes, withIgnored = false }: Discard,
  policy: GuardPolicy,
  state: CommandLineState,
): Work[] {
  const asStaged = (work: Work): Work =>
    work.kind !== 'ignored' && state.staged.some((holds) => holds(work))
      ? { ...work, kind: 'edited', code: 'A ' }
      : work;
  const inTree = fileSets.filter(({ root }) => isInside(top, root));
  return firstLossesIn(inTree, (fileSet) => {
    const isLost: WorkTest = (work) =>
      work.top === top &&
      fileSet.covers(work) &&
      takes(asStaged(work)) &&
      !isSaved(state, work) &&
      !isSessionsOwn(work, fileSet, policy);
    const sources = withIgnored ? [listedWork, ignoredData] : [listedWork];
    return sources.flatMap((source) => firstLosses(source(top, fileSet.root, policy), isLost, policy));
  });
}

function judgeFiles(command: GitCommand, discard: Discard, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const place = locationOf(command, state);
  if (place === 'unknown') {
    return coversWholeFolder(discard)
      ? violation(
          'discard all uncommitted work in a folder that dotrig cannot determine',
          command,
          'Name the folder with `git -C`.',
        )
      : [];
  }
  if (!place) return [];
  const { cwd, top } = place;
  const named = fileSetsOfPathspecs(discard.pathspecs, cwd, top, state);
  const fileSets = command.has('-X') ? named.map((fileSet) => widened(fileSet, top, policy)) : named;
  const lost = lostIn(top, fileSets, discard, policy, state);
  // Neither a commit nor `git stash -u` takes an ignored file.
  const advice = lost.some(({ kind }) => kind === 'ignored') ? 'Name the build folders to delete.' : ADVICE;
  return lost.length > 0 ? violation(`discard ${describeLosses(lost, policy)}`, command, advice) : [];
}

function worktreesOf(cwd: string): string[] {
  const top = workTreeOf(cwd);
  const folder = top && `${gitDirOf(top, readText).replace(/\/worktrees\/[^/]+$/, '')}/worktrees`;
  const pointers = folder ? namesIn(folder).flatMap((name) => readText(`${folder}/${name}/gitdir`) ?? []) : [];
  return pointers.map((pointer) => dirname(pointer.trim()));
}

/** Git also accepts the end of a worktree's path. An unknown name after `git worktree list` may be any worktree. */
function foldersNamed(name: string, cwd: string, state: CommandLineState): string[] {
  if (!isKnown(name))
    return state.earlier.some(({ args }) => args.join(' ').includes('worktree list')) ? worktreesOf(cwd) : [];
  const folders = matchingPaths(locate(cwd, name)).filter(isFolder).map(realPath);
  return folders.length > 0 ? folders : worktreesOf(cwd).filter((top) => top.endsWith(`/${name}`));
}

/** Unless forced, git refuses to remove a worktree or a submodule that has changes. */
function judgeRemoval(command: GitCommand, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const { operands, has, cwd } = command;
  if (!has('-f', '--force')) return [];
  const folders = operands.slice(1).flatMap((name) => foldersNamed(name, cwd, state));
  const lost = folders.flatMap((top) => {
    if (workTreeOf(top) !== top) return [];
    // A `.env` that the session copied into it is no reason to keep it.
    const takes: WorkTest = ({ kind, path }) => kind !== 'ignored' || !policy.session.isNew(path);
    return lostIn(top, [everythingIn(top)], { pathspecs: [], takes, withIgnored: true }, policy, state);
  });
  return lost.length > 0
    ? violation(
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

export function judgeDiscard(command: GitCommand, policy: GuardPolicy, state: CommandLineState): Violation[] {
  if (policy.isExemptRule('discard-work')) return [];
  const { subcommand, operands } = command;
  return orGitFailure('discard-work', `run git ${subcommand}`, () => {
    if (/^(worktree remove|submodule deinit)$/.test(`${subcommand} ${operands[0]}`))
      return judgeRemoval(command, policy, state);
    if (endsRecovery(command) && locationOf(command, state)) {
      return violation(
        'erase the commits and stashes that only the reflog can bring back',
        command,
        'Run plain `git gc`, which keeps them.',
      );
    }
    const discard = discardOf(command);
    return discard ? judgeFiles(command, discard, policy, state) : judgeStash(command, policy, state);
  });
}
