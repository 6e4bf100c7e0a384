import { readFileSync } from 'node:fs';
import { statOf } from '../disk/real.ts';
import { attempt } from '../errors.ts';
import { isTable, type Table } from '../formats/config.ts';
import { textAt } from './io.ts';

const NEWLINE = 10;

/**
 * When the turn began, in milliseconds. Neither client tells its hooks, but both keep a transcript of JSON lines, and
 * the first dated one that holds the turn's id is its start.
 */
function startOfTurn(payload: Table): number | undefined {
  const id = textAt(payload, 'turn_id') ?? textAt(payload, 'prompt_id');
  const path = textAt(payload, 'transcript_path');
  if (!id || !path || !statOf(path)?.isFile()) return undefined;
  // As bytes: a long session's transcript is too large to decode after every turn.
  const bytes = attempt(() => readFileSync(path)) ?? Buffer.alloc(0);
  for (let at = bytes.indexOf(id); at >= 0; at = bytes.indexOf(id, at + 1)) {
    const line = bytes.subarray(bytes.lastIndexOf(NEWLINE, at) + 1, bytes.indexOf(NEWLINE, at));
    const row: unknown = attempt(() => JSON.parse(line.toString()));
    const time = isTable(row) ? Date.parse(textAt(row, 'timestamp') ?? '') : Number.NaN;
    if (!Number.isNaN(time)) return time;
  }
  return undefined;
}

/** A turn of unknown length counts as long: a needless notification costs less than a missed one. */
export function endsShortTurn(payload: Table, minSeconds: number): boolean {
  if (minSeconds === 0 || textAt(payload, 'hook_event_name') !== 'Stop') return false;
  const start = startOfTurn(payload);
  return start !== undefined && Date.now() - start < minSeconds * 1000;
}
