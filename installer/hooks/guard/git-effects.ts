// Notes what a git command saves or makes, for the commands after it in the same line.
import { basename } from 'node:path';
import { followLinks } from '../../disk/real.ts';
import { locate } from '../shell/marks.ts';
import { type GitCommand, placeOf } from './git-command.ts';
import type { Line, WorkTest } from './line.ts';
import { extentsOfPathspecs } from './pathspecs.ts';

function checkoutMade({ subcommand, operands: [first, second] }: GitCommand): string | undefined {
  if (subcommand === 'clone' && first) return second ?? basename(first, '.git');
  return subcommand === 'worktree' && first === 'add' ? second : undefined;
}

/** Most lines that add, commit or stash destroy nothing, so the disk is looked at only when the test is used. */
function covering(command: GitCommand, pathspecs: string[], line: Line, takes: WorkTest): WorkTest {
  let covers: WorkTest | undefined;
  const read = (): WorkTest => {
    const place = placeOf(command, line);
    if (typeof place !== 'object') return () => false;
    const extents = extentsOfPathspecs(pathspecs, place.cwd, place.top, line, place.top);
    return (work) => work.top === place.top && extents.some((extent) => extent.covers(work));
  };
  return (work) => takes(work) && (covers ??= read())(work);
}

function noteStash(command: GitCommand, isTracked: WorkTest, line: Line): void {
  const { operands, beforeDashes, has } = command;
  const [action = 'push', ...rest] = beforeDashes === 0 ? ['push', ...operands] : operands;
  const place = placeOf(command, line);
  if (action === 'pop') line.stashes.pop();
  if ((action !== 'push' && action !== 'save') || typeof place !== 'object' || has('-p', '--patch', '-S', '--staged'))
    return;
  const takes: WorkTest = (work) =>
    isTracked(work) || has('-a', '--all') || (work.kind === 'untracked' && has('-u', '--include-untracked'));
  line.stashes.push({ top: place.top, holds: covering(command, action === 'push' ? rest : [], line, takes) });
}

export function noteGitEffects(command: GitCommand, line: Line): void {
  const { subcommand, operands, has, cwd } = command;
  const made = checkoutMade(command);
  if (made) line.checkouts.push(followLinks(locate(cwd, made)));
  if (has('--dry-run')) return;
  const added = [...line.staged];
  const isAdded: WorkTest = (work) => added.some((holds) => holds(work));
  const isTracked: WorkTest = (work) => work.kind === 'edited' || isAdded(work);
  if (subcommand === 'stash') noteStash(command, isTracked, line);
  if (subcommand === 'add' && !has('-n', '-p', '--patch', '-N', '--intent-to-add')) {
    const takes: WorkTest = ({ kind }) => kind === 'edited' || (kind === 'untracked' && !has('-u', '--update'));
    line.staged.push(covering(command, operands, line, takes));
  }
  if (subcommand === 'commit') {
    const isStaged: WorkTest = (work) => isAdded(work) || work.code?.[1] === ' ';
    line.committed.push(
      covering(command, operands, line, has('-a', '--all') || operands.length > 0 ? isTracked : isStaged),
    );
  }
}
