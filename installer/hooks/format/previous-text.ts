// What a file held before an edit. The hook runs afterwards, so this comes from the call itself or from git.
import { basename, dirname } from 'node:path';
import type { Edit } from '../edits.ts';
import { askGit } from '../git.ts';
import { type HookContext, textAt } from '../io.ts';

const toLf = (text: string): string => text.replaceAll('\r\n', '\n');

function indexOfLines(lines: string[], wanted: string[], from: number): number {
  // Codex applies a hunk whose context differs from the file in the space around a line.
  for (const spell of [String, (line: string) => line.trim()]) {
    const spelt = lines.map(spell);
    const sought = wanted.map(spell);
    const found = spelt.findIndex((_, at) => at >= from && sought.every((line, step) => spelt[at + step] === line));
    if (found >= 0) return found;
  }
  return -1;
}

/**
 * Applies the hunks of a Codex patch backwards. They have no line numbers, so one may be missed or applied to other,
 * identical lines. That does no harm: what matters is whether the rest of the file was formatted.
 */
function withoutHunks(text: string, hunks: string): string {
  let lines = text.split('\n');
  let position = 0;
  for (const hunk of `${hunks}\n`.split(/^(?=@@)/m)) {
    const [, heading, body = ''] = /^(?:@@ ?([^\n]*)\n)?(.*)/s.exec(hunk) ?? [];
    const rows = body.match(/^[ +-].*\n|^\n/gm)?.map((row) => row.slice(0, -1)) ?? [];
    const result = rows.filter((row) => !row.startsWith('-')).map((row) => row.slice(1));
    if (heading) position = Math.max(position, indexOfLines(lines, [heading], position));
    const start = result.length > 0 ? indexOfLines(lines, result, position) : -1;
    if (start < 0) continue;
    let end = start;
    const original = rows.flatMap((row) => {
      if (row.startsWith('-')) return row.slice(1);
      const line = lines[end++] ?? '';
      return row.startsWith('+') ? [] : line;
    });
    lines = lines.slice(0, start).concat(original, lines.slice(end));
    position = start + original.length;
  }
  return lines.join('\n');
}

export function committedText({ env }: HookContext, file: string): string | undefined {
  return askGit(env, dirname(file), ['cat-file', 'blob', `HEAD:./${basename(file)}`]);
}

/** Empty for a new file. `current` is the file's text now. */
export function previousText(context: HookContext, { hunks }: Edit, file: string, current: string): string {
  const { payload } = context;
  if (textAt(payload, 'tool_response', 'type') === 'create') return '';
  if (hunks !== undefined) return withoutHunks(toLf(current), hunks.replace(/\r$/gm, ''));
  // Codex's `Add File` overwrites a file without saying so.
  return textAt(payload, 'tool_response', 'originalFile') ?? committedText(context, file) ?? '';
}

/** Claude Code reports a CRLF file with LF, and git may store it so. */
export function withLineEndsOf(current: string, text: string): string {
  return current.includes('\r\n') ? toLf(text).replaceAll('\n', '\r\n') : text;
}
