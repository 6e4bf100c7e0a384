// What to change so that a layout fits its budget.
import type { Budget, MemoryFolder } from './budget.ts';
import { sizeOf, type Visit } from './visit.ts';

interface Advice {
  /** Files whose text should leave the count, largest first. */
  files: Visit[];
  /** Folders that should stop counting, smallest first. */
  folders: MemoryFolder[];
}

export function largestFiles({ directories }: Budget): Visit[] {
  return directories.flatMap(({ counted }) => counted).sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** The fewest files that bring the bytes within the limit, and the folders that are least work to merge away. */
export function adviceFor(budget: Budget): Advice {
  const { limits, directories } = budget;
  const files: Visit[] = [];
  let excess = budget.bytes - limits.maxBytes;
  for (const file of largestFiles(budget)) {
    if (excess <= 0) break;
    files.push(file);
    excess -= sizeOf(file);
  }
  const surplus = Math.max(0, directories.length - limits.maxDirs);
  return { files, folders: directories.toSorted((a, b) => a.bytes - b.bytes).slice(0, surplus) };
}
