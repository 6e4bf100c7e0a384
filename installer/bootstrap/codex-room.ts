// Codex spends one byte limit on a chain of files from the root down, so a file that grows can cut one below it.
import { dirname, join } from 'node:path';
import { CODEX_MEMORY_NAMES } from '../clients/codex/memory.ts';
import { ancestry, isInside } from '../paths.ts';
import type { Planner } from './planner.ts';

function chosenIn(planner: Planner, folder: string): string | undefined {
  return CODEX_MEMORY_NAMES.map((name) => join(folder, name)).find((path) => planner.draft.content(path));
}

function sizeIn(planner: Planner, folder: string): number {
  const chosen = chosenIn(planner, folder);
  return chosen === undefined ? 0 : (planner.draft.content(chosen)?.length ?? 0);
}

/** The bytes that are left for a folder's file. Below zero, files above it are cut too. */
export function roomIn(planner: Planner, folder: string): number {
  const above = ancestry(dirname(folder)).filter((path) => isInside(planner.project.top, path));
  return above.reduce((left, path) => left - sizeIn(planner, path), planner.project.codexLimit);
}

/** The file that Codex would cut, or cut further, were this folder's AGENTS.md to have `size` bytes. */
export function cutByGrowing(planner: Planner, folder: string, size: number): string | undefined {
  const growth = size - sizeIn(planner, folder);
  const isOverridden = chosenIn(planner, folder)?.endsWith('.override.md');
  if (growth <= 0 || isOverridden) return undefined;
  if (size > roomIn(planner, folder)) return join(folder, 'AGENTS.md');
  const loser = planner.project.folders.find((below) => {
    if (!isInside(folder, below)) return false;
    const [bytes, room] = [sizeIn(planner, below), roomIn(planner, below)];
    return bytes > 0 && room > 0 && bytes + growth > room;
  });
  return loser && chosenIn(planner, loser);
}
