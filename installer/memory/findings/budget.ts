import type { Start } from '../../clients/start.ts';
import { WORK_LIMITS, type WorkKind } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped, plural } from '../../formats/printable.ts';
import { farOverAdvice } from '../advice.ts';
import type { Budget } from '../budget.ts';

const SMALLER = 'Start in a smaller folder.';

const WORK_WORDS: Record<WorkKind, { unit: string; fix: string }> = {
  lookups: { unit: 'lookups', fix: SMALLER },
  components: { unit: 'path components', fix: SMALLER },
  bytes: { unit: 'bytes read', fix: SMALLER },
  matching: { unit: 'ms of matching patterns', fix: 'Use fewer wildcards in paths and claudeMdExcludes.' },
  parsing: { unit: 'ms of parsing', fix: 'Put generated text in code fences, or start in a smaller folder.' },
};

function escapeFinding({ path, escape }: { path: string; escape?: string }): Finding[] {
  if (!escape) return [];
  const message = `It leads out of the workspace, so \`dotrig run\` leaves out the folder ${path}.`;
  return [
    finding('memory-link-outside', { path: escape }, message, 'To have it added, keep the file in the workspace.'),
  ];
}

function overBudget({ folder }: Start, budget: Budget): Finding {
  const { directories, bytes, limits } = budget;
  const message =
    `Nested memory is ${plural(directories.length, 'folder')} and ${plural(bytes, 'byte')}; dotrig's budget is ` +
    `${grouped(limits.maxDirs)} and ${grouped(limits.maxBytes)}. \`dotrig run\` loads none of it up front. The client has no such limit.`;
  const fix =
    farOverAdvice(budget) ?? 'Scope or merge what `dotrig memory` names, or raise the limits in .dotrig.toml.';
  return finding('memory-over-budget', { path: folder }, message, fix);
}

export function workLimitFinding({ folder }: Start, kind: WorkKind): Finding {
  const { unit, fix } = WORK_WORDS[kind];
  const message = `The check stopped at ${grouped(WORK_LIMITS[kind])} ${unit}. What it had not reached is left out.`;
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
    ...(budget.work.reached ? [workLimitFinding(start, budget.work.reached)] : []),
    ...(budget.fits ? [] : [overBudget(start, budget)]),
    ...[...budget.roots, ...budget.folders].flatMap(escapeFinding),
    ...budget.folders.flatMap((folder) => folder.unclassified.map(unclassified)),
    ...budget.unreadable.map(unreadable),
  ];
}
