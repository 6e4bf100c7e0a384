import { CLIENTS } from '../clients/clients.ts';
import type { Outcome } from '../clients/ruling.ts';
import type { Context } from '../context.ts';
import type { CallReport, ShownRule } from '../explain/call.ts';
import type { GuardReport } from '../explain/guard.ts';
import type { KeyReport } from '../explain/key.ts';
import type { Value } from '../formats/config.ts';
import { printable } from '../formats/printable.ts';
import { colors, paragraph, shownPath, shownPlace } from './text.ts';

const LONGEST_INLINE = 70;
const DETAIL = ' '.repeat(11);

const OUTCOMES: Record<Outcome, string> = {
  runs: 'runs it without asking',
  asks: 'asks first',
  refused: 'refuses it',
  'client-decides': 'decides by its own judgement',
};

const lead = (label: string): string => `  ${label.padEnd(9)}`;

function placeOf(context: Context, { path, line }: { path: string; line: number | null }): string {
  return colors(context).dim(shownPlace(context, { path, line: line ?? undefined }));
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
      ? [`${lead('unset')}no file sets it${others.length > 0 ? ' with effect' : ''}`]
      : [lead('in force') + shownValue(value), DETAIL + placeOf(context, { path, line })];
  return [
    colors(context).bold(`${CLIENTS[client].title}: ${printable(key)}`),
    ...inForce,
    ...others.flatMap((other) => [
      lead(other.merged ? 'includes' : 'not used') + shownValue(other.value),
      `${DETAIL}${placeOf(context, other)}: ${printable(other.why)}`,
    ]),
    ...notes.map((note) => paragraph(context, note, lead('note'))),
  ].join('\n');
}

function guardLine({ active, why, reason }: GuardReport): string {
  if (active) return reason ?? 'has nothing against it';
  return `is off: ${why}. It would ${reason ? `say: ${reason}` : 'have nothing against it.'}`;
}

function changeLines(context: Context, { change, client }: CallReport): string[] {
  if (!change) return [];
  const list = (decision: string): string =>
    client === 'claude'
      ? `permissions.${decision}`
      : `a file in rules/${decision === 'allow' ? ', which takes it out of the sandbox' : ''}`;
  const goal = { allow: 'To allow it:', deny: 'To stop it:', ask: 'To be asked:', default: 'To lift the rules:' };
  return [
    '',
    goal[change.decision],
    ...change.remove.map((one) => `  remove or narrow ${printable(one.rule)}  ${placeOf(context, one)}`),
    ...change.add.map(({ decision, rule }) => `  add ${printable(rule)} to ${list(decision)}`),
  ];
}

export function renderCall(context: Context, report: CallReport): string {
  const { client, outcome, parts, others, guard, notes } = report;
  const ruleLine = (one: ShownRule): string => `${printable(one.rule)}  ${placeOf(context, one)}`;
  const use = { call: '', command: '', read: 'reading ', write: 'writing ' };
  return [
    colors(context).bold(`${CLIENTS[client].title} ${OUTCOMES[outcome]}.`),
    ...parts.flatMap((part) => [
      `${lead(part.rule === null ? 'no rule' : part.decision)}${use[part.kind]}${shownPath(context, part.text)}`,
      DETAIL + (part.rule === null ? printable(part.why ?? '') : ruleLine(part)),
    ]),
    ...others.flatMap((other) => [lead('not used') + ruleLine(other), DETAIL + printable(other.why)]),
    ...(guard ? [paragraph(context, guardLine(guard), lead('guard'))] : []),
    ...notes.map((note) => paragraph(context, note, lead('note'))),
    ...changeLines(context, report),
  ].join('\n');
}
