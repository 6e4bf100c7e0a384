// Which paths git ignores.
import { dirname, join, relative } from 'node:path';
import type { Ignore } from 'ignore';
import type { Context } from '../context.ts';
import { isFolder, readText } from '../disk/real.ts';
import { Refusal } from '../errors.ts';
import { findGit, git } from '../git.ts';
import { ancestry, isInside } from '../paths.ts';

/** Picks the ignored ones out of absolute paths, which need not exist. */
export type IgnoreTest = (paths: readonly string[]) => Set<string>;

function readRules(folder: string): Ignore | undefined {
  const text = readText(join(folder, '.gitignore'));
  if (text === undefined) return undefined;
  const ignore = require('ignore') as typeof import('ignore');
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
}

/** Uses only the .gitignore files, as a teammate's checkout would. */
export function byIgnoreFiles(top: string): IgnoreTest {
  const rules = new Map<string, Ignore | undefined>();
  const isIgnored = (path: string): boolean => {
    const slash = isFolder(path) ? '/' : '';
    for (const folder of ancestry(dirname(path)).filter((above) => isInside(top, above))) {
      if (!rules.has(folder)) rules.set(folder, readRules(folder));
      const verdict = rules.get(folder)?.test(relative(folder, path) + slash);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
  return (paths) => new Set(paths.filter(isIgnored));
}

/** Keeps a command line far below any system's limit. */
const PATHS_PER_CALL = 200;
/** One line of `git check-ignore --verbose`, for a path that a rule without `!` decides. */
const IGNORING_RULE = /^(?!::\t)(?:"(?:[^"\\]|\\.)*"|.*?):\d+:(?!!)/;

function askGit(context: Context, top: string, paths: readonly string[], flags: readonly string[] = []): string[] {
  if (paths.length === 0) return [];
  // The `./` keeps a leading colon from reading as pathspec magic.
  const names = paths.map((path) => `./${relative(top, path)}`);
  const { ok, stdout, complaint } = git(context, top, [
    'check-ignore',
    ...flags,
    '--verbose',
    '--non-matching',
    '--',
    ...names,
  ]);
  if (complaint.startsWith('not a git repository')) return [...byIgnoreFiles(top)(paths)];
  if (!ok && complaint !== '' && !complaint.startsWith('warning:')) {
    throw new Refusal(`git cannot tell what is ignored: ${complaint}`, 'Fix that, then run again.', { path: top });
  }
  // One line for each path, in order, which saves undoing git's quoting.
  const verdicts = stdout.split('\n');
  return paths.filter((_path, index) => IGNORING_RULE.test(verdicts[index] ?? ''));
}

/** Asks git, so the user's own excludes count too. A committed file is never ignored. */
export function byGit(context: Context, top: string): IgnoreTest {
  if (!findGit(context, top)) return byIgnoreFiles(top);
  return (paths) => {
    const ignored = new Set<string>();
    for (let start = 0; start < paths.length; start += PATHS_PER_CALL) {
      // Comparing each path with a large index is slow, and matters only for those that a rule matches.
      const matched = askGit(context, top, paths.slice(start, start + PATHS_PER_CALL), ['--no-index']);
      for (const path of askGit(context, top, matched)) ignored.add(path);
    }
    return ignored;
  };
}

/** For reports. Falls back on the .gitignore files where git refuses, as in another user's repository. */
export function reportingIgnoreTest(context: Context, top: string, isRepository: boolean): IgnoreTest {
  return (paths) => {
    try {
      return (isRepository ? byGit(context, top) : byIgnoreFiles(top))(paths);
    } catch (error) {
      if (error instanceof Refusal) return byIgnoreFiles(top)(paths);
      throw error;
    }
  };
}
