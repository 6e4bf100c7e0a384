// What the guard learns from git. Each answer is read when first needed, and once.
import { relative } from 'node:path';
import { isInside } from '../paths.ts';
import { GitFailure, type GitSettings, readGit } from './git.ts';
import { filtersOff, readStatus, type StatusEntry } from './git-status.ts';
import type { HookContext } from './io.ts';

/** Asking about one path is faster in a large repository, but not for each of many. */
const NARROW_QUESTIONS = 2;

export interface GitCache {
  /** The entries at, below and above a path of a work tree. Throws a `GitFailure`, as `names` does. */
  status: (top: string, path: string) => StatusEntry[];
  /** The names that a git command prints with `-z`. */
  names: (top: string, args: string[]) => string[];
}

export function gitCache({ env }: HookContext): GitCache {
  const trees = new Map<string, { settings: GitSettings; answers: Map<string, StatusEntry[]> }>();
  let failure: GitFailure | undefined;

  /** A git that hangs is waited for only once. */
  function unlessFailed<Result>(ask: () => Result): Result {
    if (failure) throw failure;
    try {
      return ask();
    } catch (error) {
      if (error instanceof GitFailure) failure = error;
      throw error;
    }
  }

  function status(top: string, path: string): StatusEntry[] {
    const tree = trees.get(top) ?? { settings: filtersOff(env, top), answers: new Map<string, StatusEntry[]>() };
    trees.set(top, tree);
    const name = relative(top, path);
    const only = tree.answers.has(name) || tree.answers.size < NARROW_QUESTIONS ? name : '';
    const entries = tree.answers.get('') ?? tree.answers.get(only) ?? readStatus(env, top, tree.settings, only);
    if (!tree.answers.has('')) tree.answers.set(only, entries);
    if (name === '') return entries;
    return entries.filter((entry) => isInside(name, entry.name) || isInside(entry.name, name));
  }

  return {
    status: (top, path) => unlessFailed(() => status(top, path)),
    names: (top, args) => unlessFailed(() => readGit(env, top, args).split('\0').filter(Boolean)),
  };
}
