import type { Environment } from '../context.ts';
import { type GitSettings, readGit } from './git.ts';

export interface StatusEntry {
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
 * Each changed, untracked or ignored path of a work tree, or of one path in it. It does not look into submodules, as git
 * would run their filters. Throws a `GitFailure`.
 */
export function readStatus(env: Environment, top: string, settings: GitSettings, only = ''): StatusEntry[] {
  const options = ['--no-renames', '--ignore-submodules=dirty', '--untracked-files=all', '--ignored=matching'];
  const args = ['--literal-pathspecs', 'status', '--porcelain', '-z', ...options, '--', ...(only ? [only] : [])];
  const lines = readGit(env, top, args, settings).split('\0').filter(Boolean);
  return lines.map((line) => ({ code: line.slice(0, 2), name: line.slice(3) }));
}
