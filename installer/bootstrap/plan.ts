import { join } from 'node:path';
import { AGENTS_NAMES, MEMORY_NAMES } from '../clients/claude/memory.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { budgetFindings } from '../memory/findings/budget.ts';
import { withoutIgnored } from '../options/project.ts';
import { isSkipped } from '../source-folders/folders.ts';
import { codexGaps } from './codex-gaps.ts';
import { planCopyRecord } from './copy-record.ts';
import { decide, type Union } from './decide.ts';
import { describeProject } from './describe.ts';
import { forecast, type Reworked } from './forecast.ts';
import { planGitignore } from './gitignore.ts';
import { offersWithin } from './packages.ts';
import { isSameText, type Pair, pairIn, type TextFile } from './pair.ts';
import { instructionsLabel, type Planner } from './planner.ts';
import type { Project } from './project.ts';
import { planSettings } from './settings.ts';
import { restoreTextLink } from './text-link.ts';
import { introduce, isBlank, leaveAlone, unify } from './unify.ts';

export interface BootstrapChoices {
  copy: boolean;
  templates: readonly string[];
  /** Folders whose merge, or whose offer of a file, was turned down. */
  declined: ReadonlySet<string>;
}

/** Two files of one folder that each have text of their own. */
export interface Difference {
  folder: string;
  keeper: TextFile;
  other: TextFile;
}

export interface Proposal {
  plan: Plan;
  differences: Difference[];
  /** The packages that gain a file. */
  offered: string[];
  budget: BudgetUse;
}

function differencesIn(folder: string, { merged }: Union): Difference[] {
  const [keeper, ...others] = merged?.filter(({ content }) => content.toString().trim() !== '') ?? [];
  if (!keeper) return [];
  return others
    .filter(({ content }) => !isSameText(content, keeper.content))
    .map((other) => ({ folder, keeper, other }));
}

function restoredPairIn(planner: Planner, folder: string): Pair {
  const label = instructionsLabel('a link that was checked out as text');
  for (const path of [...MEMORY_NAMES, ...AGENTS_NAMES].map((name) => join(folder, name))) {
    if (planner.draft.locate(path) === path) restoreTextLink(planner.draft, path, planner.project.top, label);
  }
  return pairIn(planner, folder);
}

/** Reads the disk afresh and writes nothing, so it may be called again once the user has answered. */
export function planBootstrap(project: Project, { copy, templates, declined }: BootstrapChoices): Proposal {
  const { start, root, config } = project;
  const draft = openDraft(start.context.umask);
  const planner: Planner = { project, draft, templates, copy, findings: [...project.surveyFindings] };
  const pairs: Pair[] = [];
  const differences: Difference[] = [];
  const reworked: Reworked[] = [];

  const setUp = (folder: string, firstText?: () => string): void => {
    const pair = restoredPairIn(planner, folder);
    pairs.push(pair);
    if (firstText && isBlank(planner, pair) && !introduce(planner, pair, firstText())) return;
    const decision = decide(planner, pair);
    if (decision && 'why' in decision) return leaveAlone(planner, pair, decision);
    if (decision && declined.has(folder)) return;
    if (decision) {
      differences.push(...differencesIn(folder, decision));
      unify(planner, pair, decision);
    }
    reworked.push({ folder, sources: decision ? [pair.claude, pair.agents] : [pair.claude] });
    planner.findings.push(...codexGaps(planner, pairIn(planner, folder)));
  };

  setUp(root, () => describeProject(project.survey, templates));
  for (const folder of project.folders) if (folder !== root && !isSkipped(config, folder)) setUp(folder);
  const offers = offersWithin(planner, forecast(planner, reworked)).filter(({ folder }) => !declined.has(folder));
  for (const { folder, text } of offers) setUp(folder, () => text);
  planSettings(planner);
  planGitignore(planner);
  planCopyRecord(planner, pairs);

  const unfinished = budgetFindings(start, project.budget).filter(({ code }) => code === 'memory-work-limit');
  const findings = withoutIgnored(config, [...planner.findings, ...unfinished]);
  const plan = { command: 'bootstrap', changes: draft.changes(), findings };
  return { plan, differences, offered: offers.map(({ folder }) => folder), budget: forecast(planner, reworked) };
}
