import { relative } from 'node:path';
import { usesCopies } from '../bootstrap/copies.ts';
import { type Difference, type Proposal, planBootstrap } from '../bootstrap/plan.ts';
import { type Project, readProject } from '../bootstrap/project.ts';
import type { Context } from '../context.ts';
import { EXIT, UsageError } from '../errors.ts';
import { plural, printable } from '../formats/printable.ts';
import { templateFolders } from '../targets/inspect.ts';
import { renderBudgetBars } from '../ui/budget.ts';
import { renderFindings } from '../ui/findings.ts';
import { colors, printJson } from '../ui/text.ts';
import { confirmAndApply, settleInterrupted, type WriteOptions } from './confirm.ts';

interface BootstrapOptions extends WriteOptions {
  copy?: boolean;
  packages?: boolean;
  check?: boolean;
  json?: boolean;
}

async function showDifference(context: Context, { root }: Project, { keeper, other }: Difference): Promise<void> {
  const { renderDiff } = await import('../ui/diff.ts');
  const [ours, theirs] = [keeper, other].map(({ path }) => printable(relative(root, path)));
  const plain = (content: Buffer): string =>
    `${new TextDecoder().decode(content).replaceAll('\r\n', '\n').trimEnd()}\n`;
  context.print(colors(context).bold(`${ours} (-) and ${theirs} (+) differ`));
  context.print(`${renderDiff(context, plain(keeper.content), plain(other.content))}\n`);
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

function check(context: Context, { json }: BootstrapOptions, { drift, plan }: Proposal): number {
  // What no run can carry over is no drift, but a report that passes must not hide it.
  const known = plan.findings.filter(({ code }) => code === 'bootstrap-left-alone' || code === 'bootstrap-not-shared');
  const findings = [...drift, ...known];
  if (json) printJson(context, { drifted: drift.length > 0, findings });
  else {
    if (findings.length > 0) context.print(`${renderFindings(context, findings)}\n`);
    context.print(
      drift.length > 0 ? `The two clients have drifted apart in ${plural(drift.length, 'place')}.` : 'No drift.',
    );
  }
  return drift.length > 0 ? EXIT.problems : EXIT.ok;
}

export async function run(context: Context, options: BootstrapOptions, [dir = '.']: string[]): Promise<number> {
  if (options.json && !options.check) throw new UsageError('--json is the report of --check', 'Add --check.');
  await settleInterrupted(context, options.check ? { dryRun: true } : options);
  const project = readProject(context, dir);
  const choices = {
    copy: options.copy ?? usesCopies(project.config),
    packages: options.packages === true,
    templates: templateFolders(context),
  };

  let declined = new Set<string>();
  let proposal = planBootstrap(project, { ...choices, declined });
  if (options.check) return check(context, options, proposal);
  if (context.interactive && !options.yes && !options.dryRun) declined = await ask(context, project, proposal);
  else for (const difference of proposal.differences) await showDifference(context, project, difference);

  const { outcome } = await confirmAndApply(context, options, () => {
    proposal = planBootstrap(project, { ...choices, declined });
    return proposal.plan;
  });
  if (outcome === 'unchanged') context.print('Nothing to change.');
  if (outcome === 'applied') context.print('Done. Review the files and commit them; `dotrig undo` takes them back.');
  context.print(`\n${renderBudgetBars(context, proposal.budget)}`);
  return EXIT.ok;
}
