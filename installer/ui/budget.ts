import { relative } from 'node:path';
import { startIn } from '../clients/setup.ts';
import type { Start } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../errors.ts';
import { firstOf, grouped, plural, printable } from '../formats/printable.ts';
import { type Budget, type BudgetUse, measureBudget } from '../memory/budget.ts';
import { adviceFor, farOverAdvice, largestFiles } from '../memory/budget-advice.ts';
import { sizeOf } from '../memory/visit.ts';
import { readProjectConfig } from '../options/project.ts';
import { colors, paragraph, shownPlace } from './text.ts';

const BAR_WIDTH = 24;
const NAMED = 3;

export function bar(context: Context, label: string, used: number, limit: number, unit = ''): string {
  const color = colors(context);
  const filled = Math.min(BAR_WIDTH, Math.ceil((used / Math.max(limit, 1)) * BAR_WIDTH));
  const paint = used > limit ? color.red : color.green;
  const over = used > limit ? color.red(`, ${grouped(used - limit)} over`) : '';
  const drawn = paint('█'.repeat(filled)) + color.dim('░'.repeat(BAR_WIDTH - filled));
  return `  ${label.padEnd(9)}${drawn}  ${grouped(used)} of ${grouped(limit)}${unit && ` ${unit}`}${over}`;
}

function verdict({ fits, work }: BudgetUse): string {
  if (!fits) return 'over budget';
  return work.reached ? 'not checked in full' : 'fits';
}

export function renderBudgetBars(context: Context, budget: BudgetUse): string {
  const color = colors(context);
  return [
    `${color.bold(`Nested memory: ${verdict(budget)}`)} ${color.dim("(dotrig's budget, not a limit of the client)")}`,
    bar(context, 'folders', budget.directories.length, budget.limits.maxDirs),
    bar(context, 'bytes', budget.bytes, budget.limits.maxBytes),
  ].join('\n');
}

function someOf({ folder }: Start, items: readonly { path: string }[]): string {
  const names = items.map(({ path }) => relative(folder, path));
  return firstOf(names, NAMED);
}

/** The largest contributors, and what to change where the layout does not fit. */
export function renderBudgetAdvice(start: Start, budget: Budget): string[] {
  const largest = largestFiles(budget).slice(0, NAMED);
  const width = grouped(largest[0] ? sizeOf(largest[0]) : 0).length;
  const lines = largest.map((file, index) => {
    const label = (index === 0 ? 'largest' : '').padEnd(9);
    return `  ${label}${grouped(sizeOf(file)).padStart(width)}  ${printable(relative(start.folder, file.path))}`;
  });
  const farOver = farOverAdvice(budget);
  if (farOver) return [...lines, paragraph(start.context, farOver, '  → ')];
  const { files, folders } = adviceFor(budget);
  const trim = `To fit the bytes, trim ${someOf(start, files)}, or move the text into rules with paths, which do not count.`;
  const merge =
    `To fit the folders, merge the memory of ${plural(folders.length, 'folder')} into a parent's, or into ` +
    `rules with paths. The smallest: ${someOf(start, folders)}.`;
  const advice = [files.length > 0 ? trim : [], folders.length > 0 ? merge : []].flat();
  return [...lines, ...advice.map((text) => paragraph(start.context, text, '  → '))];
}

/** One line about the repository around the working folder, if there is one. It never fails the command that asks. */
export function projectVerdict(context: Context): string | undefined {
  try {
    const root = startIn(context, '.').repository?.root;
    if (root === undefined) return undefined;
    const budget = measureBudget(startIn(context, root), readProjectConfig(root).limits);
    const { directories, bytes, limits } = budget;
    const folders = `${grouped(directories.length)} of ${plural(limits.maxDirs, 'folder')}`;
    const size = `${grouped(bytes)} of ${plural(limits.maxBytes, 'byte')}`;
    const result = `${verdict(budget)} (${folders}, ${size} in dotrig's budget)`;
    return paragraph(context, `Nested memory in this project: ${result}. See \`dotrig memory\`.`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const place = error.place ? `${shownPlace(context, error.place)}: ` : '';
    return paragraph(context, `Nested memory was not measured: ${place}${error.message}. See \`dotrig memory\`.`);
  }
}
