// No message quotes a value, as any of them may be a secret.
import type { Shape } from '../clients/shape.ts';
import { fitsOutwardly } from '../clients/shape-check.ts';
import type { Value } from '../formats/config.ts';
import { listed, nearMiss, quoted } from './wording.ts';

const SCALARS: Record<Extract<Shape, string>, string> = {
  any: 'anything',
  null: 'null',
  string: 'text',
  url: 'a URL',
  boolean: 'true or false',
  number: 'a number',
  count: 'a whole number',
  positive: 'a number above 0',
};

export function describeShape(shape: Shape): string {
  if (typeof shape === 'string') return SCALARS[shape];
  if ('oneOf' in shape) return listed(shape.oneOf.map(quoted), 'or', shape.oneOf.length);
  if ('either' in shape) return shape.either.flatMap((one) => (one === 'null' ? [] : describeShape(one))).join(', or ');
  if ('list' in shape) return 'a list';
  return shape.required ? `a table with ${listed(shape.required.map(quoted))}` : 'a table of keys';
}

export function remedy(value: Value, shape: Shape): string {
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
