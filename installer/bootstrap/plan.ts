import { join } from 'node:path';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import type { Finding } from '../findings/finding.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { budgetFindings } from '../memory/findings/budget.ts';
import { withoutIgnored } from '../options/project.ts';
import { reportingIgnoreTest } from '../source-folders/ignored.ts';
import { onlyOneIgnored } from './blockers.ts';
import { codexGaps } from './codex-gaps.ts';
import { decide, type JoinedFile, referringFileIn } from './decide.ts';
import { describeProject } from './describe.ts';
import { INSTRUCTION_FILES } from './evidence/evidence.ts';
import { sortFolders } from './folders.ts';
import { type ChangedFolder, forecast } from './forecast.ts';
import { planGitignore } from './gitignore.ts';
import { instructionDrift } from './instruction-drift.ts';
import { isBlank, joinFiles, keepReferringFile, leaveAlone, writeFirstInstructions } from './join.ts';
import { notes, withRepeatsCombined } from './notes.ts';
import { packageFilesWithin } from './packages.ts';
import { isLink, isSameText, type Pair, pairIn, type TextFile } from './pair.ts';
import { instructionsLabel, type Planner } from './planner.ts';
import type { Project } from './project.ts';
import { planRecords } from './records.ts';
import { planSettings } from './settings.ts';
import { conversionNotes, driftFinding, fixableDrift, leftOut, manualDrift } from './sharing/findings.ts';
import { share } from './sharing/share.ts';
import { restoreTextLink } from './text-link.ts';

interface BootstrapChoices {
  copy: boolean;
  /** Whether packages are offered files even in a project that has instructions. */
  packages: boolean;
  templates: readonly string[];
  /** Folders whose merge, or whose offer of a file, was turned down. */
  declined: ReadonlySet<string>;
}

/** Two instruction files of one folder, each with text that the other lacks. */
export interface Difference {
  folder: string;
  base: TextFile;
  other: TextFile;
}

export interface Proposal {
  plan: Plan;
  differences: Difference[];
  /** The packages that gain a file. */
  offered: string[];
  budget: BudgetUse;
  /** The differences between the two clients before the plan is applied. */
  drift: Finding[];
}

function differencesIn(folder: string, { merged }: JoinedFile): Difference[] {
  const [base, ...others] = merged?.filter(({ content }) => content.toString().trim() !== '') ?? [];
  if (!base) return [];
  return others.filter(({ content }) => !isSameText(content, base.content)).map((other) => ({ folder, base, other }));
}

/** Returns the files that were links checked out as text. */
function restoreLinks(planner: Planner, folder: string): string[] {
  const label = instructionsLabel('a link that was checked out as text');
  const { draft, project } = planner;
  const files = INSTRUCTION_FILES.map((name) => join(folder, name)).filter(
    (path) => draft.locate(path) === path && draft.stat(path).kind === 'file',
  );
  for (const path of files) restoreTextLink(draft, path, project.top, label);
  return files.filter((path) => isLink(planner, path));
}

/** Reads the disk afresh and writes nothing, so it may be called again once the user has answered. */
export function planBootstrap(project: Project, { copy, packages, templates, declined }: BootstrapChoices): Proposal {
  const { start, root, top, config } = project;
  const draft = openDraft(start.context.umask);
  const planner: Planner = {
    project,
    draft,
    templates,
    copy,
    findings: [...config.findings, ...project.scanFindings],
  };
  const pairs: Pair[] = [];
  const differences: Difference[] = [];
  const changed: ChangedFolder[] = [];
  const drift: Finding[] = [];

  const setUp = (folder: string, firstText?: () => string): void => {
    for (const path of restoreLinks(planner, folder))
      drift.push(driftFinding(path, 'git checked this link out as a text file, so a client gets only the path in it.'));
    const pair = pairIn(planner, folder);
    pairs.push(pair);
    const isNew = isBlank(planner, pair);
    if (firstText && isNew && !writeFirstInstructions(planner, pair, firstText())) return;
    const referring = onlyOneIgnored(planner, pair) ? undefined : referringFileIn(planner, pair);
    if (referring) keepReferringFile(planner, pair, referring);
    const decision = referring ? undefined : decide(planner, pair);
    if (decision && 'why' in decision) return leaveAlone(planner, pair, decision);
    if (decision && declined.has(folder)) return;
    if (decision) {
      if (!isNew) drift.push(...instructionDrift(planner, pair, decision));
      differences.push(...differencesIn(folder, decision));
      joinFiles(planner, pair, decision);
    }
    changed.push({ folder, sources: decision || referring ? [pair.claude, pair.agents] : [pair.claude] });
    planner.findings.push(...codexGaps(planner, pairIn(planner, folder)));
  };

  const folders = sortFolders(planner);
  const { own, pointedAt } = folders;
  const wantsPackages = packages || own.every((folder) => isBlank(planner, pairIn(planner, folder)));
  setUp(root, () => describeProject(project.scan, templates));
  for (const folder of own) if (folder !== root && !pointedAt.includes(folder)) setUp(folder);
  const candidates = wantsPackages ? packageFilesWithin(planner, forecast(planner, changed)) : [];
  const accepted = candidates.filter(({ folder }) => !declined.has(folder));
  for (const { folder, text } of accepted) setUp(folder, () => text);
  planSettings(planner);
  planGitignore(planner);
  const ignoredOf = reportingIgnoreTest(start.context, top, start.repository?.root === top);
  const shared = share({ context: start.context, draft, config, top, ignoredOf, copy }, root, own);
  planRecords(planner, pairs, shared);
  const manual = shared.flatMap(manualDrift);
  planner.findings.push(
    ...manual,
    ...shared.flatMap(leftOut),
    ...shared.flatMap(conversionNotes),
    ...notes(planner, folders),
  );

  const unfinished = budgetFindings(start, project.budget).filter(({ code }) => code === 'memory-work-limit');
  const findings = withoutIgnored(config, [...withRepeatsCombined(root, planner.findings), ...unfinished]);
  const plan = { command: 'bootstrap', changes: draft.changes(), findings };
  return {
    plan,
    differences,
    offered: accepted.map(({ folder }) => folder),
    budget: forecast(planner, changed),
    drift: withoutIgnored(config, [...drift, ...shared.flatMap(fixableDrift), ...manual]),
  };
}
