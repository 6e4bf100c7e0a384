// Which packages of a monorepo are offered a file of their own.

import { finding } from '../findings/finding.ts';
import { plural } from '../formats/printable.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { isSkipped } from '../own-code/folders.ts';
import { roomIn } from './codex-room.ts';
import { describePackage, listedSubprojects, ownCommands } from './describe.ts';
import { cutsCodex, hidesAgents, unusable } from './harm.ts';
import { pairIn } from './pair.ts';
import { exists, type Site } from './site.ts';
import type { Unit } from './survey.ts';

export interface Offer {
  folder: string;
  text: string;
}

function isOpen(site: Site, { folder }: Unit): boolean {
  if (isSkipped(site.project.config, folder.path)) return false;
  const pair = pairIn(site, folder.path);
  const paths = [pair.claude, pair.agents, ...pair.extras];
  const isTaken = paths.some((path) => exists(site, path) || site.project.ignored.has(path));
  return !isTaken && !unusable(site, pair) && !hidesAgents(site, pair);
}

/** Those with the most commands first, as they gain the most. */
function candidates(site: Site): Unit[] {
  const { survey } = site.project;
  const listed = listedSubprojects(survey);
  const count = (unit: Unit): number => ownCommands(unit, survey).length;
  return [...survey.packages, ...survey.subprojects.filter((unit) => !listed.includes(unit))]
    .filter((unit) => count(unit) > 0 && isOpen(site, unit))
    .sort((a, b) => count(b) - count(a));
}

/** As many as keep the whole layout within the budget, and within what Codex reads. */
export function offersWithin(site: Site, { limits, work, directories, bytes }: BudgetUse): Offer[] {
  const { root, survey } = site.project;
  const units = candidates(site);
  const offers: Offer[] = [];
  let bytesLeft = limits.maxBytes - bytes;
  for (const unit of units) {
    if (work.reached || directories.length + offers.length >= limits.maxDirs) break;
    const folder = unit.folder.path;
    const text = describePackage(unit, survey, site.templates);
    const size = Buffer.byteLength(text);
    if (size > bytesLeft || size > roomIn(site, folder) || cutsCodex(site, pairIn(site, folder), size)) continue;
    bytesLeft -= size;
    offers.push({ folder, text });
  }
  if (offers.length < units.length) {
    const message = `There is no room for a file of their own in ${plural(units.length - offers.length, 'package')}.`;
    const fix = 'Nothing is needed. For more files, raise the limits under [memory] in .dotrig.toml.';
    site.findings.push(finding('bootstrap-packages-left-out', { path: root }, message, fix));
  }
  return offers;
}
