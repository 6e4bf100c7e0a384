// Which of a client's own files is to blame for the plugins that it does not find.

import { readFolder } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { ancestry, isInside } from '../paths.ts';
import type { ConfigFile, Damage } from './model.ts';

/** `isWellFormed` is about a file that parses. */
export function damageIn(file: ConfigFile | undefined, isWellFormed = true): Damage | undefined {
  if (!file || (isWellFormed && !file.unreadable)) return undefined;
  const { path, unreadable } = file;
  return { path, problem: !unreadable || unreadable.why === 'syntax' ? { why: 'malformed' } : unreadable };
}

/** The outermost folder from `top` down to `folder` that is there and cannot be listed. */
export function damageAbove(disk: FileView, top: string, folder: string): Damage | undefined {
  const folders = ancestry(folder).filter((path) => isInside(top, path));
  return folders.flatMap((one) => readFolder(disk, one).problems.filter(({ path }) => path === one)).at(-1);
}
