// Which paths git ignores.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Ignore } from 'ignore';
import { findProgram } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import { git } from '../git.ts';
import { ancestry, isInside } from '../paths.ts';

/** Picks the ignored ones out of absolute paths, which need not exist. */
export type IgnoreTest = (paths: readonly string[]) => Set<string>;

function readRules(folder: string): Ignore | undefined {
  const path = join(folder, '.gitignore');
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const ignore = require('ignore') as typeof import('ignore');
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(path, 'utf8'));
}

/** By the .gitignore files alone, which is what a teammate's checkout goes by. */
export function byIgnoreFiles(top: string): IgnoreTest {
  const rules = new Map<string, Ignore | undefined>();
  const isIgnored = (path: string): boolean => {
    const slash = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? '/' : '';
    for (const folder of ancestry(dirname(path)).filter((above) => isInside(top, above))) {
      if (!rules.has(folder)) rules.set(folder, readRules(folder));
      const verdict = rules.get(folder)?.test(relative(folder, path) + slash);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
  return (paths) => new Set(paths.filter(isIgnored));
}

/** As git sees it, with the user's own excludes, and counting nothing that is committed. */
export function byGit(context: Context, top: string): IgnoreTest {
  if (!findProgram(context.env, 'git')) return byIgnoreFiles(top);
  return (paths) => {
    if (paths.length === 0) return new Set();
    // The `./` keeps a leading colon from reading as pathspec magic.
    const input = paths.map((path) => `./${relative(top, path)}\0`).join('');
    const { ok, stdout, complaint } = git(context, top, ['check-ignore', '-z', '--stdin'], {}, input);
    if (complaint.startsWith('not a git repository')) return byIgnoreFiles(top)(paths);
    if (!ok && complaint !== '' && !complaint.startsWith('warning:')) {
      throw new Refusal(`git cannot tell what is ignored: ${complaint}`, 'Mend that, then run again.', { path: top });
    }
    return new Set(stdout.split('\0').flatMap((path) => (path === '' ? [] : join(top, path))));
  };
}
