import { isTable, type KeyPath, type Value } from '../config.ts';
import { type Item, keyEnd, type List, scanList, skipTrivia, valueEnd } from '../edit/scan.ts';
import type { Span } from '../edit/text.ts';
import { parseToml } from './parse.ts';

/** A key with its value, or an array item. */
export interface Entry extends Item {
  path: KeyPath;
}

/** A header and the entries under it. The first section is the top level, whose path is empty. */
export interface Section extends Span {
  path: KeyPath;
  entries: Entry[];
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => key === path[index]);
}

export function isBelow(path: KeyPath, above: KeyPath): boolean {
  return path.length > above.length && startsWith(path, above);
}

function keysAt(text: string, start: number): string[] {
  const source = text.slice(start, keyEnd(text, start));
  if (!/["']/.test(source)) return source.split('.').map((key) => key.trim());
  const keys: string[] = [];
  let value: Value | undefined = parseToml(`${source}=0`);
  while (isTable(value)) {
    keys.push(...Object.keys(value));
    value = Object.values(value)[0];
  }
  return keys;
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
  for (let start = skipTrivia(text, 0); start < text.length; start = skipTrivia(text, section.end)) {
    if (text[start] === '[') {
      const brackets = text[start + 1] === '[' ? 2 : 1;
      const path = headerPath(keysAt(text, start + brackets), brackets === 2, latest);
      section = { path, start, end: keyEnd(text, start + brackets) + brackets, entries: [] };
      sections.push(section);
    } else {
      const value = skipTrivia(text, keyEnd(text, start) + 1);
      section.end = valueEnd(text, value);
      const path = [...section.path, ...keysAt(text, start)];
      section.entries.push({ path, start, value, end: section.end, comma: undefined });
    }
  }
  return sections;
}

export interface InlineList extends List {
  path: KeyPath;
  items: Entry[];
}

function inlineList(text: string, { path, value }: Entry): InlineList {
  const list = scanList(text, value);
  const keysOf = (item: Item, index: number): KeyPath => (text[value] === '[' ? [index] : keysAt(text, item.start));
  return { ...list, path, items: list.items.map((item, i) => ({ ...item, path: [...path, ...keysOf(item, i)] })) };
}

/** The innermost inline table or array that the path leads into, if any. */
export function inlineListAround(text: string, entries: Entry[], path: KeyPath): InlineList | undefined {
  const outer = entries.find((entry) => isBelow(path, entry.path));
  if (!outer) return undefined;
  const list = inlineList(text, outer);
  return inlineListAround(text, list.items, path) ?? list;
}
