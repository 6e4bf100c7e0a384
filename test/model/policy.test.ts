import { describe, expect, test } from 'vitest';
import { CLAUDE } from '../../installer/clients/claude/client.ts';
import { startAt } from '../../installer/clients/start.ts';
import { settings } from '../doctor/cases/build.ts';
import { inProcess } from '../support/in-process.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { lostInModel, machineOf, POLICIES, wordsOf } from './policies.ts';

describe.each(Object.entries(POLICIES))('what policy takes from %s', (client, { files, rows }) => {
  oneIn(3, test).each(rows)('%s', (_name, policy, lost) => {
    expect(lostInModel(sandbox({ ...files, ...policy }, { git: false }), client)).toEqual(wordsOf(lost));
  });
});

test("the definitions, which every install asks for, are read without the user's settings", () => {
  const box = sandbox(POLICIES.claude.files, { git: false });
  const start = startAt(inProcess(box).context, box.repo, { ...machineOf(box), withPlugins: false });
  const config = CLAUDE.load(start);
  expect(config.definitions().length).toBeGreaterThan(0);
  box.write(settings({ model: 'written-later' }));
  expect(config.value(['model'])?.value).toBe('written-later');
});
