// Which packages of a monorepo are offered a file of their own.

import { relative } from 'node:path';
import { finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { isSkipped } from '../source-folders/folders.ts';
import { holdsMaterial } from '../source-folders/shipped.ts';
import { cutsCodex, hidesAgents, unusable } from './blockers.ts';
import { roomIn } from './codex-room.ts';
import { describePackage, listedSubprojects, ownCommands } from './describe.ts';
import { pairIn } from './pair.ts';
import { exists, type Planner } from './planner.ts';
import type { Unit } from './survey.ts';

export interface PackageFile {
  folder: string;
  text: string;
}

function isOpen(planner: Planner, { folder }: Unit): boolean {
  const { config, root } = planner.project;
  const pair = pairIn(planner, folder.path);
  if (isSkipped(config, folder.path) || holdsMaterial(relative(root, folder.path))) return false;
  const paths = [pair.claude, pair.agents, ...pair.extras];
  const isTaken = paths.some((path) => exists(planner, path) || planner.project.ignored.has(path));
  return !isTaken && !unusable(planner, pair) && !hidesAgents(planner, pair);
}

/** Those with the most commands first, as they gain the most. */
function candidates(planner: Planner): Unit[] {
  const { survey } = planner.project;
  const listed = listedSubprojects(survey);
  const count = (unit: Unit): number => ownCommands(unit, survey).length;
  return [...survey.packages, ...survey.subprojects.filter((unit) => !listed.includes(unit))]
    .filter((unit) => count(unit) > 0 && isOpen(planner, unit))
    .sort((a, b) => count(b) - count(a));
}

/** As many as keep the whole layout within the budget, and within what Codex reads. */
export function offersWithin(planner: Planner, { limits, work, directories, bytes }: BudgetUse): PackageFile[] {
  const { root, survey } = planner.project;
  const units = candidates(planner);
  const offers: PackageFile[] = [];
  let bytesLeft = limits.maxBytes - bytes;
  for (const unit of units) {
    if (work.reached || directories.length + offers.length >= limits.maxDirs) break;
    const folder = unit.folder.path;
    const text = describePackage(unit, survey, planner.templates);
    const size = Buffer.byteLength(text);
    if (size > bytesLeft || size > roomIn(planner, folder) || cutsCodex(planner, pairIn(planner, folder), size))
      continue;
    bytesLeft -= size;
    offers.push({ folder, text });
  }
  if (offers.length < units.length) {
    const message = `There is no room for a file of their own in ${plural(units.length - offers.length, 'package')}.`;
    const fix = 'Nothing is needed. For more files, raise the limits under [memory] in .dotrig.toml.';
    planner.findings.push(finding('bootstrap-packages-left-out', { path: root }, message, fix));
  }
  return offers;
}
