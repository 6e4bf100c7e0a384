import { CLIENTS } from '../clients/clients.ts';
import type { Outcome } from '../clients/tool-calls.ts';
import type { Context } from '../context.ts';
import type { CallReport, ShownRule } from '../explain/call.ts';
import type { GuardReport } from '../explain/guard.ts';
import type { KeyReport } from '../explain/report.ts';
import type { Value } from '../formats/config.ts';
import { printable } from '../formats/printable.ts';
import { colors, paragraph, shownPath, shownPlace } from './text.ts';

const LONGEST_INLINE = 69;
const DETAIL = ' '.repeat(11);

const OUTCOMES: Record<Outcome, string> = {
  runs: 'runs it without asking',
  asks: 'asks first',
  refused: 'refuses it',
  unavailable: 'does not have this tool',
  'client-decides': 'has no rule that decides this',
};

const lead = (label: string): string => `  ${label.padEnd(9)}`;

function placeOf(context: Context, { path, line }: { path: string; line: number | null }): string {
  return colors(context).dim(shownPlace(context, { path, line: line ?? undefined }));
}

/** A rule is never folded, so that it can be copied. What follows it moves to the next line if both do not fit. */
function withTail(context: Context, start: string, tail: string, paint: (text: string) => string = String): string {
  const fits = !context.interactive || start.length + tail.length < context.columns;
  return fits ? `${start}${paint(tail)}` : `${start}\n${paint(paragraph(context, tail.trim(), DETAIL))}`;
}

function ruleLine(context: Context, start: string, { rule, path, line }: ShownRule): string {
  const place = shownPlace(context, { path, line: line ?? undefined });
  return withTail(context, start + printable(rule), `  ${place}`, colors(context).dim);
}

function shownValue(value: Value): string {
  const inline = JSON.stringify(value);
  const lines = inline.length > LONGEST_INLINE ? JSON.stringify(value, null, 2).split('\n') : [inline];
  return lines.map(printable).join(`\n${DETAIL}`);
}

export function renderKey(context: Context, report: KeyReport): string {
  const { client, key, value, path, line, others, notes } = report;
  const inForce =
    path === null
      ? [`${lead('unset')}no file sets it${others.length > 0 ? ' in a way that takes effect' : ''}`]
      : [lead('in force') + shownValue(value), DETAIL + placeOf(context, { path, line })];
  return [
    colors(context).bold(`${CLIENTS[client].title}: ${printable(key)}`),
    ...inForce,
    ...others.flatMap((other) => [
      lead(other.merged ? 'includes' : 'not used') + shownValue(other.value),
      DETAIL + placeOf(context, other),
      paragraph(context, other.why, DETAIL),
    ]),
    ...notes.map((note) => paragraph(context, note, lead('note'))),
  ].join('\n');
}

/** A guard that is off and has no objection is not worth a line. */
function guardLines(context: Context, guard: GuardReport | null): string[] {
  if (!guard || (!guard.active && !guard.reason)) return [];
  const { active, why, reason = 'lets this call pass' } = guard;
  return [paragraph(context, active ? reason : `is off, as ${why}. It would say: ${reason}`, lead('guard'))];
}

function changeLines(context: Context, { change }: CallReport): string[] {
  if (!change) return [];
  const goal = { allow: 'To allow it:', deny: 'To stop it:', ask: 'To be asked:', default: 'To lift the rules:' };
  return [
    '',
    goal[change.decision],
    ...change.remove.map((one) => ruleLine(context, '  remove or narrow ', one)),
    ...change.add.map(({ rule, to = '', path }) => {
      const file = path === undefined ? '' : ` in ${shownPath(context, path)}`;
      return withTail(context, `  add ${printable(rule)}`, ` to ${printable(to)}${file}`);
    }),
  ];
}

export function renderCall(context: Context, report: CallReport): string {
  const { client, outcome, parts, others, guard, notes } = report;
  const use = { call: '', command: '', read: 'reading ', write: 'writing ' };
  return [
    colors(context).bold(`${CLIENTS[client].title} ${OUTCOMES[outcome]}.`),
    ...parts.flatMap((part) => [
      paragraph(
        context,
        use[part.kind] + shownPath(context, part.text),
        lead(part.rule === null ? 'no rule' : part.decision),
      ),
      part.rule === null ? paragraph(context, part.why ?? '', DETAIL) : ruleLine(context, DETAIL, part),
    ]),
    ...others.flatMap((other) => [ruleLine(context, lead('not used'), other), paragraph(context, other.why, DETAIL)]),
    ...guardLines(context, guard),
    ...notes.map((note) => paragraph(context, note, lead('note'))),
    ...changeLines(context, report),
  ].join('\n');
}
