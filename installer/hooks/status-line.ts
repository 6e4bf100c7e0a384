import { basename } from 'node:path';
import { type KeyPath, type Table, valueAt } from '../formats/config.ts';
import { type HookContext, textAt } from './io.ts';
import { oneLine } from './one-line.ts';
import { currentBranch } from './repository.ts';

const MAX_NAME_LENGTH = 32;
const INPUT_TOKENS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];

function amountAt(payload: Table, ...path: KeyPath): number | undefined {
  const value = valueAt(payload, path);
  return typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;
}

function percentUsed(payload: Table): number | undefined {
  const given = amountAt(payload, 'context_window', 'used_percentage');
  if (given !== undefined) return given;
  const size = amountAt(payload, 'context_window', 'context_window_size');
  const counts = INPUT_TOKENS.map((name) => amountAt(payload, 'context_window', 'current_usage', name) ?? 0);
  const tokens = counts.reduce((sum, count) => sum + count);
  return size && tokens ? (100 * tokens) / size : undefined;
}

/** Model, folder, branch, context used and cost. What is not known is left out. */
export function statusLine({ payload, env, home, cwd }: HookContext): string {
  const percent = percentUsed(payload);
  const cost = amountAt(payload, 'cost', 'total_cost_usd');
  const parts = [
    textAt(payload, 'model', 'display_name') ?? textAt(payload, 'model', 'id'),
    cwd === home ? '~' : basename(cwd) || '/',
    currentBranch(env, cwd),
    percent === undefined ? undefined : `${Math.round(percent)}% context`,
    cost === undefined ? undefined : `$${cost.toFixed(2)}`,
  ];
  return parts.flatMap((part) => (part ? [oneLine(part, MAX_NAME_LENGTH)] : [])).join(' · ');
}
