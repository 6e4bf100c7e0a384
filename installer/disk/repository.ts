import { basename, dirname, resolve } from 'node:path';
import { ancestry, childPath } from '../paths.ts';
import { fileText } from './files.ts';
import { type FileView, lookUp } from './view.ts';
import { gitDirOf, isWorkTree } from './work-tree.ts';

export interface Repository {
  root: string;
  /** Differs from `root` in a linked worktree. */
  mainRoot: string;
}

const MAX_POINTER_BYTES = 4096;

export function hasRepository(disk: FileView, folder: string): boolean {
  return !!isWorkTree(folder, (path) => lookUp(disk, path).kind === 'file');
}

/** The nearest repository at or above a real folder. A client may have its own idea of what `isRoot`. */
export function findRepository(disk: FileView, folder: string, isRoot = hasRepository): Repository | undefined {
  const root = ancestry(folder).find((path) => isRoot(disk, path));
  if (root === undefined) return undefined;
  const read = (path: string): string | undefined => fileText(disk, path, MAX_POINTER_BYTES);
  const gitDir = gitDirOf(root, read);
  const common = read(childPath(gitDir, 'commondir'))?.trim();
  const commonDir = common && lookUp(disk, resolve(gitDir, common)).real;
  return { root, mainRoot: commonDir && basename(commonDir) === '.git' ? dirname(commonDir) : root };
}
