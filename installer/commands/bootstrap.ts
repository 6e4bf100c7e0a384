import { relative } from 'node:path';
import { usesCopies } from '../bootstrap/copies.ts';
import { type Difference, type Proposal, planBootstrap } from '../bootstrap/plan.ts';
import { hasSetUp, nearestSetUp, type Project, readProject } from '../bootstrap/project.ts';
import type { Context } from '../context.ts';
import { EXIT, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { plural, printable } from '../formats/printable.ts';
import type { BudgetUse } from '../memory/budget.ts';
import { templateFolders } from '../targets/inspect.ts';
import { renderBudgetBars } from '../ui/budget.ts';
import { renderFindings } from '../ui/findings.ts';
import { colors, paragraph, printJson, shownPath } from '../ui/text.ts';
import { confirmAndApply, mayAsk, recoverIfInterrupted, type WriteOptions } from './confirm.ts';

interface BootstrapOptions extends WriteOptions {
  copy?: boolean;
  packages?: boolean;
  check?: boolean;
  json?: boolean;
}

const DONE =
  'Done. Review the files and commit them, or take them back with `dotrig undo`. In CI, `dotrig bootstrap --check` fails if the two clients drift apart.';
const NO_NESTED_MEMORY = 'Nested memory: fits the budget, as no subfolder has instruction files.';

async function showDifference(context: Context, { root }: Project, { base, other }: Difference): Promise<void> {
  const { renderDiff } = await import('../ui/diff.ts');
  const [ours, theirs] = [base, other].map(({ path }) => printable(relative(root, path)));
  const plain = (content: Buffer): string =>
    `${new TextDecoder().decode(content).replaceAll('\r\n', '\n').trimEnd()}\n`;
  context.print(colors(context).bold(`${ours} (-) and ${theirs} (+) differ`));
  context.print(`${renderDiff(context, plain(base.content), plain(other.content))}\n`);
}

/** Returns the folders in which the user wants no merge, or no new file. */
async function ask(context: Context, project: Project, { differences, offered }: Proposal): Promise<Set<string>> {
  const { confirm, multiselect } = await import('../ui/prompts.ts');
  const declined = new Set<string>();
  for (const difference of differences) {
    await showDifference(context, project, difference);
    if (!(await confirm(context, 'Merge them, keeping every line of both?', true))) declined.add(difference.folder);
  }
  if (offered.length === 0) return declined;

  const choices = offered.map((folder) => ({ value: folder, label: relative(project.root, folder) }));
  const question = 'Which packages get a short CLAUDE.md with their commands?';
  const wanted = await multiselect(context, question, choices, offered);
  return new Set([...declined, ...offered.filter((folder) => !wanted.includes(folder))]);
}

function verdictOf({ cwd }: Context, { root, folders }: Project, drift: readonly Finding[]): string {
  if (drift.length === 0)
    return folders.some(hasSetUp) ? 'No drift.' : 'Nothing to compare: neither client is set up in that folder.';
  const where = root === cwd ? '' : ' Run `dotrig bootstrap` in that folder, not in this one.';
  return `The two clients have drifted apart in ${plural(drift.length, 'place')}.${where}`;
}

function check(context: Context, { json }: BootstrapOptions, project: Project, { drift, plan }: Proposal): number {
  // What bootstrap cannot share between the clients is not drift, but a passing check must still name it.
  const known = plan.findings.filter(({ code }) => code === 'bootstrap-left-alone' || code === 'bootstrap-not-shared');
  const findings = [...drift, ...known];
  if (json) printJson(context, { folder: project.root, drifted: drift.length > 0, findings });
  else {
    if (findings.length > 0) context.print(`${renderFindings(context, findings)}\n`);
    context.print(`Checked ${shownPath(context, project.root)}.`);
    context.print(paragraph(context, verdictOf(context, project, drift)));
  }
  return drift.length > 0 ? EXIT.problems : EXIT.ok;
}

export async function run(context: Context, options: BootstrapOptions, [dir]: string[]): Promise<number> {
  if (options.json && !options.check) throw new UsageError('--json needs --check', 'Add --check.');
  await recoverIfInterrupted(context, options.check ? { dryRun: true } : options);
  const project = readProject(context, dir ?? (options.check ? nearestSetUp(context) : '.'));
  const choices = {
    copy: options.copy ?? usesCopies(project.config),
    packages: options.packages === true,
    templates: templateFolders(context),
  };

  const propose = (declined = new Set<string>()): Proposal => planBootstrap(project, { ...choices, declined });
  if (options.check) return check(context, options, project, propose());
  const asks = mayAsk(context, options);
  const declined = asks ? await ask(context, project, propose()) : undefined;

  let budget: BudgetUse = project.budget;
  const { outcome } = await confirmAndApply(context, options, async () => {
    const proposal = propose(declined);
    if (!asks) for (const difference of proposal.differences) await showDifference(context, project, difference);
    budget = proposal.budget;
    return proposal.plan;
  });
  if (outcome === 'unchanged') context.print('Nothing to change.');
  if (outcome === 'applied') context.print(paragraph(context, DONE));
  const isEmpty = budget.directories.length === 0 && !budget.work.reached;
  context.print(`\n${isEmpty ? NO_NESTED_MEMORY : renderBudgetBars(context, budget)}`);
  return EXIT.ok;
}
