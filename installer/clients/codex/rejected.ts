// Values that have the right type, and stop Codex all the same.

import { entriesOf, isTable, type KeyPath, leavesOf, type Table, textsOf, valueAt } from '../../formats/config.ts';
import type { KeyProblem } from '../model.ts';
import { names } from '../shape.ts';

/** If the first key is true, its table must also set one key from each of the lists that follow. */
const NEEDS: readonly (readonly [on: string, ...oneOf: string[]])[] = [
  ['features.rollout_budget.enabled', 'limit_tokens limit_budget'],
  ['features.guardianv2.async_elastic_budgeting', 'async_elastic_sections'],
  ['features.guardianv2.sync_elastic_budgeting', 'sync_elastic_sections'],
];

const MODIFIERS = /^(?:(?:ctrl|control|alt|option|shift|cmd|command|super)-)*/;
const KEY_NAMES = names(`
  enter return tab backspace esc escape delete del up down left right home end page-up pageup pgup page-down pagedown
  pgdn space spacebar minus leader`);

function isStroke(stroke: string): boolean {
  const modifiers = MODIFIERS.exec(stroke)?.[0] ?? '';
  const [key, held] = [stroke.slice(modifiers.length), modifiers.split('-')];
  return new Set(held).size === held.length && (KEY_NAMES.includes(key) || /^(?:[^-]|f(?:1?\d|2[0-4]))$/u.test(key));
}

function* keybindingProblems(data: Table): Generator<KeyProblem> {
  const keymap = valueAt(data, ['tui', 'keymap']);
  for (const [path, value] of isTable(keymap) ? leavesOf(keymap, ['tui', 'keymap']) : []) {
    const chords = textsOf([value].flat()).map((binding) => binding.trim().toLowerCase().split(/\s+/));
    const isBad = chords.some((strokes) => strokes.length > 2 || !strokes.every(isStroke));
    if (isBad && path.length === 4) yield { why: 'bad-keybinding', path };
  }
}

function* unmetNeeds(data: Table, mergedAt: (path: KeyPath) => Table): Generator<KeyProblem> {
  for (const [on, ...lists] of data.features ? NEEDS : []) {
    const path = on.split('.').slice(0, -1);
    const own = valueAt(data, path);
    if (valueAt(data, on.split('.')) !== true && !(own === true && on.endsWith('.enabled'))) continue;
    const table = { ...mergedAt(path), ...Object.fromEntries(entriesOf(own)) };
    const [key] = lists.map(names).find((keys) => !keys.some((one) => one in table)) ?? [];
    if (key) yield { why: 'missing-key', path, key };
  }
}

/** `mergedAt` gives a table as the layers below have it. */
export function* rejectedValues(data: Table, mergedAt: (path: KeyPath) => Table): Generator<KeyProblem> {
  if (data.model === '') yield { why: 'empty', path: ['model'] };
  if (data.experimental_thread_store_endpoint !== undefined) {
    yield { why: 'retired-key', path: ['experimental_thread_store_endpoint'] };
  }
  const policy = data.shell_environment_policy;
  const legacy = isTable(policy) && policy.filters && names('exclude include_only').find((key) => key in policy);
  if (legacy) yield { why: 'not-beside', path: ['shell_environment_policy'], keys: [legacy, 'filters'] };
  yield* unmetNeeds(data, mergedAt);
  yield* keybindingProblems(data);
}
