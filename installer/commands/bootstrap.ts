import { relative } from 'node:path';
import { type Difference, type Proposal, planBootstrap } from '../bootstrap/plan.ts';
import { type Project, readProject } from '../bootstrap/project.ts';
import type { Context } from '../context.ts';
import { EXIT } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { templateFolders } from '../targets/inspect.ts';
import { renderBudgetBars } from '../ui/budget.ts';
import { colors } from '../ui/text.ts';
import { confirmAndApply, settleInterrupted, type WriteOptions } from './confirm.ts';

interface BootstrapOptions extends WriteOptions {
  copy?: boolean;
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

export async function run(context: Context, options: BootstrapOptions, [dir = '.']: string[]): Promise<number> {
  await settleInterrupted(context, options);
  const project = readProject(context, dir);
  const choices = { copy: options.copy ?? project.config.copies.size > 0, templates: templateFolders(context) };

  let declined = new Set<string>();
  let proposal = planBootstrap(project, { ...choices, declined });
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
