// The shapes of Claude Code's settings. Its schema says what a key should hold, but not that the client forgives many
// other values, so each key is also tried with values of every kind.
import { driveClaude } from '../../installer/clients/driver/claude.ts';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import { mapOf, type Shape } from '../../installer/clients/shape.ts';
import { askClaude, writeInHome } from './ask.ts';
import { anyOf, declaredShape, type Schema } from './json-schema.ts';

/** No key takes the items of `list` or the values of `table`, unless it ignores bad ones. */
const SAMPLES = { null: null, boolean: true, string: 'text', list: [[]], table: { key: [[]] } };
type Kind = keyof typeof SAMPLES;
const KINDS = Object.keys(SAMPLES) as Kind[];

/** Whether the client takes the sample of this kind at a key path. */
type Takes = (path: string[], kind: Kind) => boolean;
type Choice = (path: string[]) => boolean;

/** The bundled skill update-config sends the schema to the model. */
export async function settingsSchema(how: Launch): Promise<Schema> {
  const { requests } = await driveClaude(how, { prompt: '/update-config' });
  const messages = (requests[0]?.messages ?? []) as { content: string | { text?: string }[] }[];
  const texts = messages.flatMap(({ content }) => (Array.isArray(content) ? content.map(({ text }) => text) : content));
  const json = /JSON Schema\n+```json\n([^]*?)\n```/.exec(texts.join('\n'))?.[1];
  if (!json) throw new Error('/update-config sent no settings schema');
  return JSON.parse(json) as Schema;
}

/** Loads these as the user's settings. `rejected` has the dotted path of each value that voids the file. */
export function trySettings(how: Launch, settings: unknown): { effective: object; rejected: string[] } {
  writeInHome(how, '.claude/settings.json', JSON.stringify(settings));
  const { effective, errors = [] } = askClaude<{ effective: object; errors?: { path: string }[] }>(how, 'get_settings');
  writeInHome(how, '.claude/settings.json', '{}');
  return { effective, rejected: errors.map(({ path }) => path) };
}

/** Settings in which the chosen keys at this depth hold the value. */
function filled(schema: Schema, depth: number, value: unknown, isChosen: Choice, path: string[] = []): unknown {
  if (path.length === depth) return isChosen(path) ? value : undefined;
  if (!schema.properties) return undefined;
  return Object.fromEntries(
    Object.entries(schema.properties).map(([key, inner]) => [
      key,
      filled(inner, depth, value, isChosen, [...path, key]),
    ]),
  );
}

/** The client names every bad value in a file, so the chosen keys share one run for each depth and kind. */
function tryTogether(how: Launch, schema: Schema, isChosen: Choice): Takes {
  const runs = new Map<string, string[]>();
  return (path, kind) => {
    const run = `${path.length} ${kind}`;
    const rejected = runs.get(run) ?? trySettings(how, filled(schema, path.length, SAMPLES[kind], isChosen)).rejected;
    runs.set(run, rejected);
    // A fault inside a union is reported at the union, above the key.
    const key = `${path.join('.')}.`;
    return !rejected.some((fault) => key.startsWith(`${fault}.`) || `${fault}.`.startsWith(key));
  };
}

/**
 * A forgiven value can hide a fault beside it: a bad `sandbox.filesystem.allow` makes the client drop `allowRead`. So
 * the keys that do not take everything are tried again without those that do.
 */
function tryApart(how: Launch, schema: Schema): Takes {
  const together = tryTogether(how, schema, () => true);
  const isLenient: Choice = (path) => KINDS.every((kind) => together(path, kind));
  const apart = tryTogether(how, schema, (path) => !isLenient(path));
  return (path, kind) => isLenient(path) || apart(path, kind);
}

function ownShape(schema: Schema, path: string[], takes: Takes): Shape {
  if (schema.properties) return { keys: shapesOfKeys(schema, path, takes), required: schema.required };
  if (schema.type === 'array' && takes(path, 'list')) return { list: 'any' };
  if (schema.type === 'object' && takes(path, 'table')) return mapOf('any');
  return declaredShape(schema);
}

function shapeAt(schema: Schema, path: string[], takes: Takes): Shape {
  const taken = KINDS.filter((kind) => takes(path, kind));
  if (taken.length === KINDS.length) return 'any';
  return anyOf([ownShape(schema, path, takes), ...taken.filter((kind) => kind !== 'list' && kind !== 'table')]);
}

function shapesOfKeys({ properties = {} }: Schema, path: string[], takes: Takes): Record<string, Shape> {
  return Object.fromEntries(
    Object.entries(properties).map(([key, inner]) => [key, shapeAt(inner, [...path, key], takes)]),
  );
}

export function settingsShapes(how: Launch, schema: Schema): Record<string, Shape> {
  return shapesOfKeys(schema, [], tryApart(how, schema));
}
