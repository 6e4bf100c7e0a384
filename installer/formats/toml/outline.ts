import { type KeyPath, keyStartsWith } from '../config.ts';
import { isLong } from '../edit/fold.ts';
import { keyEnd, type List, type ListItem, scanList, skipTrivia, valueEnd } from '../edit/scan.ts';
import type { Span } from '../edit/splice.ts';
import { parseToml } from './parse.ts';

/** A key with its value, or an array item. */
export interface KeyValue extends ListItem {
  path: KeyPath;
}

/** A header and the entries under it. The first section is the top level, whose path is empty. */
export interface Section extends Span {
  path: KeyPath;
  entries: KeyValue[];
}

export function isBelow(path: KeyPath, above: KeyPath): boolean {
  return path.length > above.length && keyStartsWith(path, above);
}

const KEY = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[\w-]+/g;

function unquoted(key: string): string {
  if (key.includes('\\')) return parseToml(`key = ${key}`).key as string;
  return key.startsWith('"') || key.startsWith("'") ? key.slice(1, -1) : key;
}

/** The dotted keys of an entry or a header. */
function keysAt(text: string, start: number): string[] {
  return (text.slice(start, keyEnd(text, start)).match(KEY) ?? []).map(unquoted);
}

/** Every header and entry in turn. A header has no value. */
function* statements(text: string): Generator<Span & { value?: number }> {
  let end = 0;
  for (let start = skipTrivia(text, 0); start < text.length; start = skipTrivia(text, end)) {
    if (text[start] === '[') {
      end = keyEnd(text, start) + (text[start + 1] === '[' ? 2 : 1);
      yield { start, end };
    } else {
      const value = skipTrivia(text, keyEnd(text, start) + 1);
      end = valueEnd(text, value);
      yield { start, value, end };
    }
  }
}

/** A header names the latest item of each array of tables on its way. `latest` holds those indexes. */
function headerPath(keys: string[], opensItem: boolean, latest: Map<string, number>): KeyPath {
  const path: (string | number)[] = [];
  for (const [depth, key] of keys.entries()) {
    path.push(key);
    const name = JSON.stringify(path);
    if (opensItem && depth === keys.length - 1) latest.set(name, (latest.get(name) ?? -1) + 1);
    const index = latest.get(name);
    if (index !== undefined) path.push(index);
  }
  return path;
}

export function outline(text: string): Section[] {
  let section: Section = { path: [], start: 0, end: 0, entries: [] };
  const sections = [section];
  const latest = new Map<string, number>();
  for (const { start, value, end } of statements(text)) {
    const keys = keysAt(text, start);
    if (value === undefined) {
      section = { path: headerPath(keys, text[start + 1] === '[', latest), start, end, entries: [] };
      sections.push(section);
    } else {
      section.entries.push({ path: [...section.path, ...keys], start, value, end, comma: undefined });
      section.end = end;
    }
  }
  return sections;
}

/** Long runs of sections that lie under other top-level keys than the path. */
export function foldable(text: string, path: KeyPath): Span[] {
  const runs: Span[] = [];
  let run: Span | undefined;
  for (const { start, value, end } of statements(text)) {
    if (value === undefined && keysAt(text, start)[0] === path[0]) {
      run = undefined;
    } else if (run) {
      run.end = end;
    } else if (value === undefined) {
      run = { start, end };
      runs.push(run);
    }
  }
  return runs.filter(isLong);
}

export interface InlineList extends List {
  path: KeyPath;
  items: KeyValue[];
}

function inlineList(text: string, { path, value }: KeyValue): InlineList {
  const list = scanList(text, value);
  const keysOf = (item: ListItem, index: number): KeyPath => (text[value] === '[' ? [index] : keysAt(text, item.start));
  return { ...list, path, items: list.items.map((item, i) => ({ ...item, path: [...path, ...keysOf(item, i)] })) };
}

/** The innermost inline table or array that the path leads into, if any. */
export function inlineListAround(text: string, entries: KeyValue[], path: KeyPath): InlineList | undefined {
  const outer = entries.find((entry) => isBelow(path, entry.path));
  if (!outer) return undefined;
  const list = inlineList(text, outer);
  return inlineListAround(text, list.items, path) ?? list;
}
