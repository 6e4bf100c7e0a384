// Which packages of a monorepo are offered a file of their own.

import { relative } from 'node:path';
import { finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { isSkipped } from '../source-folders/folders.ts';
import { isExampleOrAsset } from '../source-folders/shipped.ts';
import { cutsCodex, hidesAgents, unusable } from './blockers.ts';
import { bytesLeftIn } from './codex-limit.ts';
import { describePackage, listedSubprojects, ownCommands } from './describe.ts';
import { pairIn } from './pair.ts';
import { exists, type Planner } from './planner.ts';
import type { Unit } from './scan.ts';

interface PackageFile {
  folder: string;
  text: string;
}

function canGetFile(planner: Planner, { folder }: Unit): boolean {
  const { config, root } = planner.project;
  const pair = pairIn(planner, folder.path);
  if (isSkipped(config, folder.path) || isExampleOrAsset(relative(root, folder.path))) return false;
  const paths = [pair.claude, pair.agents, ...pair.extras];
  const isTaken = paths.some((path) => exists(planner, path) || planner.project.ignored.has(path));
  return !isTaken && !unusable(planner, pair) && !hidesAgents(planner, pair);
}

/** Packages with the most commands come first, as they gain the most from a file. */
function candidates(planner: Planner): Unit[] {
  const { scan } = planner.project;
  const listed = listedSubprojects(scan);
  const count = (unit: Unit): number => ownCommands(unit, scan).length;
  return [...scan.packages, ...scan.subprojects.filter((unit) => !listed.includes(unit))]
    .filter((unit) => count(unit) > 0 && canGetFile(planner, unit))
    .sort((a, b) => count(b) - count(a));
}

/** Files for as many packages as fit the nested-memory budget and Codex's byte limit. */
export function packageFilesWithin(planner: Planner, { limits, work, directories, bytes }: BudgetUse): PackageFile[] {
  const { root, scan } = planner.project;
  const units = candidates(planner);
  const files: PackageFile[] = [];
  let bytesLeft = limits.maxBytes - bytes;
  for (const unit of units) {
    if (work.reached || directories.length + files.length >= limits.maxDirs) break;
    const folder = unit.folder.path;
    const text = describePackage(unit, scan, planner.templates);
    const size = Buffer.byteLength(text);
    if (size > bytesLeft || size > bytesLeftIn(planner, folder) || cutsCodex(planner, pairIn(planner, folder), size))
      continue;
    bytesLeft -= size;
    files.push({ folder, text });
  }
  if (files.length < units.length) {
    const message = `dotrig writes no CLAUDE.md for ${plural(units.length - files.length, 'package')}, to stay within the nested-memory budget and Codex's size limit.`;
    const fix = 'No action is needed. To get more files, raise the limits under [memory] in .dotrig.toml.';
    planner.findings.push(finding('bootstrap-packages-left-out', { path: root }, message, fix));
  }
  return files;
}
