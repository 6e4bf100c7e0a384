import { basename, dirname } from 'node:path';
import { RULE_LISTS } from '../clients/claude/schema.ts';
import type { Context } from '../context.ts';
import { type Change, type Detail, isShown, type Plan, type Preface, type SettingChange } from '../engine/plan.ts';
import { plural, printable } from '../formats/printable.ts';
import { redactCode } from '../formats/secrets.ts';
import { groupBy } from '../group-by.ts';
import { type PlanRow, remarkOf, rowsOf } from './plan-rows.ts';
import { colors, paragraph, shownPath } from './text.ts';

/** Shown below a change, such as its diff. */
type Elaborate = (change: Change) => string | undefined;

const SIGN_COLORS = { '+': 'green', '-': 'red', '~': 'yellow' } as const;

/** Whether the plan changes more than dotrig's own bookkeeping. */
export function showsChanges({ changes }: Plan): boolean {
  return changes.some(isShown);
}

/** Rules share a line for each list. */
function detailLines(details: readonly Detail[]): string[] {
  const isRule = ({ kind }: SettingChange): boolean => RULE_LISTS.some((list) => list === kind);
  const alike = groupBy(details, (one) =>
    typeof one !== 'string' && isRule(one) ? `${one.kind} ${one.after === undefined}` : one,
  );
  const lines = [...alike.values()].flatMap(([first, ...others]) => {
    if (typeof first === 'string') return first;
    const { before, after, options } = first;
    if (before === after) return `~ ${after}${options === undefined ? '' : ` (${options})`}`;
    const more = others.map((one) => (typeof one === 'string' ? '' : `, ${one.name}`)).join('');
    return [before === undefined ? [] : `- ${before}${more}`, after === undefined ? [] : `+ ${after}${more}`].flat();
  });
  return [...new Set(lines)];
}

/** A detail that is folded continues under its text, clear of its sign. */
function renderDetail(context: Context, detail: string): string {
  const [sign = ''] = /^[-+~·] /.exec(detail) ?? [];
  return paragraph(context, detail.slice(sign.length), `      ${sign}`);
}

/** One row, or several in one folder that differ only in their names. */
function renderRows(context: Context, rows: [PlanRow, ...PlanRow[]], elaborate?: Elaborate): string[] {
  const color = colors(context);
  const [first] = rows;
  const { sign, path, label, changes } = first;
  const heading = (shown: string, remark: string): string[] => {
    const start = `  ${color[SIGN_COLORS[sign]](sign)} ${shown}`;
    if (remark === '') return [start];
    const fits = !context.interactive || shown.length + remark.length + 6 <= context.columns;
    return fits
      ? [`${start}  ${color.dim(printable(remark))}`]
      : [start, color.dim(paragraph(context, remark, '      '))];
  };
  const remark = remarkOf(context, first);
  const details = detailLines(first.details).map((detail) => renderDetail(context, redactCode(detail)));
  const slash = ({ isFolder }: PlanRow): string => (isFolder ? '/' : '');
  const size = first.isFolder ? plural(changes.filter((one) => one.path !== path).length, 'file') : '';
  const names = rows.map((row) => basename(row.path) + slash(row)).join(', ');
  const lines =
    rows.length === 1
      ? heading(shownPath(context, path) + slash(first), [remark, size].filter(Boolean).join(', '))
      : [...heading(`${shownPath(context, dirname(path))}/`, remark), paragraph(context, names, '      ')];
  const elaborated = label.bulk === undefined ? rows.flatMap((row) => row.changes) : [];
  return [...lines, ...details, ...elaborated.flatMap((change) => elaborate?.(change) ?? [])];
}

function likenessOf(row: PlanRow): PlanRow | string {
  const { sign, path, label, details, changes } = row;
  const standsAlone = details.length > 0 || label.bulk !== undefined || changes[0].kind !== 'entry';
  return standsAlone ? row : `${sign} ${dirname(path)} ${label.reason} ${label.link}`;
}

/** The changes of a plan under their headings. Empty when only bookkeeping changes. */
export function renderPlan(context: Context, plan: Plan, elaborate?: Elaborate): string {
  const sections = [...groupBy(rowsOf(plan), ({ label }) => label.group)].map(([group, rows]) => {
    const lines = [...groupBy(rows, likenessOf).values()].flatMap((alike) => renderRows(context, alike, elaborate));
    return [colors(context).bold(printable(group ?? '')), ...lines].join('\n');
  });
  return sections.join('\n\n');
}

export function renderPreface(context: Context, { title, rows }: Preface): string {
  const lines = rows.flatMap(({ heading, lines: details }) => [
    `  ${printable(heading)}`,
    ...details.map((detail) => renderDetail(context, redactCode(detail))),
  ]);
  return [colors(context).bold(printable(title)), ...lines].join('\n');
}

export function renderCosts(context: Context, { costs = [] }: Plan): string {
  const lines = costs.flat().map((line) => `  ${printable(line)}`);
  return lines.length > 0 ? [colors(context).bold('Context'), ...lines].join('\n') : '';
}
