import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { structuredPatch } from 'diff';
import type { Context } from '../context.ts';
import type { Entry } from '../engine/entry.ts';
import type { Change } from '../engine/plan.ts';
import { printable } from '../formats/printable.ts';
import { redact } from '../formats/secrets.ts';
import { colors } from './text.ts';

const INDENT = '      ';
const MOST_EDITED_LINES = 5000;
const LONGEST_LINE = 2000;

/** A unified diff for the terminal, with secrets hidden. */
export function renderDiff(context: Context, before: string, after: string): string {
  const color = colors(context);
  const options = { context: 2, maxEditLength: MOST_EDITED_LINES };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  if (!patch) return color.dim(`${INDENT}too many differences to show`);
  const lines = patch.hunks.flatMap((hunk) => {
    const bodies = redact(hunk.lines.map((line) => line.slice(1)).join('\n')).split('\n');
    const shown = hunk.lines.map((line, index) => {
      const body = (bodies[index] ?? '').replace(/\r$/, '').replaceAll('\t', '    ');
      const text = line[0] + printable(body.length > LONGEST_LINE ? `${body.slice(0, LONGEST_LINE)}…` : body);
      if (line[0] === '+') return color.green(text);
      return line[0] === '-' ? color.red(text) : color.dim(text);
    });
    return [color.cyan(`@@ line ${hunk.newStart}`), ...shown];
  });
  return lines.map((line) => INDENT + line).join('\n');
}

function textOf(entry: Entry): string | undefined {
  if (entry.kind !== 'file') return '';
  return isUtf8(entry.content) ? entry.content.toString() : undefined;
}

/** What a change does to the content, the link or the mode at its path. */
export function renderChangeDiff(context: Context, change: Change): string | undefined {
  if (change.kind !== 'entry') return undefined;
  const { before, after, label } = change;
  const note = (text: string): string => colors(context).dim(INDENT + printable(`${basename(change.path)}${text}`));
  if (after.kind === 'link') return note(` → ${after.target}`);
  if (after.kind !== 'file') return undefined;
  const [from, to] = [label.basis ?? textOf(before), textOf(after)];
  if (from === undefined || to === undefined) return note(': not text');
  const modeChanges = before.kind === 'file' && before.mode !== after.mode;
  const title = note(modeChanges ? `: mode ${before.mode.toString(8)} → ${after.mode.toString(8)}` : '');
  return from === to ? title : `${title}\n${renderDiff(context, from, to)}`;
}
