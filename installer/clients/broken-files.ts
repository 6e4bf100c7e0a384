// Finds the broken file or folder that keeps a client from loading its plugins.

import { readFolder } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { ancestry, isInside } from '../paths.ts';
import type { BrokenFile, ConfigFile, KeyProblem } from './model.ts';

/** A file is broken if it cannot be read or parsed, or else by the first of its `problems`. */
export function brokenFile(file: ConfigFile | undefined, problems: readonly KeyProblem[] = []): BrokenFile | undefined {
  if (!file) return undefined;
  const { path, unreadable } = file;
  if (unreadable) return { path, problem: unreadable.why === 'syntax' ? { why: 'malformed' } : unreadable };
  const [first] = problems;
  return first && { path, problem: { why: 'bad-key', file, fault: { ...first, loses: 'file' } } };
}

/** The outermost folder between `top` and `folder` that exists and cannot be listed. */
export function brokenFolderAbove(disk: FileView, top: string, folder: string): BrokenFile | undefined {
  const folders = ancestry(folder).filter((path) => isInside(top, path));
  return folders.flatMap((one) => readFolder(disk, one).problems.filter(({ path }) => path === one)).at(-1);
}
