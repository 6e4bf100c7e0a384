import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import type { Summary } from '../engine/journal.ts';
import { firstOf, plural, printable, shownTime } from '../formats/printable.ts';
import { ancestry, isInside } from '../paths.ts';
import { paragraph, shownPath } from './text.ts';

/** The files by name if they are few, and otherwise the outermost folders that hold them. */
function placesOf(context: Context, paths: readonly string[]): string {
  if (paths.length === 0) return "only dotrig's own record";
  if (paths.length <= 2) return paths.map((path) => shownPath(context, path)).join(', ');
  const holdsHome = (folder: string): boolean => isInside(folder, context.realHome);
  const folders = new Set(paths.map((path) => (holdsHome(dirname(path)) ? path : dirname(path))));
  const outermost = [...folders].filter(
    (folder) =>
      !ancestry(folder)
        .slice(1)
        .some((above) => folders.has(above)),
  );
  return `${plural(paths.length, 'file')} in ${firstOf(
    outermost.map((folder) => shownPath(context, folder)),
    3,
  )}`;
}

/** Such as "disable hooks/notify". */
export function commandLineOf({ command, subject }: Pick<Summary, 'command' | 'subject'>): string {
  return subject ? `${command} ${subject}` : command;
}

export function renderChanges(context: Context, changes: readonly Summary[]): string {
  if (changes.length === 0) return 'Nothing to undo.';
  const widest = (cell: (change: Summary) => string): number => Math.max(...changes.map((one) => cell(one).length));
  const [idWidth, commandWidth] = [widest(({ id }) => String(id)), widest(({ command }) => command)];
  const rows = changes.map(({ id, time, command, subject, paths }) => {
    const lead = `${String(id).padStart(idWidth)}  ${shownTime(time)}  ${command.padEnd(commandWidth)}  `;
    return paragraph(
      context,
      subject ? `${subject} (${plural(paths.length, 'file')})` : placesOf(context, paths),
      printable(lead),
    );
  });
  return [...rows, '', '`dotrig undo ID` takes back the change with that number.'].join('\n');
}
