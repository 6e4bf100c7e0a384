// Codex has one byte limit for all instruction files from the root down, so a file that grows can cut one below it.
import { join } from 'node:path';
import { CODEX_MEMORY_NAMES } from '../clients/codex/memory.ts';
import { isInside } from '../paths.ts';
import { foldersAbove, type Planner } from './planner.ts';

function chosenIn(planner: Planner, folder: string): string | undefined {
  return CODEX_MEMORY_NAMES.map((name) => join(folder, name)).find((path) => planner.draft.content(path));
}

function sizeIn(planner: Planner, folder: string): number {
  const chosen = chosenIn(planner, folder);
  return chosen === undefined ? 0 : (planner.draft.content(chosen)?.length ?? 0);
}

/** The bytes that Codex has left for a folder's file. A negative number means that files above it are cut too. */
export function bytesLeftIn(planner: Planner, folder: string): number {
  return foldersAbove(planner, folder).reduce((left, path) => left - sizeIn(planner, path), planner.project.codexLimit);
}

/** The file that Codex would cut, or cut further, if this folder's AGENTS.md grew to `size` bytes. */
export function cutByGrowing(planner: Planner, folder: string, size: number): string | undefined {
  const growth = size - sizeIn(planner, folder);
  const isOverridden = chosenIn(planner, folder)?.endsWith('.override.md');
  if (growth <= 0 || isOverridden) return undefined;
  if (size > bytesLeftIn(planner, folder)) return join(folder, 'AGENTS.md');
  const cutFolder = planner.project.folders.find((below) => {
    if (!isInside(folder, below)) return false;
    const [bytes, room] = [sizeIn(planner, below), bytesLeftIn(planner, below)];
    return bytes > 0 && room > 0 && bytes + growth > room;
  });
  return cutFolder && chosenIn(planner, cutFolder);
}
