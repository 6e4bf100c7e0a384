import { join } from 'node:path';
import { AGENTS_NAMES, MEMORY_NAMES } from '../clients/claude/memory.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { budgetFindings } from '../memory/findings/budget.ts';
import { withoutIgnored } from '../options/project.ts';
import { isSkipped } from '../own-code/folders.ts';
import { planCopyRecord } from './copy-record.ts';
import { decide, type Union } from './decide.ts';
import { describeProject } from './describe.ts';
import { forecast, type Reworked } from './forecast.ts';
import { planGitignore } from './gitignore.ts';
import { offersWithin } from './packages.ts';
import { isSameText, type Pair, pairIn, type Source } from './pair.ts';
import type { Project } from './project.ts';
import { outOfCodexReach } from './reach.ts';
import { planSettings } from './settings.ts';
import { instructionsLabel, type Site } from './site.ts';
import { mendTextLink } from './text-link.ts';
import { introduce, isBlank, leaveAlone, unify } from './unify.ts';

export interface Choices {
  copy: boolean;
  templates: readonly string[];
  /** Folders whose merge, or whose offer of a file, was turned down. */
  declined: ReadonlySet<string>;
}

/** Two files of one folder that each have text of their own. */
export interface Difference {
  folder: string;
  keeper: Source;
  other: Source;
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

function mendedPairIn(site: Site, folder: string): Pair {
  const label = instructionsLabel('a link that was checked out as text');
  for (const path of [...MEMORY_NAMES, ...AGENTS_NAMES].map((name) => join(folder, name))) {
    if (site.draft.locate(path) === path) mendTextLink(site.draft, path, site.project.top, label);
  }
  return pairIn(site, folder);
}

/** Reads the disk afresh and writes nothing, so it may be called again once the user has answered. */
export function planBootstrap(project: Project, { copy, templates, declined }: Choices): Proposal {
  const { start, root, config } = project;
  const draft = openDraft(start.context.umask);
  const site: Site = { project, draft, templates, copy, findings: [...project.skippedManifests] };
  const pairs: Pair[] = [];
  const differences: Difference[] = [];
  const reworked: Reworked[] = [];

  const setUp = (folder: string, firstText?: () => string): void => {
    const pair = mendedPairIn(site, folder);
    pairs.push(pair);
    if (firstText && isBlank(site, pair) && !introduce(site, pair, firstText())) return;
    const decision = decide(site, pair);
    if (decision && 'why' in decision) return leaveAlone(site, pair, decision);
    if (decision && declined.has(folder)) return;
    if (decision) {
      differences.push(...differencesIn(folder, decision));
      unify(site, pair, decision);
    }
    reworked.push({ folder, sources: decision ? [pair.claude, pair.agents] : [pair.claude] });
    site.findings.push(...outOfCodexReach(site, pairIn(site, folder)));
  };

  setUp(root, () => describeProject(project.survey, templates));
  for (const folder of project.folders) if (folder !== root && !isSkipped(config, folder)) setUp(folder);
  const offers = offersWithin(site, forecast(site, reworked)).filter(({ folder }) => !declined.has(folder));
  for (const { folder, text } of offers) setUp(folder, () => text);
  planSettings(site);
  planGitignore(site);
  planCopyRecord(site, pairs);

  const unfinished = budgetFindings(start, project.budget).filter(({ code }) => code === 'memory-work-limit');
  const findings = withoutIgnored(config, [...site.findings, ...unfinished]);
  return {
    plan: { command: 'bootstrap', changes: draft.changes(), findings },
    differences,
    offered: offers.map(({ folder }) => folder),
    budget: forecast(site, reworked),
  };
}
