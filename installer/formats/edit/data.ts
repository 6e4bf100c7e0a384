// The same edits on plain data: what the text must parse to afterwards.
import { ConfigError, isTable, type KeyPath, type Table, type Value, valueAt } from '../config.ts';
import { printable } from '../printable.ts';

export function shownKeyPath(path: KeyPath): string {
  return printable(path.join('.'));
}

/** `value` inside the tables and arrays that `path` names. */
export function nested(path: KeyPath, value: Value): Value {
  return path.reduceRight<Value>((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** How many keys of the path lead to something. */
export function existingDepth(data: Table, path: KeyPath): number {
  const missing = path.findIndex((_, index) => valueAt(data, path.slice(0, index + 1)) === undefined);
  return missing === -1 ? path.length : missing;
}

/** A copy with the value at `path` put in, or taken out if it is undefined. What is off the path is shared. */
export function withValue(root: Value | undefined, path: KeyPath, value: Value | undefined): Value | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), rest, value);
  if (typeof key === 'number') {
    const items = root === undefined ? [] : root;
    if (!Array.isArray(items) || key > items.length) throw new ConfigError(`there is no list with an item ${key}`);
    return child === undefined ? items.toSpliced(key, 1) : items.toSpliced(key, 1, child);
  }
  if (root !== undefined && !isTable(root)) throw new ConfigError(`this value cannot hold the key ${printable(key)}`);
  // A computed key makes `__proto__` a plain property, which assignment would not.
  const table = { ...root, [key]: child ?? null };
  if (child === undefined) delete table[key];
  return table;
}

export function isEmpty(value: Value | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : isTable(value) && Object.keys(value).length === 0;
}

/** The path to something that lies more than `limit` levels down. */
export function pathDeeperThan(value: Value | undefined, limit: number): KeyPath | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (limit === 0) return [];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const below = pathDeeperThan((value as Table)[key], limit - 1);
    if (below) return [key, ...below];
  }
  return undefined;
}
