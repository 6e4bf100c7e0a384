import type { Context } from '../context.ts';
import { appliedIds, latestApplied, readJournal, readSummary } from '../engine/journal.ts';
import { planUndo } from '../engine/undo.ts';
import { EXIT, UsageError } from '../errors.ts';
import { shownTime } from '../formats/printable.ts';
import { commandLineOf, renderChanges } from '../ui/changes.ts';
import { paragraph, printJson } from '../ui/text.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';

interface UndoOptions extends WriteOptions {
  list?: boolean;
  json?: boolean;
}

function list(context: Context, { json }: UndoOptions): number {
  const changes = appliedIds(context)
    .toReversed()
    .map((id) => readSummary(context, id));
  if (json) printJson(context, { changes });
  else context.print(renderChanges(context, changes));
  return EXIT.ok;
}

function chosenId(context: Context, given: string | undefined): number | undefined {
  if (given === undefined) return latestApplied(context);
  const id = appliedIds(context).find((one) => String(one) === given);
  if (id === undefined)
    throw new UsageError(`there is no change "${given}"`, '`dotrig undo --list` shows the changes.');
  return id;
}

export async function run(context: Context, options: UndoOptions, [given]: string[]): Promise<number> {
  if (options.list && given !== undefined) throw new UsageError('--list takes no ID', 'Leave one of the two out.');
  if (options.json && !options.list) throw new UsageError('--json needs --list', 'Add --list.');
  if (options.list) return list(context, options);
  const { outcome } = await confirmAndApply(context, options, () => {
    const id = chosenId(context, given);
    if (id === undefined) return { command: 'undo', changes: [], findings: [] };
    const entry = readJournal(context, id, 'applied');
    context.print(
      `${paragraph(context, `Taking back \`dotrig ${commandLineOf(entry)}\` of ${shownTime(entry.time)}.`)}\n`,
    );
    return planUndo(context, entry);
  });
  if (outcome === 'unchanged') context.print('Nothing to undo.');
  if (outcome === 'applied') context.print('Undone.');
  return EXIT.ok;
}
