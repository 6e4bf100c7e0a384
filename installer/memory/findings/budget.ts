import type { Start } from '../../clients/start.ts';
import { WORK_LIMITS, type WorkKind } from '../../disk/work.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped, plural } from '../../formats/printable.ts';
import type { Budget } from '../budget.ts';
import { farOverAdvice } from '../budget-advice.ts';

const SMALLER = 'Start in a smaller folder.';

const WORK_WORDS: Record<WorkKind, { unit: string; fix: string }> = {
  lookups: { unit: 'lookups', fix: SMALLER },
  components: { unit: 'path components', fix: SMALLER },
  bytes: { unit: 'bytes read', fix: SMALLER },
  matching: {
    unit: 'ms of matching patterns',
    fix: 'Use fewer wildcards in the `paths` of rules and in `claudeMdExcludes`.',
  },
  parsing: { unit: 'ms of parsing', fix: 'Put generated text in code fences, or start in a smaller folder.' },
};

function escapeFinding({ path, escape }: { path: string; escape?: string }): Finding[] {
  if (!escape) return [];
  const message = `It leads out of the workspace, so \`dotrig run\` leaves out the folder ${path}.`;
  return [
    finding(
      'memory-link-outside',
      { path: escape },
      message,
      'To have the folder added, move the file into the workspace.',
    ),
  ];
}

function overBudget({ folder }: Start, budget: Budget): Finding {
  const { directories, bytes, limits } = budget;
  const message =
    `Nested memory is ${plural(directories.length, 'folder')} and ${plural(bytes, 'byte')}; dotrig's budget is ` +
    `${plural(limits.maxDirs, 'folder')} and ${plural(limits.maxBytes, 'byte')}. \`dotrig run\` loads none of it up front. ` +
    'Claude Code has no such limit.';
  const fix =
    farOverAdvice(budget) ??
    'Run `dotrig memory` to see which files to shorten or merge, or raise the limits in .dotrig.toml.';
  return finding('memory-over-budget', { path: folder }, message, fix);
}

export function workLimitFinding({ folder }: Start, kind: WorkKind): Finding {
  const { unit, fix } = WORK_WORDS[kind];
  const message = `The check stopped at ${grouped(WORK_LIMITS[kind])} ${unit}. The remaining files were not checked.`;
  return finding('memory-work-limit', { path: folder }, message, fix);
}

function unclassified(path: string): Finding {
  const message =
    'Its frontmatter does not close within 4 MiB, so dotrig cannot tell when the rule loads, and does not count it.';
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
