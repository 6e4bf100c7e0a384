// Learns the shape of a value in config.toml by trying values, and reading what Codex says of each.

import { type Shape, STRINGS, type TableShape } from '../../installer/clients/shape.ts';
import { entriesOf, type KeyPath, type Table, type Value, valueAt } from '../../installer/formats/config.ts';
import { anyOf } from './json-schema.ts';

/** Codex's error, or else the value as it has read it. */
export interface Answer {
  error: string;
  echo?: Value;
}

/** One place in the file. Its name has `*` for a key that the user picks, and `[]` for an item. */
export interface Spot {
  name: string;
  ask(value: Value): Promise<Answer>;
  hints: Hints;
}

/** What is worth trying. Codex decides which of it counts. */
export interface Hints {
  /** Keys, in any table. */
  keys: readonly string[];
  /** Keys of one table, where Codex does not say which key it objects to. */
  keysAt: Readonly<Record<string, readonly string[]>>;
  /** Choices, where Codex does not list them. */
  words: readonly string[];
  /** What a table needs before Codex looks further than its types. */
  bases: Readonly<Record<string, Table>>;
  skipped: readonly string[];
}

/** With a value that fits it. */
interface Learnt {
  shape: Shape;
  sample: Value;
}

/** No type takes it. */
export const WRONG = [[[[1.5]]]];
const OWN_NAME = 'zz';
/** Text that passes for a key on the keyboard, a path or an address, and is none of Codex's choices. */
const TEXTS = ['ctrl-f9', '/zz', 'https://zz.invalid'];
const LARGE = 2 ** 40;
/** A limit that another key sets is none of this key's own. */
const BETWEEN_KEYS = /must be at (?:least|most) [a-z]/;
const RETIRED = /no longer supported/;
const TYPE_ERROR =
  /invalid (?:type|value|length)|unknown (?:variant|field)|missing field|did not match any variant|wanted|expected (?:table|empty)/;

async function takes(spot: Spot, value: Value): Promise<boolean> {
  return !TYPE_ERROR.test((await spot.ask(value)).error);
}

async function taken<One extends Value>(spot: Spot, values: readonly One[]): Promise<One[]> {
  const kept: One[] = [];
  for (const value of values) if (await takes(spot, value)) kept.push(value);
  return kept;
}

function inside(spot: Spot, name: string, at: KeyPath, wrap: (value: Value) => Value): Spot {
  const ask = async (value: Value): Promise<Answer> => {
    const { error, echo } = await spot.ask(wrap(value));
    return { error, echo: valueAt(echo, at) };
  };
  return { ...spot, name: spot.name ? `${spot.name}.${name}` : name, ask };
}

function under(spot: Spot, key: string, base: Table, name = key): Spot {
  return inside(spot, name, [key], (value) => ({ ...base, [key]: value }));
}

/** The last number on the way from `good` to `far` of which Codex says no more than of `good`. */
async function limit(spot: Spot, good: number, far: number): Promise<number> {
  const errorOf = async (value: number): Promise<string> => {
    const { error } = await spot.ask(value);
    return BETWEEN_KEYS.test(error) ? '' : error;
  };
  const usual = await errorOf(good);
  const passes = async (value: number): Promise<boolean> => (await errorOf(value)) === usual;
  if (await passes(far)) return far * Number.POSITIVE_INFINITY;
  // Most limits are those of a type, and this spares the search for them.
  for (const edge of far < 0 ? [0, 1] : [2 ** 32 - 1, 2 ** 16 - 1]) {
    if ((await passes(edge)) && !(await passes(edge + Math.sign(far)))) return edge;
  }
  let [inner, outer] = [good, far];
  while (Math.abs(outer - inner) > 1) {
    const middle = Math.trunc((inner + outer) / 2);
    if (await passes(middle)) inner = middle;
    else outer = middle;
  }
  return inner;
}

