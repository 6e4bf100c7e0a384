// The shapes of the top-level keys of config.toml. `config/read` lists the keys, and given a wrong value it says what
// it expected.

import type { Launch } from '../../installer/clients/driver/launch.ts';
import { mapOf, type Shape, STRINGS } from '../../installer/clients/shape.ts';
import { withAppServer, writeInHome } from './ask.ts';

/** Neither text, a whole number nor a table, so every key rejects it. */
const WRONG_VALUE = '1.5';

const EXPECTED: readonly (readonly [RegExp, Shape])[] = [
  [/expected (?:a|path) string/, 'string'],
  [/expected a boolean/, 'boolean'],
  [/expected u(?:\d+|size)/, 'count'],
  [/expected i\d+/, 'number'],
  // The message does not say of what. Every list at the top level holds text.
  [/expected a sequence/, STRINGS],
  [/expected (?:struct|a map|internally tagged enum)/, mapOf('any')],
  [/untagged enum/, 'any'],
];

async function shapeOf(key: string, errorFor: (value: string) => Promise<string>): Promise<Shape> {
  const error = await errorFor(WRONG_VALUE);
  const shape = EXPECTED.find(([pattern]) => pattern.test(error))?.[1];
  if (shape) return shape;
  const choices = /unknown variant `\?`, expected (.*)/.exec(await errorFor('"?"'))?.[1]?.match(/(?<=`)[\w-]+(?=`)/g);
  if (!choices) throw new Error(`Cannot tell the shape of ${key} from "${error}". Add the wording to EXPECTED.`);
  return { oneOf: choices };
}

export function configShapes(how: Launch, skipped: readonly string[]): Promise<Record<string, Shape>> {
  return withAppServer(how, async (call) => {
    const { result, error } = await call<{ config: object }>('config/read', {});
    if (!result) throw new Error(`config/read failed: ${error?.message}`);
    const shapes: Record<string, Shape> = {};
    for (const key of Object.keys(result.config).filter((name) => !skipped.includes(name))) {
      shapes[key] = await shapeOf(key, async (value) => {
        writeInHome(how, '.codex/config.toml', `${key} = ${value}\n`);
        return (await call('config/read', {})).error?.message ?? '';
      });
    }
    writeInHome(how, '.codex/config.toml', '');
    return shapes;
  });
}
