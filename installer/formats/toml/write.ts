import { stringify } from 'smol-toml';
import { ConfigError, isTable, type KeyPath, type Table, type Value } from '../config.ts';

/** Array indexes have no spelling: a header means the latest item. */
function writeKeys(path: KeyPath): string {
  const keys = path.filter((key) => typeof key === 'string');
  return keys.map((key) => (/^[\w-]+$/.test(key) ? key : writeInline(key))).join('.');
}

export function writeInline(value: Value): string {
  if (value === null) throw new ConfigError('TOML has no null');
  if (Array.isArray(value)) return `[${value.map(writeInline).join(', ')}]`;
  if (!isTable(value)) return stringify({ v: value }).slice('v = '.length).trimEnd();
  const entries = Object.entries(value).map(([key, item]) => writeEntry([key], item));
  return entries.length === 0 ? '{}' : `{ ${entries.join(', ')} }`;
}

/** A string whose lines stay lines, so that a diff of it can be read. */
export function writeLines(text: string): string {
  const lines = text.split('\n').map((line) => writeInline(line).slice(1, -1));
  const escaped = lines.join('\n').replace(/\\(.)/g, (pair, character) => (character === '"' ? character : pair));
  return `"""\n${escaped.replaceAll('"""', '""\\"')}"""`;
}

export function writeEntry(keys: KeyPath, value: Value): string {
  return `${writeKeys(keys)} = ${writeInline(value)}`;
}

/** Whether the value is written under headers: a table, or an array of them. */
export function takesHeader(value: Value): value is Table | Table[] {
  return isTable(value) || (Array.isArray(value) && value.length > 0 && value.every(isTable));
}

/** The lines of a table and its sub-tables, with a blank line before each header. */
export function writeSections(path: KeyPath, value: Table | Table[]): string[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => writeSections([...path, index], item));
  const own: string[] = [];
  const below: string[][] = [];
  for (const [key, item] of Object.entries(value)) {
    if (takesHeader(item)) below.push(writeSections([...path, key], item));
    else own.push(writeEntry([key], item));
  }
  const isItem = typeof path.at(-1) === 'number';
  if (!isItem && own.length === 0 && below.length > 0) return below.flat();
  return ['', isItem ? `[[${writeKeys(path)}]]` : `[${writeKeys(path)}]`, ...own, ...below.flat()];
}
