// Finds where values lie in JSON or TOML that has already parsed. A syntax tree would do, but on a large file it takes
// seconds and a gigabyte for each edit. Brackets, commas and strings are alike in both formats, so one scanner serves.

import type { Span } from './splice.ts';
import { lineEnd, skip } from './text.ts';

/** An array item, or a key with its value. */
export interface ListItem extends Span {
  /** Where the value starts: after the key, if there is one. */
  value: number;
  comma: number | undefined;
}

/** What stands between a pair of brackets or braces. The span includes them. */
export interface List extends Span {
  items: ListItem[];
}

const BLANKS = /[ \t\r\n]*/y;
// A TOML date may hold one space.
const BARE_VALUE = /[^\s,\]}#]+(?: \d\d:[^\s,\]}#]+)?/y;
const BARE_KEY_TEXT = /[^"':=\]]*/y;
// Also skips strings without escapes, at most 1,000 at a time because the regex engine's stack is finite.
const PLAIN_TEXT = /(?:[^"'#[\]{}]+|"[^"\\]+"){0,1000}/y;

/** Skips white space and comments. */
export function skipTrivia(text: string, from: number): number {
  let at = skip(BLANKS, text, from);
  while (text[at] === '#') at = skip(BLANKS, text, lineEnd(text, at));
  return at;
}

function isEscaped(text: string, at: number): boolean {
  let backslashes = 0;
  while (text[at - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function stringEnd(text: string, start: number): number {
  const quote = text.charAt(start);
  const fence = text[start + 1] === quote && text[start + 2] === quote ? quote.repeat(3) : quote;
  let close = text.indexOf(fence, start + fence.length);
  while (quote === '"' && isEscaped(text, close)) close = text.indexOf(fence, close + 1);
  if (close === -1) return text.length;
  // A multi-line string may end in quotes of its own.
  while (fence !== quote && text[close + fence.length] === quote) close++;
  return close + fence.length;
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

export function opensList(text: string, at: number): boolean {
  return text[at] === '[' || text[at] === '{';
}

export function valueEnd(text: string, start: number): number {
  if (isQuote(text[start])) return stringEnd(text, start);
  if (!opensList(text, start)) return skip(BARE_VALUE, text, start);
  let depth = 1;
  let at = start + 1;
  while (depth > 0 && at < text.length) {
    at = skip(PLAIN_TEXT, text, at);
    if (opensList(text, at)) depth++;
    else if (text[at] === ']' || text[at] === '}') depth--;
    if (isQuote(text[at])) at = stringEnd(text, at);
    else at = text[at] === '#' ? lineEnd(text, at) : at + 1;
  }
  return at;
}

/** The offset of the `:`, `=` or `]` that ends a key. */
export function keyEnd(text: string, start: number): number {
  let at = skip(BARE_KEY_TEXT, text, start);
  while (isQuote(text[at])) at = skip(BARE_KEY_TEXT, text, stringEnd(text, at));
  return at;
}

export function scanList(text: string, start: number): List {
  const keyed = text[start] === '{';
  const items: ListItem[] = [];
  let at = skipTrivia(text, start + 1);
  while (at < text.length && text[at] !== (keyed ? '}' : ']')) {
    const value = keyed ? skipTrivia(text, keyEnd(text, at) + 1) : at;
    const end = valueEnd(text, value);
    const next = skipTrivia(text, end);
    const comma = text[next] === ',' ? next : undefined;
    items.push({ start: at, value, end, comma });
    if (comma === undefined) return { start, end: next + 1, items };
    at = skipTrivia(text, comma + 1);
  }
  return { start, end: at + 1, items };
}
