// The shape of config.toml. `config/read` lists most keys, and given a wrong value it says what it expected.

import { stringify } from 'smol-toml';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import type { TableShape } from '../../installer/clients/shape.ts';
import { entriesOf, type Table, type Value, valueAt } from '../../installer/formats/config.ts';
import { outputOf, withAppServer, writeInHome } from './ask.ts';
import { HINTS } from './codex-hints.ts';
import { type Answer, learnTable } from './learn-shape.ts';

const CONFIG = '.codex/config.toml';

export function configShapes(how: Launch): Promise<{ keys: TableShape['keys']; profileKeys: string[] }> {
  const features = outputOf(how, ['features', 'list']).match(/^\w+(?= )/gm) ?? [];
  return withAppServer(how, async (call) => {
    const answers = new Map<string, Answer>();
    const ask = async (value: Value): Promise<Answer> => {
      const text = stringify(value);
      const known = answers.get(text);
      if (known) return known;
      writeInHome(how, CONFIG, text);
      const { result, error } = await call<{ config: Table }>('config/read', {});
      const answer = { error: error?.message ?? '', echo: result?.config };
      answers.set(text, answer);
      return answer;
    };
    const [top] = await learnTable({ name: '', ask, hints: { ...HINTS, keysAt: { ...HINTS.keysAt, features } } });
    if (!top) throw new Error(`config/read failed: ${(await ask({})).error}`);
    const profile = valueAt((await ask({ profiles: { any: {} } })).echo, ['profiles', 'any']);
    writeInHome(how, CONFIG, '');
    return { keys: top.shape.keys, profileKeys: entriesOf(profile).map(([key]) => key) };
  });
}
