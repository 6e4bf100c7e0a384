import { basename, dirname } from 'node:path';
import type { Context } from '../context.ts';
import { type Change, isShown, type Label, type Plan, type Preface } from '../engine/plan.ts';
import { plural, printable } from '../formats/printable.ts';
import { redactCode } from '../formats/secrets.ts';
import { groupBy } from '../group-by.ts';
import { colors, paragraph, shownPath } from './text.ts';

type Sign = '+' | '-' | '~';

/** One line of the plan, standing for one change or for several alike. */
interface PlanRow {
  sign: Sign;
  changes: [Change, ...Change[]];
}

/** Shown below a change, such as its diff. */
type Elaborate = (change: Change) => string | undefined;

const SIGN_COLORS = { '+': 'green', '-': 'red', '~': 'yellow' } as const;

function signOf(change: Change): Sign {
  const isNothing = (side: 'before' | 'after'): boolean =>
    change.kind === 'entry' ? change[side].kind === 'absent' : change[side] === undefined;
  if (isNothing('before')) return '+';
  return isNothing('after') ? '-' : '~';
}

/** Whether the plan changes more than dotrig's own bookkeeping. */
export function showsChanges({ changes }: Plan): boolean {
  return changes.some(isShown);
}

function rowsOf(changes: readonly Change[]): PlanRow[] {
  const rows = new Map<string | Label, PlanRow>();
  for (const change of changes) {
    const { bulk, reason, details = [] } = change.label;
    const sign = signOf(change);
    const standsAlone = details.length > 0 || change.kind !== 'entry';
    // The files of one folder item share a label, whose details are shown once.
    const key = bulk ?? (standsAlone ? change.label : `${sign} ${dirname(change.path)} ${reason}`);
    const row = rows.get(key);
    if (!row) rows.set(key, { sign, changes: [change] });
    else row.changes.push(change);
    if (row && row.sign !== sign) row.sign = '~';
  }
  return [...rows.values()];
}

/** A detail that is folded continues under its text, clear of its sign. */
function renderDetail(context: Context, detail: string): string {
  const [sign = ''] = /^[-+~·] /.exec(detail) ?? [];
  return paragraph(context, detail.slice(sign.length), `      ${sign}`);
}

function renderRow(context: Context, { sign, changes }: PlanRow, elaborate?: Elaborate): string[] {
  const color = colors(context);
  const [{ path, label }] = changes;
  const heading = (shown: string, remark = label.reason): string[] => {
    const start = `  ${color[SIGN_COLORS[sign]](sign)} ${shown}`;
    if (remark === undefined) return [start];
    const fits = !context.interactive || shown.length + remark.length + 6 <= context.columns;
    return fits
      ? [`${start}  ${color.dim(printable(remark))}`]
      : [start, color.dim(paragraph(context, remark, '      '))];
  };
  const details = [...new Set(changes.map((change) => change.label))]
    .flatMap((one) => one.details ?? [])
    .map((detail) => renderDetail(context, redactCode(detail)));
  if (label.bulk !== undefined) {
    const remark = [label.reason ?? [], plural(changes.length, 'file')].flat().join(', ');
    return [...heading(`${shownPath(context, label.bulk)}/`, remark), ...new Set(details)];
  }
  const names = changes.map((change) => basename(change.path)).join(', ');
  const lines =
    changes.length === 1
      ? heading(shownPath(context, path))
      : [...heading(`${shownPath(context, dirname(path))}/`), paragraph(context, names, '      ')];
  return [...lines, ...details, ...changes.flatMap((change) => elaborate?.(change) ?? [])];
}

/** The changes of a plan under their headings. Empty when only bookkeeping changes. */
export function renderPlan(context: Context, plan: Plan, elaborate?: Elaborate): string {
  const shown = plan.changes.filter(isShown);
  const sections = [...groupBy(shown, ({ label }) => label.group)].map(([group, changes]) => {
    const lines = rowsOf(changes).flatMap((row) => renderRow(context, row, elaborate));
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
