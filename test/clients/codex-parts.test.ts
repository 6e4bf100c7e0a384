// What the model says of Codex's skills, hooks and servers, against the client.
import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CODEX_HOOKS, CONFIG, script, settings, wired } from '../doctor/cases/build.ts';
import { codes, examineHere } from '../doctor/support.ts';
import { setupOf } from '../model/support.ts';
import { codex } from '../support/clients.ts';
import { skill } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';

test.each([
  [1900, ['deep', 'packaged', 'top']],
  [2100, ['packaged', 'top']],
])('the skills that it finds beside %d folders in node_modules', async (count, names) => {
  const box = sandbox(
    under('home/.agents/skills', {
      'top/SKILL.md': skill('top'),
      'top/node_modules/a/SKILL.md': skill('packaged'),
      'z/a/b/c/SKILL.md': skill('deep'),
    }),
  );
  for (let index = 0; index < count; index++) mkdirSync(box.path(`home/.agents/skills/top/node_modules/m${index}`));
  expect(
    setupOf(box)
      .codex.definitions()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
  expect(codes(await examineHere(box)).includes('codex-skill-search-cut')).toBe(!names.includes('deep'));
  expect(JSON.stringify((await codex(box)).requests[0]).match(/(?<=- )(?:deep|packaged|top)(?=:)/g)).toEqual(names);
});

test("a hook gets the variables of .env, and none for its event or the project's folder", async () => {
  const events = ['SessionStart', 'UserPromptSubmit', 'Stop'];
  const hooks = Object.assign(
    {},
    ...events.map((event) => wired({ command: `env > ${event}` }, undefined, event).hooks),
  );
  const box = sandbox({ ...settings({ hooks }, CODEX_HOOKS), 'home/.codex/.env': 'FILE=x\n' });
  await codex(box, { prompt: 'MARK', args: ['--dangerously-bypass-hook-trust'] });
  for (const event of events) {
    expect(box.read(`repo/${event}`)).toMatch(/^FILE=x$/m);
    expect(box.read(`repo/${event}`)).not.toMatch(/=.*MARK|^CLAUDE_|^\w*(?:TOOL|SESSION|PROJECT)\w*=/m);
  }
});

test('a server gets a ~ as it is written', async () => {
  const box = sandbox({ 'home/note': script('#!/bin/sh\nprintf %s "$1 $KEY" > got\n') });
  box.write({
    [CONFIG]: `[mcp_servers.s]\ncommand = "${box.home}/note"\nargs = ["--root=~/a"]\nenv = { KEY = "~/b" }\nrequired = true\n`,
  });
  await codex(box);
  expect(box.read('repo/got')).toBe('--root=~/a ~/b');
});
