import { ConfigError, type ConfigFormat, isTable, type KeyPath, type Value } from './config.ts';
import { isLong } from './edit/fold.ts';
import { verifiedFormat } from './edit/format.ts';
import { addItem, type ListStyle, marginAt, removeItem } from './edit/list.ts';
import { keyEnd, type List, type ListItem, opensList, scanList, skipTrivia } from './edit/scan.ts';
import { type Span, spliced } from './edit/splice.ts';
import { indentAt, lineBreakAt, startsLine } from './edit/text.ts';
import { parseJson } from './json/parse.ts';

type Style = Omit<ListStyle, 'expand'>;

/** The file's indentation and spacing, as its first key shows them. */
export function styleOf(text: string): Style {
  const firstKey = skipTrivia(text, skipTrivia(text, 0) + 1);
  if (text[firstKey] !== '"') return { unit: '  ', space: ' ' };
  const unit = startsLine(text, firstKey) ? indentAt(text, firstKey) : '  ';
  return { unit, space: /\s/.test(text.charAt(keyEnd(text, firstKey) + 1)) ? ' ' : '' };
}

/** On one line, unless there is a margin to start further lines with. */
export function write(value: Value, style: Style, margin: string | undefined): string {
  if (typeof value === 'bigint') throw new ConfigError('JSON cannot hold so large an integer');
  if (!Array.isArray(value) && !isTable(value)) return JSON.stringify(value);
  const inner = margin === undefined ? undefined : margin + style.unit;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  const items = entries.map(([key, item]) => writeItem(key, item, style, inner));
  if (inner === undefined || items.length === 0) return `${open}${items.join(`,${style.space}`)}${close}`;
  return `${open}${inner}${items.join(`,${inner}`)}${margin}${close}`;
}

function writeItem(key: string | number, value: Value, style: Style, margin: string | undefined): string {
  const label = typeof key === 'number' ? '' : `${JSON.stringify(key)}:${style.space}`;
  return label + write(value, style, margin);
}

function keyOf(text: string, { start }: ListItem): string {
  return JSON.parse(text.slice(start, keyEnd(text, start))) as string;
}

/** Of duplicate keys, the last is the one that counts. */
function itemAt(text: string, list: List, key: string | number | undefined): ListItem | undefined {
  if (typeof key === 'number') return list.items[key];
  return list.items.findLast((item) => keyOf(text, item) === key);
}

/** The item at a path that exists. The whole document counts as the item at the empty path. */
export function locate(text: string, path: KeyPath): ListItem {
  const start = skipTrivia(text, 0);
  let item: ListItem | undefined = { start, value: start, end: text.trimEnd().length, comma: undefined };
  for (const key of path) {
    item = itemAt(text, scanList(text, item.value), key);
    if (!item) throw new ConfigError('it was not found in the text');
  }
  return item;
}

function add(text: string, path: KeyPath, value: Value): string {
  if (text.trim() === '') return add(`{}${lineBreakAt(text, 0)}`, path, value);
  const parent = locate(text, path.slice(0, -1));
  const style = { ...styleOf(text), expand: startsLine(text, parent.start) };
  return addItem(text, scanList(text, parent.value), style, (margin) =>
    writeItem(path.at(-1) ?? '', value, style, margin),
  );
}

function replace(text: string, path: KeyPath, value: Value): string {
  const { start, value: valueStart, end } = locate(text, path);
  const old = text.slice(valueStart, end);
  const hasItems = opensList(old, 0) && skipTrivia(old, 1) < old.length - 1;
  const multiline = hasItems ? old.includes('\n') : startsLine(text, start);
  const written = write(value, styleOf(text), multiline ? marginAt(text, start) : undefined);
  return spliced(text, { start: valueStart, end, text: written });
}

/** Removes every duplicate too, or an earlier one would come into force. */
function remove(text: string, path: KeyPath): string {
  const key = path.at(-1);
  const { value: listStart } = locate(text, path.slice(0, -1));
  let result = text;
  do {
    const list = scanList(result, listStart);
    const item = itemAt(result, list, key);
    if (!item) break;
    result = removeItem(result, list, item);
  } while (typeof key === 'string');
  return result;
}

/**
 * The long values that an edit at the path cannot touch. A duplicate of a key on the path is not among them, since
 * removing the key removes its duplicates.
 */
export function foldable(text: string, path: KeyPath, listStart = skipTrivia(text, 0)): Span[] {
  const [key, ...rest] = path;
  if (key === undefined || !opensList(text, listStart)) return [];
  const list = scanList(text, listStart);
  return list.items.flatMap((item, index) => {
    if (!isLong(item)) return [];
    const onPath = key === (text[listStart] === '{' ? keyOf(text, item) : index);
    return onPath ? foldable(text, rest, item.value) : [{ start: item.value, end: item.end }];
  });
}

const offsetOf = (text: string, path: KeyPath): number => locate(text, path).start;
export const stub = (name: string): string => `"${name}"`;

export const json: ConfigFormat = verifiedFormat({ parse: parseJson, add, replace, remove, offsetOf, foldable, stub });
