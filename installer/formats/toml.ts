import { type ConfigFormat, isTable, type KeyPath, keyStartsWith, sameValue, type Value, valueAt } from './config.ts';
import { isEmpty } from './edit/data.ts';
import { verifiedFormat } from './edit/format.ts';
import { marginAt } from './edit/list.ts';
import { scanList } from './edit/scan.ts';
import { spliced } from './edit/splice.ts';
import { startsLine } from './edit/text.ts';
import { add } from './toml/add.ts';
import { foldable, inlineListAround, type KeyValue, outline } from './toml/outline.ts';
import { parseToml } from './toml/parse.ts';
import { remove } from './toml/remove.ts';
import { takesHeader, writeInline, writeLines } from './toml/write.ts';

/** The entry at the path, or else the first that continues it with dotted keys. */
function entryAt(text: string, path: KeyPath): KeyValue | undefined {
  const entries = outline(text).flatMap((section) => section.entries);
  return (inlineListAround(text, entries, path)?.items ?? entries).find((entry) => keyStartsWith(entry.path, path));
}

/** Writes a value in the manner of the one that it replaces: in single quotes, or over several lines. */
function writeLike(text: string, old: KeyValue, value: Value): string {
  if (typeof value === 'string' && value.includes('\n') && text.startsWith('"""', old.value)) return writeLines(value);
  if (typeof value === 'string' && text[old.value] === "'" && !/['\p{Cc}]/u.test(value)) return `'${value}'`;
  if (!Array.isArray(value) || value.length === 0 || text[old.value] !== '[') return writeInline(value);
  const last = scanList(text, old.value).items.at(-1);
  if (!last || !startsLine(text, last.start)) return writeInline(value);
  const lines = value.map((item) => marginAt(text, last.start) + writeInline(item));
  return `[${lines.join(',')}${last.comma === undefined ? '' : ','}${marginAt(text, old.start)}]`;
}

function keysOf(value: Value): KeyPath {
  if (Array.isArray(value)) return [...value.keys()];
  return isTable(value) ? Object.keys(value) : [];
}

/** Changes only the keys or items that differ, so that the comments between them stay. */
function replaceParts(text: string, path: KeyPath, value: Value, old: Value): string {
  let result = text;
  for (const key of new Set([...keysOf(value), ...keysOf(old).toReversed()])) {
    const [before, after] = [valueAt(old, [key]), valueAt(value, [key])];
    if (after === undefined) result = remove(result, [...path, key]);
    else if (before === undefined) result = add(result, [...path, key], after);
    else if (!sameValue(before, after)) result = replace(result, [...path, key], after, before);
  }
  return result;
}

function replace(text: string, path: KeyPath, value: Value, old: Value): string {
  const entry = entryAt(text, path);
  const sameKind = Array.isArray(old) ? Array.isArray(value) : isTable(old) && isTable(value);
  if (entry?.path.length === path.length) {
    if (sameKind && text.slice(entry.value, entry.end).includes('#')) return replaceParts(text, path, value, old);
    return spliced(text, { start: entry.value, end: entry.end, text: writeLike(text, entry, value) });
  }
  // Without its keys a table may vanish, unless it is an item of an array.
  const staysInPlace = typeof path.at(-1) === 'number' || (takesHeader(value) && !isEmpty(value));
  if (sameKind && staysInPlace) return replaceParts(text, path, value, old);
  return add(remove(text, path), path, value);
}

function offsetOf(text: string, path: KeyPath): number | undefined {
  if (path.length === 0) return 0;
  const below = outline(text).filter((section) => keyStartsWith(section.path, path));
  const header = below.find((section) => section.path.length === path.length) ?? below[0];
  return (header ?? entryAt(text, path))?.start;
}

const stub = (name: string): string => `[${name}]`;

export const toml: ConfigFormat = verifiedFormat({ parse: parseToml, add, replace, remove, offsetOf, foldable, stub });
