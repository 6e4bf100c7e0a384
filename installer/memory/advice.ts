// What to change so that a layout fits its budget.
import { grouped } from '../formats/printable.ts';
import type { Budget, MemoryFolder } from './budget.ts';
import { sizeOf, type Visit } from './visit.ts';

interface Advice {
  /** Files whose text should leave the count, largest first. */
  files: Visit[];
  /** Folders that should stop counting, smallest first. */
  folders: MemoryFolder[];
}

/** From here on, no trimming of a few files brings a layout in. */
const FAR_OVER = 3;
const FEW_CHANGES = 3;

/** How many times its budget a layout is, if that is many. */
function timesOver({ bytes, directories, limits }: Budget): number | undefined {
  const times = Math.max(bytes / Math.max(limits.maxBytes, 1), directories.length / Math.max(limits.maxDirs, 1));
  return times >= FAR_OVER ? Math.round(times) : undefined;
}

/** What stands in place of advice for a layout that is far over. One huge file is still worth naming. */
export function farOverAdvice(budget: Budget): string | undefined {
  const times = timesOver(budget);
  const { files, folders } = adviceFor(budget);
  if (times === undefined || files.length + folders.length <= FEW_CHANGES) return undefined;
  return `At ${grouped(times)} times the budget, trimming will not help. Let Claude Code load each folder when it touches a file there, or start in a subfolder.`;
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
