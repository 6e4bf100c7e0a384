// What a hook asks git about a work tree. Each `git status` runs when first needed, and only once.
import { relative } from 'node:path';
import type { Environment } from '../context.ts';
import { isInside } from '../paths.ts';
import { GitFailure, type GitSettings, readGit } from './git.ts';
import type { HookContext } from './io.ts';

interface StatusEntry {
  /** The two letters of `git status --short`. */
  code: string;
  /** From the top of the work tree. A repository within it, or a folder that is ignored whole, ends in a slash. */
  name: string;
}

/** `git status` passes a touched file through its filter, which is a program that the repository's config names. */
export function filtersOff(env: Environment, top: string): GitSettings {
  const names = readGit(env, top, ['config', '--list', '--name-only']).split('\n');
  return names.flatMap((name) => (name.startsWith('filter.') ? [[name, '']] : []));
}

/**
 * Each changed, untracked or ignored path of a work tree, or of one path in it. It does not look into submodules, as
 * git would run their filters. Throws a `GitFailure`.
 */
function readStatus(env: Environment, top: string, settings: GitSettings, only: string): StatusEntry[] {
  const options = ['--no-renames', '--ignore-submodules=dirty', '--untracked-files=all', '--ignored=matching'];
  const args = ['--literal-pathspecs', 'status', '--porcelain', '-z', ...options, '--', ...(only ? [only] : [])];
  const lines = readGit(env, top, args, settings).split('\0').filter(Boolean);
  return lines.map((line) => ({ code: line.slice(0, 2), name: line.slice(3) }));
}

/** In a large repository the status of one path is faster than the full status, but not for more paths than this. */
const MAX_PATH_QUERIES = 2;

export interface GitCache {
  /** The entries at, below and above a path of a work tree. Throws a `GitFailure`, as `names` does. */
  status: (top: string, path: string) => StatusEntry[];
  /** The names that a git command prints with `-z`. */
  names: (top: string, args: string[]) => string[];
}

export function gitCache({ env }: HookContext): GitCache {
  const trees = new Map<string, { settings: GitSettings; answers: Map<string, StatusEntry[]> }>();
  let failure: GitFailure | undefined;

  /** After one failure git is not started again, so a git that hangs costs only one timeout. */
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
    const only = tree.answers.has(name) || tree.answers.size < MAX_PATH_QUERIES ? name : '';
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
