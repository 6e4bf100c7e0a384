import { resolve } from 'node:path';
import { namesIn, statOf } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { locate, withoutWildcards } from '../shell/marks.ts';
import type { GitCommand } from './git-command.ts';
import { isEnvFile, isTemplate } from './places.ts';
import type { Denial } from './policy.ts';

const EXCLUSION = /^:([!^]|\(exclude)/;

function meansEverything(pathspec: string, cwd: string): boolean {
  const path = withoutWildcards(pathspec)
    .replace(/^:(\/|\(top\)|$)/, './')
    .replace(/(^|\/)\*+$/, '$1.');
  return path !== '' && isInside(resolve(locate(cwd, path)), cwd);
}

function coversEverything(pathspecs: string[], cwd: string): boolean {
  const included = pathspecs.filter((pathspec) => !EXCLUSION.test(pathspec));
  if (included.length === 0) return pathspecs.length > 0;
  return included.some((pathspec) => meansEverything(pathspec, cwd));
}

function checkoutDiscards({ operands, beforeDashes, has, cwd }: GitCommand): boolean {
  if (has('-p', '--patch', '--ours', '--theirs')) return false;
  const isPath = (word: string, index: number): boolean =>
    index > 0 || meansEverything(word, cwd) || statOf(locate(cwd, word))?.isFile() === true;
  const pathspecs = beforeDashes === undefined ? operands.filter(isPath) : operands.slice(beforeDashes);
  return pathspecs.length > 0 ? coversEverything(pathspecs, cwd) : has('-f', '--force');
}

function cleanDiscards({ operands, has, settings, cwd }: GitCommand): boolean {
  const forced = has('-f', '--force') || settings.some((setting) => /^clean\.requireForce=/i.test(setting));
  if (!forced || has('-n', '--dry-run', '-i', '--interactive')) return false;
  if (operands.length > 0 && !coversEverything(operands, cwd)) return false;
  // -X takes only ignored files. Those can be built again, but for a `.env`.
  return !has('-X') || namesIn(cwd).some((name) => isEnvFile(name) && !isTemplate(name));
}

function discardsEverything(command: GitCommand): boolean {
  const { subcommand, operands, has, cwd } = command;
  switch (subcommand) {
    case 'reset':
      return has('--hard');
    case 'checkout':
      return checkoutDiscards(command);
    case 'switch':
      return has('-f', '--force', '--discard-changes');
    case 'restore': {
      const onlyUnstages = has('-S', '--staged') && !has('-W', '--worktree');
      return !onlyUnstages && !has('-p', '--patch', '--ours', '--theirs') && coversEverything(operands, cwd);
    }
    case 'clean':
      return cleanDiscards(command);
    case 'rm':
      return has('-f', '--force') && !has('--cached', '-n', '--dry-run') && coversEverything(operands, cwd);
    case 'stash':
      return operands[0] === 'clear';
    case 'read-tree':
      return has('--reset') && has('-u');
    case 'checkout-index':
      return has('-f', '--force') && has('-a', '--all') && !has('--prefix');
    default:
      return false;
  }
}

export function judgeDiscard(command: GitCommand): Denial[] {
  if (!discardsEverything(command)) return [];
  const instead =
    command.subcommand === 'stash'
      ? 'Drop the one entry that you mean with `git stash drop`.'
      : 'Set the work aside with `git stash -u`, or name the files that you mean.';
  return [{ rule: 'discard-work', effect: `discard uncommitted work wholesale (git ${command.subcommand})`, instead }];
}
