import { Refusal } from '../errors.ts';

/** `bigint` and `Date` come from TOML alone. */
export type Value = string | number | bigint | boolean | null | Date | Value[] | Table;
export interface Table {
  [key: string]: Value;
}

/** Keys and array indexes, from the top of the document down. */
export type KeyPath = readonly (string | number)[];

/**
 * Text in, text out. An edit leaves every other byte alone, and removing what was added gives the same bytes back.
 * Every method throws `ConfigError` for text that does not parse; an edit that cannot be made safely throws it too.
 */
export interface ConfigFormat {
  /** Blank text is an empty table. */
  parse(text: string): Table;
  /** Adds or replaces a value, creating the tables above it. */
  set(text: string, path: KeyPath, value: Value): string;
  /** Adds an item to the end of an array, creating the array. */
  append(text: string, path: KeyPath, item: Value): string;
  /** Removes a key, a table or an array item. A path that is not there changes nothing. */
  remove(text: string, path: KeyPath): string;
  /** The line of the value, or of the nearest thing above it that exists. */
  lineOf(text: string, path: KeyPath): number | undefined;
}

export const MAX_CONFIG_BYTES = 16 * 1024 * 1024;

/** For `.claude.json`, in which Claude Code keeps something of every project. */
export const MAX_STATE_BYTES = 128 * 1024 * 1024;

export class ConfigError extends Error {
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

const CORRECT_IT = 'Correct the file, then run again. `dotrig doctor --fix` corrects the common mistakes.';

/** Runs `work` on the text of the file at `path`, and names that file when the text is at fault. */
export function inConfigFile<Result>(path: string, work: () => Result, next = CORRECT_IT): Result {
  const result = orConfigError(work);
  if (result instanceof ConfigError) throw new Refusal(result.message, next, { path, line: result.line });
  return result;
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(root: Value | undefined, path: KeyPath): Value | undefined {
  let value = root;
  for (const key of path) {
    if (typeof key === 'number') value = Array.isArray(value) ? value[key] : undefined;
    else value = isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }
  return value;
}

/** Whether `path` is `prefix`, or a key below it. */
export function keyStartsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => key === path[index]);
}

/** Deep equality that ignores key order and prototypes. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => sameValue(item, b[i]));
  if (a instanceof Date && b instanceof Date) return a.toISOString() === b.toISOString();
  if (!isTable(a) || !isTable(b)) return a === b || Object.is(a, b);
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameValue(a[key], valueAt(b, [key])));
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return isTable(value) ? Object.entries(value) : [];
}

export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

/** The strings in a list. */
export function textsOf(value: Value | undefined): string[] {
  return itemsOf(value).filter((item) => typeof item === 'string');
}

/** The value if it is a string, and otherwise an empty string. */
export function textOf(value: Value | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function asText(value: Value | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asTable(value: Value | undefined): Table {
  return isTable(value) ? value : {};
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function picked(table: Table, keys: readonly string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
}

export function without(table: Table, keys: readonly string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
}

/** Returns a `ConfigError` instead of throwing it. */
export function orConfigError<Result>(work: () => Result): Result | ConfigError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ConfigError) return error;
    throw error;
  }
}

/** Every value of a table that is not a table itself, with its path. */
export function leavesOf(table: Table, above: KeyPath = []): [KeyPath, Value][] {
  return Object.entries(table).flatMap(([key, value]): [KeyPath, Value][] =>
    isTable(value) ? leavesOf(value, [...above, key]) : [[[...above, key], value]],
  );
}
