import { once } from '../once.ts';

/**
 * What a client accepts as a value. `filled` is text that is not empty, `count` a whole number from 0 up, and
 * `positive` any number above 0.
 */
export type Shape =
  | 'any'
  | 'null'
  | 'string'
  | 'filled'
  | 'url'
  | 'boolean'
  | 'number'
  | 'count'
  | 'positive'
  | Range
  | { oneOf: readonly string[] }
  | { either: readonly Shape[] }
  | { list: Shape }
  | TableShape;

export interface Range {
  from: number;
  to: number;
  whole: boolean;
}

export interface TableShape {
  keys: Readonly<Record<string, Shape>>;
  required?: readonly string[];
  /** The shape of every other key, for a table whose keys the user chooses. */
  others?: Shape;
  /** The client knows more keys than those listed. */
  partial?: true;
  /** The client rejects any other key. */
  closed?: true;
  /** An empty list passes for an empty table. */
  orEmptyList?: true;
}

export const STRINGS: Shape = { list: 'string' };

export function names(list: string): string[] {
  return list.trim().split(/\s+/);
}

export function oneOf(list: string): Shape {
  return { oneOf: names(list) };
}

export function mapOf(others: Shape): TableShape {
  return { keys: {}, others };
}

export function whole(from: number, to = Number.POSITIVE_INFINITY): Range {
  return { from, to, whole: true };
}

export const INTEGER = whole(Number.NEGATIVE_INFINITY);

export function orNull(shape: Shape): Shape {
  return { either: [shape, 'null'] };
}

/** Gives each key in a list the same shape. */
export function each(shape: Shape, keys: string): Record<string, Shape> {
  return Object.fromEntries(names(keys).map((key) => [key, shape]));
}

/**
 * Builds a table on first use. The large ones take a noticeable part of a short run, and many runs validate no file.
 */
export function lazyTable(make: () => TableShape['keys'], rest?: Omit<TableShape, 'keys'>): TableShape {
  return Object.defineProperty({ keys: {}, ...rest }, 'keys', { get: once(make) });
}
