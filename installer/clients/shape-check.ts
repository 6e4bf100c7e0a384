import { isTable, type KeyPath, type Table, type Value } from '../formats/config.ts';
import type { Shape, TableShape } from './shape.ts';

/** A value that does not fit its shape, or a table that lacks a key. */
export type Mismatch = { path: KeyPath } & (
  | { why: 'wrong-type'; value: Value; shape: Shape }
  | { why: 'missing-key'; key: string }
);

export interface UnknownKey {
  key: string;
  path: KeyPath;
  table: Table;
  shape: TableShape;
}

const SCALARS: Record<Extract<Shape, string>, (value: Value) => boolean> = {
  any: () => true,
  null: (value) => value === null,
  string: (value) => typeof value === 'string',
  filled: (value) => typeof value === 'string' && value !== '',
  url: (value) => typeof value === 'string' && URL.canParse(value),
  boolean: (value) => typeof value === 'boolean',
  number: (value) => typeof value === 'number' || typeof value === 'bigint',
  count: (value) => (typeof value === 'bigint' || Number.isInteger(value)) && Number(value) >= 0,
  positive: (value) => typeof value === 'number' && value > 0,
};

/** Whether the value has the right type. The items of a list or a table are not checked. */
export function hasTypeOf(value: Value, shape: Shape): boolean {
  if (typeof shape === 'string') return SCALARS[shape](value);
  if ('oneOf' in shape) return typeof value === 'string' && shape.oneOf.includes(value);
  if ('either' in shape) return shape.either.some((one) => hasTypeOf(value, one));
  if ('from' in shape) {
    const isNumber = typeof value === 'bigint' || (shape.whole ? Number.isInteger(value) : typeof value === 'number');
    return isNumber && Number(value) >= shape.from && Number(value) <= shape.to;
  }
  if ('list' in shape) return Array.isArray(value);
  return isTable(value) || (shape.orEmptyList === true && Array.isArray(value) && value.length === 0);
}

function shapeOfKey(shape: TableShape, key: string): Shape | undefined {
  return Object.hasOwn(shape.keys, key) ? shape.keys[key] : shape.others;
}

function requiredBy(shape: Shape): readonly string[] {
  return (typeof shape === 'object' && 'keys' in shape && shape.required) || [];
}

function* compare(value: Value, shape: Shape, path: KeyPath): Generator<Mismatch | UnknownKey> {
  if (!hasTypeOf(value, shape)) {
    yield { why: 'wrong-type', path, value, shape };
  } else if (typeof shape === 'object' && 'either' in shape) {
    const fitting = shape.either.filter((one) => hasTypeOf(value, one));
    // Tables are told apart by the keys that they require.
    const meant = fitting.find((one) => isTable(value) && requiredBy(one).every((key) => Object.hasOwn(value, key)));
    yield* compare(value, meant ?? fitting[0] ?? 'any', path);
  } else if (typeof shape === 'object' && 'list' in shape && Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* compare(item, shape.list, [...path, index]);
  } else if (typeof shape === 'object' && 'keys' in shape && isTable(value)) {
    for (const key of shape.required ?? []) {
      if (!Object.hasOwn(value, key)) yield { why: 'missing-key', path, key };
    }
    for (const [key, inner] of Object.entries(value)) {
      const innerShape = shapeOfKey(shape, key);
      if (innerShape) yield* compare(inner, innerShape, [...path, key]);
      else yield { key, path: [...path, key], table: value, shape };
    }
  }
}

type ShapeCheck = { mismatches: Mismatch[]; unknownKeys: UnknownKey[] };

export function compareWithShape(value: Value, shape: Shape, path: KeyPath = []): ShapeCheck {
  const results = [...compare(value, shape, path)];
  return {
    mismatches: results.filter((result) => 'why' in result),
    unknownKeys: results.filter((result) => 'table' in result),
  };
}
