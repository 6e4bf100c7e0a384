// Which of a client's own files is to blame for the plugins that it does not find.

import { readFolder } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { ancestry, isInside } from '../paths.ts';
import type { ConfigFile, Damage, KeyProblem } from './model.ts';

/** `problems` count only in a file that parses. */
export function damageIn(file: ConfigFile | undefined, problems: readonly KeyProblem[] = []): Damage | undefined {
  if (!file) return undefined;
  const { path, unreadable } = file;
  if (unreadable) return { path, problem: unreadable.why === 'syntax' ? { why: 'malformed' } : unreadable };
  const [first] = problems;
  return first && { path, problem: { why: 'bad-key', file, fault: { ...first, loses: 'file' } } };
}

/** The outermost folder from `top` down to `folder` that is there and cannot be listed. */
export function damageAbove(disk: FileView, top: string, folder: string): Damage | undefined {
  const folders = ancestry(folder).filter((path) => isInside(top, path));
  return folders.flatMap((one) => readFolder(disk, one).problems.filter(({ path }) => path === one)).at(-1);
}
