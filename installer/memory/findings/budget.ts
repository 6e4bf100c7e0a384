import type { Finding } from '../../finding.ts';
import { grouped, plural } from '../../formats/printable.ts';
import type { Budget } from '../budget.ts';
import { finding } from '../codes.ts';
import type { Start } from '../start.ts';
import { WORK_LIMITS, type WorkKind } from '../work.ts';

const WORK_UNITS: Record<WorkKind, string> = {
  lookups: 'lookups',
  components: 'path components',
  bytes: 'bytes read',
  matching: 'ms of matching patterns',
};

function escapeFinding({ path, escape }: { path: string; escape?: string }): Finding[] {
  if (!escape) return [];
  const message = `It leads out of the workspace, so \`dotrig run\` leaves out the folder ${path}.`;
  return [
    finding('memory-link-outside', { path: escape }, message, 'To have it added, keep the file in the workspace.'),
  ];
}

function overBudget({ folder }: Start, { directories, bytes, limits }: Budget): Finding {
  return finding(
    'memory-over-budget',
    { path: folder },
    `Nested memory is ${plural(directories.length, 'folder')} and ${plural(bytes, 'byte')}; dotrig's budget is ` +
      `${grouped(limits.maxDirs)} and ${grouped(limits.maxBytes)}. \`dotrig run\` loads none of it up front.`,
    'Scope or merge what `dotrig memory` names, or raise the limits in .dotrig.toml.',
  );
}

function workLimit({ folder }: Start, kind: WorkKind): Finding {
  const message = `The check stopped at ${grouped(WORK_LIMITS[kind])} ${WORK_UNITS[kind]}. What it had not reached is left out.`;
  const fix = kind === 'matching' ? 'Use fewer wildcards in paths and claudeMdExcludes.' : 'Start in a smaller folder.';
  return finding('memory-work-limit', { path: folder }, message, fix);
}

function unclassified(path: string): Finding {
  const message =
    'Its frontmatter does not close within 4 MiB, so it is neither scoped nor unscoped, and is not counted.';
  return finding('rule-unclassified', { path, line: 1 }, message, 'End the frontmatter with a line of ---.');
}

function unreadable(path: string): Finding {
  const message = 'The folder cannot be listed, so any memory in it is not counted.';
  return finding('memory-folder-unreadable', { path }, message, 'If it holds instructions, check its owner and mode.');
}

export function budgetFindings(start: Start, budget: Budget): Finding[] {
  return [
    ...(budget.work.reached ? [workLimit(start, budget.work.reached)] : []),
    ...(budget.fits ? [] : [overBudget(start, budget)]),
    ...[...budget.roots, ...budget.folders].flatMap(escapeFinding),
    ...budget.folders.flatMap((folder) => folder.unclassified.map(unclassified)),
    ...budget.unreadable.map(unreadable),
  ];
}
