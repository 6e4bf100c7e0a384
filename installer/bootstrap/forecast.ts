// Predicts the nested-memory budget after the plan is applied, without a second walk of the project.
import { join, relative } from 'node:path';
import { MEMORY_NAMES } from '../clients/claude/memory.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { sizeOf } from '../memory/visit.ts';
import { isInside } from '../paths.ts';
import { importedBy, type Planner } from './planner.ts';

/** A folder whose files the plan changes. */
export interface ChangedFolder {
  folder: string;
  /** The files, as they are on disk now, whose text Claude Code will get there. */
  sources: readonly string[];
}

export function forecast(planner: Planner, changed: readonly ChangedFolder[]): BudgetUse {
  const { draft, project } = planner;
  const { limits, work, directories } = project.budget;
  const folders = new Set(directories.map(({ path }) => path));
  const sizes = new Map(
    directories.flatMap(({ counted }) => counted.map((visit) => [visit.entry.real, sizeOf(visit)])),
  );

  for (const { folder, sources } of changed) {
    const isWalked = folder !== project.root && !/(?:^|\/)\./.test(relative(project.root, folder));
    if (!isWalked) continue;
    for (const path of MEMORY_NAMES.map((name) => join(folder, name))) {
      sizes.delete(path);
      const [real, content] = [draft.resolve(path), planner.draft.content(path)];
      if (!content || !isInside(project.root, real)) continue;
      folders.add(folder);
      sizes.set(real, content.length);
    }
    for (const visit of sources.flatMap((path) => importedBy(planner, path))) {
      const isCounted = visit.outcome === 'loads' && draft.stat(visit.entry.real ?? visit.path).kind === 'file';
      if (isCounted && !sizes.has(visit.entry.real)) sizes.set(visit.entry.real, sizeOf(visit));
    }
  }
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const fits = folders.size <= limits.maxDirs && bytes <= limits.maxBytes;
  return { limits, work, directories: [...folders].map((path) => ({ path })), bytes, fits };
}
