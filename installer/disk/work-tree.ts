import { resolve } from 'node:path';
import { ancestry, childPath } from '../paths.ts';
import { followLinks, statOf } from './real.ts';

/** To git, a `.git` without a HEAD is an ordinary folder. A worktree or a submodule has a file in its place. */
export function isWorkTree(folder: string, isFile: (path: string) => boolean | undefined): boolean | undefined {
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
