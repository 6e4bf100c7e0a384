import { basename, dirname, resolve } from 'node:path';
import { ancestry, childPath } from '../paths.ts';
import { fileText } from './files.ts';
import { followLinks, readText, statOf } from './real.ts';
import { type FileView, lookUp } from './view.ts';

export interface Repository {
  root: string;
  /** Differs from `root` in a linked worktree. */
  mainRoot: string;
}

const MAX_POINTER_BYTES = 4096;

export function hasRepository(disk: FileView, folder: string): boolean {
  return !!isWorkTree(folder, (path) => lookUp(disk, path).kind === 'file');
}

/** The nearest repository at or above a real folder. `isRoot` is for a client that has its own rule for a root. */
export function findRepository(disk: FileView, folder: string, isRoot = hasRepository): Repository | undefined {
  const root = ancestry(folder).find((path) => isRoot(disk, path));
  if (root === undefined) return undefined;
  const read = (path: string): string | undefined => fileText(disk, path, MAX_POINTER_BYTES);
  const gitDir = gitDirOf(root, read);
  const common = read(childPath(gitDir, 'commondir'))?.trim();
  const commonDir = common && lookUp(disk, resolve(gitDir, common)).real;
  return { root, mainRoot: commonDir && basename(commonDir) === '.git' ? dirname(commonDir) : root };
}

/** To git, a `.git` without a HEAD is an ordinary folder. A worktree or a submodule has a file in its place. */
function isWorkTree(folder: string, isFile: (path: string) => boolean | undefined): boolean | undefined {
  return isFile(childPath(folder, '.git/HEAD')) || isFile(childPath(folder, '.git'));
}

/** Where git keeps the data of the work tree at `root`. */
export function gitDirOf(root: string, read: (path: string) => string | undefined): string {
  return resolve(root, /^gitdir: *(.+)/.exec(read(childPath(root, '.git')) ?? '')?.[1]?.trim() ?? '.git');
}

/** The top folder of the work tree that holds a path of the real disk. */
export function workTreeOf(folder: string): string | undefined {
  return ancestry(followLinks(folder)).find((above) => isWorkTree(above, (path) => statOf(path)?.isFile()));
}

/** The paths that a work tree declares as submodules, from its top. */
export function submodulesOf(top: string): string[] {
  const lines = (readText(`${top}/.gitmodules`) ?? '').matchAll(/^[ \t]*path[ \t]*=[ \t]*(.*\S)/gm);
  return [...lines].map(([, name = '']) => name);
}
