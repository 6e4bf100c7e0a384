// The git commands that throw uncommitted work away, and which files each one affects.
import { relative } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { matchesPattern } from '../patterns.ts';
import { isKnown, locate, SELECTED, withoutWildcards } from '../shell/marks.ts';
import type { WorkTest } from './command-line-state.ts';
import type { GitCommand } from './git-command.ts';
import type { Work } from './work.ts';

export interface Discard {
  /** Without any, the whole work tree. */
  pathspecs: string[];
  takes: WorkTest;
  withIgnored?: boolean;
}

const isTracked: WorkTest = ({ kind }) => kind === 'edited';
const isUnstaged: WorkTest = ({ kind, code }) => kind === 'edited' && code?.[1] !== ' ';
const ALL_TRACKED: Discard = { pathspecs: [], takes: isTracked };

function namedPaths({ has, values, stdin }: GitCommand, pathspecs: string[]): string[] {
  return has('--pathspec-from-file') && values('--pathspec-from-file')[0] === '-'
    ? stdin.split('\n').filter(Boolean)
    : pathspecs;
}

function checkout(command: GitCommand): Discard | undefined {
  const { operands, beforeDashes, has, cwd } = command;
  if (has('-p', '--patch', '--ours', '--theirs')) return undefined;
  const [first = ''] = operands;
  const startsWithPath = /^:|[*?]/.test(first) || first.includes(SELECTED) || statOf(locate(cwd, first)) !== undefined;
  const start = beforeDashes ?? (startsWithPath && !has('-b', '-B') ? 0 : 1);
  const pathspecs = namedPaths(command, has('-b', '-B') ? [] : operands.slice(start));
  if (pathspecs.length > 0) return { pathspecs, takes: start > 0 ? isTracked : isUnstaged };
  return has('-f', '--force') ? ALL_TRACKED : undefined;
}

function restore(command: GitCommand): Discard | undefined {
  const { operands, has } = command;
  const unstages = has('-S', '--staged');
  if ((unstages && !has('-W', '--worktree')) || has('-p', '--patch', '--ours', '--theirs')) return undefined;
  const pathspecs = namedPaths(command, operands);
  return pathspecs.length > 0 ? { pathspecs, takes: unstages ? isTracked : isUnstaged } : undefined;
}

function clean({ operands, has, values, settings }: GitCommand): Discard | undefined {
  const forced = has('-f', '--force') || settings.some((setting) => /^clean\.requireForce=/i.test(setting));
  if (!forced || has('-n', '--dry-run', '-i', '--interactive')) return undefined;
  const patterns = values('-e', '--exclude').map((pattern) => withoutWildcards(pattern).replace(/^!?\/?|\/$/g, ''));
  const isExcluded = ({ path, top = '/' }: Work): boolean =>
    patterns.some((one) => [`*/${one}`, `*/${one}/*`].some((glob) => matchesPattern(glob, `/${relative(top, path)}`)));
  const takes: WorkTest = (work) => {
    // Under -X, a pattern is one more thing to remove, unless it is negated.
    if (has('-X'))
      return (
        work.kind === 'ignored' && !(isExcluded(work) && values('-e', '--exclude').some((one) => one.startsWith('!')))
      );
    return work.kind !== 'edited' && !isExcluded(work);
  };
  return { pathspecs: operands.length > 0 ? operands : ['.'], takes, withIgnored: has('-x', '-X') };
}

export function discardOf(command: GitCommand): Discard | undefined {
  const { subcommand, operands, has } = command;
  const isForced = has('-f', '--force');
  switch (subcommand) {
    case 'reset':
      return has('--hard') ? ALL_TRACKED : undefined;
    case 'checkout':
      return checkout(command);
    case 'switch':
      return isForced || has('--discard-changes') ? ALL_TRACKED : undefined;
    case 'restore':
      return restore(command);
    case 'clean':
      return clean(command);
    case 'rm':
      // Unless forced, it refuses a file that has changes.
      return isForced && !has('--cached', '-n', '--dry-run') && operands.length > 0
        ? { pathspecs: operands, takes: isTracked }
        : undefined;
    case 'apply':
      // As in `git diff | git apply -R`, where the patch is gone afterwards.
      return has('-R', '--reverse') && !has('--check', '--cached') && command.stdin.includes(SELECTED)
        ? { pathspecs: command.stdin.trim().split('\n'), takes: isUnstaged }
        : undefined;
    case 'read-tree':
      return has('--reset') && has('-u') ? ALL_TRACKED : undefined;
    case 'checkout-index':
      return isForced && !has('--prefix') && (has('-a', '--all') || operands.length > 0)
        ? { pathspecs: operands, takes: isUnstaged }
        : undefined;
    default:
      return undefined;
  }
}

/** Judged by the pathspecs alone, for a command whose folder is unknown. */
export function coversWholeFolder({ pathspecs }: Discard): boolean {
  return (
    pathspecs.length === 0 || pathspecs.some((word) => isKnown(word) && /^(\.\/?|:\/|\*)$/.test(withoutWildcards(word)))
  );
}