async function learnNumber(spot: Spot): Promise<Learnt[]> {
  if (!(await takes(spot, 1))) return [];
  let sample = 1;
  for (const candidate of [1, 50, 20_000]) {
    if ((await spot.ask(candidate)).error) continue;
    sample = candidate;
    break;
  }
  const [from, to] = [await limit(spot, sample, -LARGE), await limit(spot, sample, LARGE)];
  const whole = !(await takes(spot, 0.5));
  if (!whole && from === 1 && to > LARGE) return [{ shape: 'positive', sample }];
  const isCount = whole && from === 0 && to > LARGE;
  return [{ shape: isCount ? 'count' : { from, to, whole }, sample }];
}

async function learnText(spot: Spot, mayBeWord: boolean): Promise<Learnt[]> {
  for (const sample of TEXTS) {
    const { error } = await spot.ask(sample);
    const choices = /unknown variant `[^`]*`, expected (.*)/.exec(error)?.[1]?.match(/(?<=`)[\w-]+(?=`)/g);
    if (choices) return learnChoices(spot, choices);
    if (/invalid type: string/.test(error)) return [];
    if (!TYPE_ERROR.test(error)) return [{ shape: !error && (await spot.ask('')).error ? 'filled' : 'string', sample }];
  }
  const words = await taken(spot, mayBeWord ? spot.hints.words : []);
  return words.slice(0, 1).map((sample) => ({ shape: { oneOf: words }, sample }));
}

/** A choice is a word, or a table with that word as its one key. */
async function learnChoices(spot: Spot, choices: readonly string[]): Promise<Learnt[]> {
  const plain = await taken(spot, choices);
  const words: string[] = [];
  for (const word of plain) if (!RETIRED.test((await spot.ask(word)).error)) words.push(word);
  const options: Learnt[] = words.slice(0, 1).map((sample) => ({ shape: { oneOf: words }, sample }));
  for (const key of choices.filter((choice) => !plain.includes(choice))) {
    const { shape, sample } = await learn(under(spot, key, {}));
    options.push({ shape: { keys: { [key]: shape }, required: [key], closed: true }, sample: { [key]: sample } });
  }
  return options;
}

/** The keys that Codex objects to when they hold `value`, found by halving. */
async function objectedTo(spot: Spot, base: Table, keys: readonly string[], value: Value): Promise<string[]> {
  if (keys.length === 0) return [];
  const { error } = await spot.ask({ ...base, ...Object.fromEntries(keys.map((key) => [key, value])) });
  // One objection of another kind can hide those to a type.
  if (value === WRONG ? error === (await spot.ask(base)).error : !TYPE_ERROR.test(error)) return [];
  if (keys.length === 1) return [...keys];
  const half = keys.length >> 1;
  const first = await objectedTo(spot, base, keys.slice(0, half), value);
  return [...first, ...(await objectedTo(spot, base, keys.slice(half), value))];
}

/** The keys that a table must have. Codex names one at a time. */
async function requiredIn(spot: Spot): Promise<Table> {
  const missingFrom = async (table: Table): Promise<string | undefined> =>
    /missing field `(\w+)`/.exec((await spot.ask(table)).error)?.[1];
  const base: Table = {};
  for (let key = await missingFrom(base); key && !(key in base); key = await missingFrom(base)) {
    const own = key;
    const ask = async (value: Value): Promise<Answer> => {
      const table = { ...base, [own]: value };
      const [answer, next] = [await spot.ask(table), await missingFrom(table)];
      // That the next key of this table is missing says nothing against the value.
      const isBeside = next !== undefined && (await missingFrom({ ...table, [next]: WRONG })) !== next;
      return isBeside ? { error: '' } : answer;
    };
    base[key] = (await learn({ ...under(spot, key, base), ask })).sample;
  }
  return base;
}

export async function learnTable(spot: Spot): Promise<{ shape: TableShape; sample: Table }[]> {
  const { bases, keysAt, keys: anywhere, skipped } = spot.hints;
  const required = await requiredIn(spot);
  const base = { ...bases[spot.name], ...required };
  const { error, echo } = await spot.ask(base);
  if (TYPE_ERROR.test(error)) return [];
  const stranger = (await spot.ask({ ...base, [OWN_NAME]: WRONG })).error;
  const listed = /unknown field `zz`, expected (.*)/.exec(stranger)?.[1]?.match(/(?<=`)\w+(?=`)/g);
  const others = listed || !TYPE_ERROR.test(stranger) ? undefined : await options(under(spot, OWN_NAME, base, '*'));
  const [other] = others ?? [];
  const closed = TYPE_ERROR.test(stranger) && !other;
  const named = [...Object.keys(base), ...entriesOf(echo).map(([key]) => key), ...(keysAt[spot.name] ?? [])];
  const untried = anywhere.filter((key) => !named.includes(key));
  const found = closed ? (listed ?? []) : await objectedTo(spot, base, untried, other?.sample ?? WRONG);
  const shape: TableShape = { keys: {}, others: others && other && anyOf(others.map((one) => one.shape)) };
  const keys: Record<string, Shape> = {};
  for (const key of new Set([...named, ...found])) {
    const inner = under(spot, key, base);
    const own = skipped.includes(inner.name) ? 'any' : (await learn(inner)).shape;
    if (JSON.stringify(own) !== JSON.stringify(shape.others)) keys[key] = own;
  }
  if (Object.keys(required).length > 0) shape.required = Object.keys(required);
  // Where Codex lists no key and none is hinted at, the keys are unknown.
  if (closed && Object.keys(keys).length > 0) shape.closed = true;
  else if (Object.keys(keys).length === 0) shape.others ??= 'any';
  return [{ shape: { ...shape, keys }, sample: base }];
}

async function learnList(spot: Spot): Promise<Learnt[]> {
  if (!(await takes(spot, []))) return [];
  const { shape } = await learn(inside(spot, '[]', [0], (value) => [value]));
  return [{ shape: shape === 'string' ? STRINGS : { list: shape }, sample: [] }];
}

/** Each kind of value that fits. The error for a wrong one mostly names the only kind, which spares trying the rest. */
async function options(spot: Spot): Promise<Learnt[]> {
  const { error } = await spot.ask(WRONG);
  if (!TYPE_ERROR.test(error)) return [{ shape: 'any', sample: true }];
  const boolean: Learnt[] = [{ shape: 'boolean', sample: true }];
  if (/invalid type: sequence, expected a boolean/.test(error) && (await takes(spot, true))) return boolean;
  const isTable = /expected (?:struct|a map)/.test((await spot.ask(1.5)).error);
  if (!isTable && /expected (?:a|path) string/.test(error) && !(await takes(spot, []))) return learnText(spot, false);
  const simple = isTable ? [] : [...((await takes(spot, true)) ? boolean : []), ...(await learnNumber(spot))];
  const texts = isTable ? [] : await learnText(spot, simple.length === 0);
  const isChoice = /unknown variant `zz`/.test((await spot.ask({ [OWN_NAME]: 1 })).error) && texts.length > 0;
  if (isChoice) return texts;
  const scalars = [...simple, ...texts];
  const [table] = await learnTable(spot);
  if (!table) return [...scalars, ...(await learnList(spot))];
  // Codex can give the items of a list to a table's keys in turn, so an empty list may pass for an empty table.
  return [...scalars, (await takes(spot, [])) ? { ...table, shape: { ...table.shape, orEmptyList: true } } : table];
}

async function learn(spot: Spot): Promise<Learnt> {
  const all = await options(spot);
  // Where no value was found that fits, none is held against the user.
  return { shape: anyOf(all.map(({ shape }) => shape)), sample: all[0]?.sample ?? true };
}
