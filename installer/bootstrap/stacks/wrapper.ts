import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from './folder.ts';

/** How to start a build tool: through the project's wrapper script where it has one. */
export function wrapperOr(program: string, folder: Folder, wrapper: string): string {
  const stats = folder.files.includes(wrapper) && statSync(join(folder.path, wrapper), { throwIfNoEntry: false });
  if (!stats) return program;
  // A wrapper that was committed on Windows has no run bit.
  return stats.mode & 0o100 ? `./${wrapper}` : `sh ./${wrapper}`;
}
