// Compares values with the shapes in clients/. No message quotes a value, as any of them may be a secret.
import type { Shape, TableShape } from '../clients/shape.ts';
import { isTable, type KeyPath, type Table, type Value } from '../formats/config.ts';
import { type Diagnosis, finding } from './diagnosis.ts';
import type { Document } from './document.ts';
import { nearMiss } from './spelling.ts';
import { keyName, listed, quoted } from './wording.ts';

export interface Mismatch {
  path: KeyPath;
  /** A whole clause: "`model` must be text, not a number". */
  problem: string;
  fix: string;
}

export interface UnknownKey {
  key: string;
  path: KeyPath;
  table: Table;
  shape: TableShape;
}

const SCALARS: Record<Extract<Shape, string>, [description: string, fits: (value: Value) => boolean]> = {
  any: ['anything', () => true],
  null: ['null', (value) => value === null],
  string: ['text', (value) => typeof value === 'string'],
  url: ['a URL', (value) => typeof value === 'string' && URL.canParse(value)],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  number: ['a number', (value) => typeof value === 'number' || typeof value === 'bigint'],
  count: ['a whole number', (value) => typeof value === 'bigint' || (Number.isInteger(value) && Number(value) >= 0)],
  positive: ['a number above 0', (value) => typeof value === 'number' && value > 0],
};

function described(shape: Shape): string {
  if (typeof shape === 'string') return SCALARS[shape][0];
  if ('oneOf' in shape) return listed(shape.oneOf.map(quoted), 'or', shape.oneOf.length);
  if ('either' in shape) return shape.either.flatMap((one) => (one === 'null' ? [] : described(one))).join(', or ');
  if ('list' in shape) return 'a list';
  return shape.required ? `a table with ${listed(shape.required.map(quoted))}` : 'a table of keys';
}

/** Whether the value itself fits, whatever it holds. */
function fitsOutwardly(value: Value, shape: Shape): boolean {
  if (typeof shape === 'string') return SCALARS[shape][1](value);
  if ('oneOf' in shape) return typeof value === 'string' && shape.oneOf.includes(value);
  if ('either' in shape) return shape.either.some((one) => fitsOutwardly(value, one));
  return 'list' in shape ? Array.isArray(value) : isTable(value);
}

function remedy(value: Value, shape: Shape): string {
  if (value === null) return 'Remove the key instead of setting it to null.';
  if (typeof value !== 'string') return 'Correct the value, or remove the key.';
  const options = typeof shape === 'object' && 'either' in shape ? shape.either : [shape];
  const choices = options.flatMap((one) => (typeof one === 'object' && 'oneOf' in one ? one.oneOf : []));
  const meant = nearMiss(value, choices);
  if (meant) return `Write ${quoted(meant)}.`;
  const unquoted = /^(?:true|false|\d+)$/.test(value) && fitsOutwardly(JSON.parse(value.replace(/^0+\B/, '')), shape);
  if (unquoted) return 'Remove the quotes around the value.';
  return fitsOutwardly([], shape) ? 'Write it as a list, in [ ].' : 'Correct the value, or remove the key.';
}

function shapeOfKey(shape: TableShape, key: string): Shape | undefined {
  return Object.hasOwn(shape.keys, key) ? shape.keys[key] : shape.others;
}

function* compare(value: Value, shape: Shape, path: KeyPath): Generator<Mismatch | UnknownKey> {
  if (!fitsOutwardly(value, shape)) {
    yield { path, problem: `${keyName(path)} must be ${described(shape)}`, fix: remedy(value, shape) };
  } else if (typeof shape === 'object' && 'either' in shape) {
    yield* compare(value, shape.either.find((one) => fitsOutwardly(value, one)) ?? 'any', path);
  } else if (typeof shape === 'object' && 'list' in shape && Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* compare(item, shape.list, [...path, index]);
  } else if (typeof shape === 'object' && 'keys' in shape && isTable(value)) {
    for (const key of shape.required ?? []) {
      if (!Object.hasOwn(value, key))
        yield { path, problem: `${keyName(path)} lacks \`${key}\``, fix: `Add \`${key}\`.` };
    }
    for (const [key, inner] of Object.entries(value)) {
      const innerShape = shapeOfKey(shape, key);
      if (innerShape) yield* compare(inner, innerShape, [...path, key]);
      else yield { key, path: [...path, key], table: value, shape };
    }
  }
}

export interface Comparison {
  mismatches: Mismatch[];
  unknownKeys: UnknownKey[];
}

export function compareWithShape(value: Value, shape: Shape, path: KeyPath = []): Comparison {
  const results = [...compare(value, shape, path)];
  return {
    mismatches: results.filter((result) => 'problem' in result),
    unknownKeys: results.filter((result) => 'key' in result),
  };
}

/** JSON has no comments, so people write them as keys. */
export function isCommentKey(key: string): boolean {
  return /^(?:[_$#]|\/\/|comment)/i.test(key);
}

/** The last resort for a key that is not known to be misplaced. */
export function judgeUnknownKey(
  document: Document,
  { key, path, table, shape }: UnknownKey,
  client: string,
): Diagnosis[] {
  if (isCommentKey(key)) return [];
  const meant = nearMiss(key, Object.keys(shape.keys));
  if (meant) {
    const fix = Object.hasOwn(table, meant) ? `Merge it into \`${meant}\`.` : `Write \`${meant}\`.`;
    return [finding('key-misspelt', document.at(path), `${client} ignores ${keyName(path)}.`, fix)];
  }
  if (shape.partial) return [];
  const message = `${keyName(path)} is not a key that dotrig knows, so ${client} probably ignores it.`;
  return [finding('key-unknown', document.at(path), message, 'Remove it, unless a newer release reads it.')];
}
