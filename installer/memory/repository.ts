import { basename, dirname, resolve } from 'node:path';
import { ancestry, childPath } from '../paths.ts';
import { type Disk, lookUp, readText } from './disk.ts';

export interface Repository {
  root: string;
  /** Differs from `root` in a linked worktree. */
  mainRoot: string;
}

const MAX_POINTER_BYTES = 4096;

/** The nearest of `folder` and its ancestors that holds one of the markers. */
export function findRoot(disk: Disk, folder: string, markers: readonly string[]): string | undefined {
  return ancestry(folder).find((path) => markers.some((name) => lookUp(disk, resolve(path, name)).real !== undefined));
}

function findMainRoot(disk: Disk, root: string): string | undefined {
  const pointer = /^gitdir: *(.+)/.exec(readText(disk, childPath(root, '.git'), MAX_POINTER_BYTES) ?? '')?.[1];
  if (!pointer) return undefined;
  const gitDir = resolve(root, pointer.trim());
  const common = readText(disk, childPath(gitDir, 'commondir'), MAX_POINTER_BYTES)?.trim();
  const commonDir = common && lookUp(disk, resolve(gitDir, common)).real;
  return commonDir && basename(commonDir) === '.git' ? dirname(commonDir) : undefined;
}

export function findRepository(disk: Disk, folder: string): Repository | undefined {
  const root = findRoot(disk, folder, ['.git']);
  return root === undefined ? undefined : { root, mainRoot: findMainRoot(disk, root) ?? root };
}
