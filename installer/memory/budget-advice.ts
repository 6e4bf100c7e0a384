// What to change so that nested memory fits its budget.
import { grouped } from '../formats/printable.ts';
import type { Budget, MemoryFolder } from './budget.ts';
import { sizeOf, type Visit } from './visit.ts';

interface Advice {
  /** Files whose text should leave the count, largest first. */
  files: Visit[];
  /** Folders that should stop counting, smallest first. */
  folders: MemoryFolder[];
}

/** At this multiple of the budget, trimming a few files no longer helps. */
const FAR_OVER = 3;
const FEW_CHANGES = 3;

/** The multiple of the budget that the memory takes, if that is at least `FAR_OVER`. */
function timesOver({ bytes, directories, limits }: Budget): number | undefined {
  const times = Math.max(bytes / Math.max(limits.maxBytes, 1), directories.length / Math.max(limits.maxDirs, 1));
  return times >= FAR_OVER ? Math.round(times) : undefined;
}

/**
 * One sentence that replaces the list of files when memory is far over budget, unless a few changes would be enough.
 */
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
