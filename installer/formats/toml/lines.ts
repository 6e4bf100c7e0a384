// A line is added, and removed, together with the break before it. The file then ends as it did, newline or not.

import { deletion, insertion, type Span, spliced } from '../edit/splice.ts';
import { lineBreakAt, lineEnd, lineStart, nextLineStart, previousLineEnd, skipSpaces } from '../edit/text.ts';

export function addLinesAfter(text: string, at: number, lines: string[]): string {
  const lineBreak = lineBreakAt(text, at);
  return spliced(text, insertion(lineEnd(text, at), lineBreak + lines.join(lineBreak)));
}

export function addLinesAtTop(text: string, lines: string[]): string {
  const lineBreak = lineBreakAt(text, 0);
  return lines.join(lineBreak) + lineBreak + text;
}

/** Whether the line at `start` is empty, and ended by a break. */
function isEmptyLine(text: string, start: number): boolean {
  return start < text.length && lineEnd(text, start) === start;
}

export function followsEmptyLine(text: string, at: number): boolean {
  const start = lineStart(text, at);
  return start > 0 && isEmptyLine(text, lineStart(text, start - 1));
}

/** Removes the lines of a span. With `gap`, also the empty line that set them apart: above, or at the top below. */
export function removeLines(text: string, span: Span, { gap }: { gap: boolean }): string {
  let start = lineStart(text, span.start);
  const gapAbove = gap && followsEmptyLine(text, start);
  if (gapAbove) start = lineStart(text, start - 1);
  if (start > 0) return spliced(text, deletion(previousLineEnd(text, start), lineEnd(text, span.end)));
  const next = nextLineStart(text, span.end);
  return text.slice(gap && !gapAbove && isEmptyLine(text, next) ? nextLineStart(text, next) : next);
}

/** Where the comment lines directly above a header begin. `from` is where the last value before it ends. */
function headingStart(text: string, from: number, header: number): number {
  let start = lineStart(text, header);
  while (start > from) {
    const above = lineStart(text, start - 1);
    const first = skipSpaces(text, above);
    // Editors look for `#:schema` at the top of the file.
    if (above < from || text[first] !== '#' || text.startsWith('#:schema', first)) break;
    start = above;
  }
  return start;
}

/** The end of the last text before a header and its comment, or before the end of the file. Zero if there is none. */
export function endOfTextBefore(text: string, from: number, header: number | undefined): number {
  const limit = header === undefined ? text.length : headingStart(text, from, header);
  return text.slice(0, limit).trimEnd().length;
}
