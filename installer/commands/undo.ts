import type { Context } from '../context.ts';
import { latestApplied, readJournal } from '../engine/journal.ts';
import { planUndo } from '../engine/undo.ts';
import { EXIT } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';

export async function run(context: Context, options: WriteOptions): Promise<number> {
  const { outcome } = await confirmAndApply(context, options, () => {
    const id = latestApplied(context);
    if (id === undefined) return { command: 'undo', changes: [], findings: [] };
    const entry = readJournal(context, id, 'applied');
    const when = entry.time.slice(0, 16).replace('T', ' ');
    context.print(printable(`Taking back \`dotrig ${entry.command}\` of ${when} UTC.`) + '\n');
    return planUndo(context, entry);
  });
  if (outcome === 'unchanged') context.print('Nothing to undo.');
  if (outcome === 'applied') context.print('Undone.');
  return EXIT.ok;
}
