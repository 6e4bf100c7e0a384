import { join, resolve } from 'node:path';
import type { Environment } from '../context.ts';
import { followLinks, readText } from '../disk/real.ts';
import { gitDirOf, workTreeOf } from '../disk/repository.ts';
import { isInsideAnySpelling, isSamePath } from '../disk/spelling.ts';
import { ancestry } from '../paths.ts';
import { askGit } from './git.ts';
import type { HookContext } from './io.ts';

/** The work tree that holds a path. A home that is kept in git does not count: it is not one big project. */
export function repositoryOf(path: string, homes: string[]): string | undefined {
  const top = workTreeOf(path);
  return top !== undefined && homes.some((home) => isSamePath(home, top)) ? undefined : top;
}

/** The real paths of the folders that the session works on. Codex names no project, only the current folder. */
export function projectFolders({ env, home, cwd }: HookContext): string[] {
  const homes = [followLinks(home)];
  const start = followLinks(resolve(env.CLAUDE_PROJECT_DIR || cwd));
  const named = env.CLAUDE_PROJECT_DIR ? start : undefined;
  const folders = [repositoryOf(start, homes) ?? start, named, repositoryOf(cwd, homes)];
  return [...new Set(folders.filter((folder) => folder !== undefined))];
}

/** Where a `.dotrig.toml` counts: at the top of the project, and from there down to the current folder. */
export function configuredFolders(projects: string[], cwd: string): string[] {
  const onTheWay = ancestry(followLinks(cwd)).filter((folder) =>
    projects.some((top) => isInsideAnySpelling(top, folder)),
  );
  return [...new Set([...projects, ...onTheWay])];
}

/** The branch, or where HEAD is detached. It reads two files, so a repository's size does not count. */
export function currentBranch(env: Environment, folder: string): string | undefined {
  const top = workTreeOf(folder);
  if (!top) return undefined;
  const head = readText(join(gitDirOf(top, readText), 'HEAD'))?.trim() ?? '';
  // The reftable format keeps this placeholder in the file.
  if (head === 'ref: refs/heads/.invalid') return askGit(env, top, ['branch', '--show-current'])?.trim() || undefined;
  if (/^[0-9a-f]{40}/.test(head)) return `detached at ${head.slice(0, 7)}`;
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
}
