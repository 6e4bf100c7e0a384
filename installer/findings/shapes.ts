// No message quotes a value, as any of them may be a secret.
import type { Range, Shape } from '../clients/shape.ts';
import { hasTypeOf } from '../clients/shape-check.ts';
import type { Value } from '../formats/config.ts';
import { listed, nearMiss, quoted } from './wording.ts';

const SCALARS: Record<Extract<Shape, string>, string> = {
  any: 'anything',
  null: 'null',
  string: 'text',
  filled: 'text that is not empty',
  url: 'a URL',
  boolean: 'true or false',
  number: 'a number',
  count: 'a whole number',
  positive: 'a number above 0',
};

function describeRange({ from, to, whole }: Range): string {
  const kind = whole ? 'a whole number' : 'a number';
  if (!Number.isFinite(from)) return kind;
  return Number.isFinite(to) ? `${kind} from ${from} to ${to}` : `${kind} from ${from} up`;
}

export function describeShape(shape: Shape): string {
  if (typeof shape === 'string') return SCALARS[shape];
  if ('oneOf' in shape) return listed(shape.oneOf.map(quoted), 'or', shape.oneOf.length);
  if ('either' in shape) return shape.either.flatMap((one) => (one === 'null' ? [] : describeShape(one))).join(', or ');
  if ('from' in shape) return describeRange(shape);
  if ('list' in shape) return 'a list';
  return shape.required ? `a table with ${listed(shape.required.map(quoted))}` : 'a table of keys';
}

/** The number or the boolean that stands in quotes, where that would fit. */
export function unquoted(value: Value, shape: Shape): Value | undefined {
  if (typeof value !== 'string' || !/^(?:true|false|\d+)$/.test(value)) return undefined;
  const bare = JSON.parse(value.replace(/^0+\B/, '')) as Value;
  return hasTypeOf(bare, shape) ? bare : undefined;
}

export function remedy(value: Value, shape: Shape): string {
  if (value === null) return 'Remove the key instead of setting it to null.';
  if (typeof value !== 'string') return 'Correct the value, or remove the key.';
  const options = typeof shape === 'object' && 'either' in shape ? shape.either : [shape];
  const choices = options.flatMap((one) => (typeof one === 'object' && 'oneOf' in one ? one.oneOf : []));
  const meant = nearMiss(value, choices);
  if (meant) return `Write ${quoted(meant)}.`;
  if (unquoted(value, shape) !== undefined) return 'Remove the quotes around the value.';
  return options.some((one) => typeof one === 'object' && 'list' in one)
    ? 'Write it as a list, in [ ].'
    : 'Correct the value, or remove the key.';
}
