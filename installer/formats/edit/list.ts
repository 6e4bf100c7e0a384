// Adds and removes the items of a bracketed list. Removing must restore the original bytes without any record of the
// addition, so adding always leaves the old white space where removing will find it.
import type { List, ListItem } from './scan.ts';
import { deletion, insertion, type Splice, spliced } from './splice.ts';
import { indentAt, lineBreakAt, lineEnd, lineStart, previousLineEnd, skipSpaces, startsLine } from './text.ts';

export interface ListStyle {
  /** One level of indentation. */
  unit: string;
  /** What follows a comma on one line. */
  space: string;
  /** Whether the first item of an empty list gets a line of its own. */
  expand: boolean;
}

/** Writes an item. `margin` is the line break and indent before it, or undefined if it shares a line. */
type ItemWriter = (margin: string | undefined) => string;

export function marginAt(text: string, at: number): string {
  return lineBreakAt(text, at) + indentAt(text, at);
}

/** Where the line goes on after an item, and after its comma if that is on the same line. */
function afterComma(text: string, item: ListItem): number {
  return item.comma === skipSpaces(text, item.end) ? item.comma + 1 : item.end;
}

function hasComment(text: string, item: ListItem): boolean {
  return text[skipSpaces(text, afterComma(text, item))] === '#';
}

function addFirst(text: string, list: List, style: ListStyle, write: ItemWriter): string {
  const close = list.end - 1;
  const inside = text.slice(list.start + 1, close);
  if (!style.expand && !inside.includes('\n')) return spliced(text, insertion(close, write(undefined) + inside));
  const outer = marginAt(text, list.start);
  const margin = outer + style.unit;
  return spliced(text, insertion(close, margin + write(margin) + outer));
}

export function addItem(text: string, list: List, style: ListStyle, write: ItemWriter): string {
  const last = list.items.at(-1);
  if (!last) return addFirst(text, list, style, write);
  const margin = startsLine(text, last.start) ? marginAt(text, last.start) : undefined;
  if (!hasComment(text, last)) return spliced(text, insertion(last.end, `,${margin ?? style.space}${write(margin)}`));

  // The comment stays with the item that it is about.
  const below = margin ?? marginAt(text, last.start) + style.unit;
  const line = below + write(below);
  const end = lineEnd(text, last.end);
  if (afterComma(text, last) > last.end) return spliced(text, insertion(end, `${line},`));
  return spliced(text, insertion(last.end, ','), insertion(end, line));
}

/** Removes an item and one comma, and its line if nothing else is on it. */
function removeAmongComments(text: string, item: ListItem, previous: ListItem | undefined): string {
  const end = afterComma(text, item);
  const rest = skipSpaces(text, end);
  const alone = startsLine(text, item.start) && rest === lineEnd(text, end);
  const splices: Splice[] = [
    alone ? deletion(previousLineEnd(text, lineStart(text, item.start)), end) : deletion(item.start, rest),
  ];
  const comma = previous?.comma ?? item.comma;
  if (end === item.end && comma !== undefined) splices.push(deletion(comma, comma + 1));
  return spliced(text, ...splices);
}

function removeOnly(text: string, list: List, item: ListItem): string {
  const start = startsLine(text, item.start) ? previousLineEnd(text, lineStart(text, item.start)) : item.start;
  const commentBefore = text.slice(Math.max(list.start, lineStart(text, start)), start).includes('#');
  if (commentBefore || text.slice(item.end, list.end).includes('#')) return removeAmongComments(text, item, undefined);
  return spliced(text, deletion(start, list.end - 1));
}

export function removeItem(text: string, list: List, item: ListItem): string {
  const index = list.items.indexOf(item);
  const previous = list.items[index - 1];
  const next = list.items[index + 1];
  const commentBetween = (a: ListItem, b: ListItem): boolean => text.slice(a.end, b.start).includes('#');
  if (previous) {
    if (commentBetween(previous, item) || hasComment(text, item)) return removeAmongComments(text, item, previous);
    return spliced(text, deletion(previous.end, item.end));
  }
  if (!next) return removeOnly(text, list, item);
  if (commentBetween(item, next)) return removeAmongComments(text, item, undefined);
  return spliced(text, deletion(item.start, next.start));
}
