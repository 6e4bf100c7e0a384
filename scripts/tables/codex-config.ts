// The shape of config.toml. `config/read` lists most keys, and given a wrong value it says what it expected.

import { join } from 'node:path';
import { stringify } from 'smol-toml';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import { entriesOf, type Table, type Value, valueAt } from '../../installer/formats/config.ts';
import { type CallCodex, outputOf, withAppServer, writeInHome } from './ask.ts';
import { HINTS } from './codex-hints.ts';
import { type Answer, learnTable, WRONG } from './learn-shape.ts';
import type { Tables } from './render.ts';

const CONFIG = '.codex/config.toml';

/** A key that Codex drops from a trusted project's file can hold anything there. */
async function droppedFromProject(how: Launch, call: CallCodex, keys: readonly string[]): Promise<string[]> {
  const cwd = join(how.env.HOME, 'project');
  writeInHome(how, CONFIG, stringify({ projects: { [cwd]: { trust_level: 'trusted' } } }));
  const dropped: string[] = [];
  for (const key of keys) {
    writeInHome(how, join('project', CONFIG), stringify({ [key]: WRONG }));
    if (!(await call('config/read', { cwd })).error) dropped.push(key);
  }
  return dropped;
}

export function configTables(how: Launch): Promise<Tables> {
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
    const { keys } = top.shape;
    const typed = Object.keys(keys).filter((key) => keys[key] !== 'any' || HINTS.skipped.includes(key));
    const USER_ONLY_KEYS = await droppedFromProject(how, call, typed.sort());
    writeInHome(how, CONFIG, '');
    return {
      USER_ONLY_KEYS,
      PROFILE_KEYS: entriesOf(profile)
        .map(([key]) => key)
        .sort(),
      LISTED_CONFIG: keys,
    };
  });
}
