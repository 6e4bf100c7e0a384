// Notes what a git command saves or makes, for the commands after it in the same line.
import { basename } from 'node:path';
import { followLinks } from '../../disk/real.ts';
import { once } from '../../once.ts';
import { locate } from '../shell/marks.ts';
import type { CommandLineState, WorkTest } from './command-line-state.ts';
import { type GitCommand, locationOf } from './git-command.ts';
import { fileSetsOfPathspecs } from './pathspecs.ts';

function checkoutMade({ subcommand, operands: [first, second] }: GitCommand): string | undefined {
  if (subcommand === 'clone' && first) return second ?? basename(first, '.git');
  return subcommand === 'worktree' && first === 'add' ? second : undefined;
}

/** Most lines that add, commit or stash destroy nothing, so the disk is looked at only when the test is used. */
function covering(command: GitCommand, pathspecs: string[], state: CommandLineState, takes: WorkTest): WorkTest {
  const covers = once((): WorkTest => {
    const place = locationOf(command, state);
    if (typeof place !== 'object') return () => false;
    const fileSets = fileSetsOfPathspecs(pathspecs, place.cwd, place.top, state);
    return (work) => work.top === place.top && fileSets.some((fileSet) => fileSet.covers(work));
  });
  return (work) => takes(work) && covers()(work);
}

function noteStash(command: GitCommand, isTracked: WorkTest, state: CommandLineState): void {
  const { operands, beforeDashes, has } = command;
  const [action = 'push', ...rest] = beforeDashes === 0 ? ['push', ...operands] : operands;
  const place = locationOf(command, state);
  if (action === 'pop') state.stashes.pop();
  if ((action !== 'push' && action !== 'save') || typeof place !== 'object' || has('-p', '--patch', '-S', '--staged'))
    return;
  const takes: WorkTest = (work) =>
    isTracked(work) || has('-a', '--all') || (work.kind === 'untracked' && has('-u', '--include-untracked'));
  state.stashes.push({ top: place.top, holds: covering(command, action === 'push' ? rest : [], state, takes) });
}

export function noteGitEffects(command: GitCommand, state: CommandLineState): void {
  const { subcommand, operands, has, cwd } = command;
  const made = checkoutMade(command);
  if (made) state.checkouts.push(followLinks(locate(cwd, made)));
  if (has('--dry-run')) return;
  const added = [...state.staged];
  const isAdded: WorkTest = (work) => added.some((holds) => holds(work));
  const isTracked: WorkTest = (work) => work.kind === 'edited' || isAdded(work);
  if (subcommand === 'stash') noteStash(command, isTracked, state);
  if (subcommand === 'add' && !has('-n', '-p', '--patch', '-N', '--intent-to-add')) {
    const takes: WorkTest = ({ kind }) => kind === 'edited' || (kind === 'untracked' && !has('-u', '--update'));
    state.staged.push(covering(command, operands, state, takes));
  }
  if (subcommand === 'commit') {
    const isStaged: WorkTest = (work) => isAdded(work) || work.code?.[1] === ' ';
    state.committed.push(
      covering(command, operands, state, has('-a', '--all') || operands.length > 0 ? isTracked : isStaged),
    );
  }
}
