// What the model says of Codex's permission profiles and of a star in a rule, put to Codex.

import { expect, test } from 'vitest';
import { codexPatch } from '../../installer/clients/driver/codex.ts';
import { CONFIG, FILES, PROFILES, profile, trust } from '../explain/profiles.ts';
import { CODEX_RULES } from '../explain/support.ts';
import { patchText } from '../hooks/hook.ts';
import { codex, codexShell } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

const outputsOf = ({ requests }) =>
  (requests.at(-1)?.input ?? []).flatMap(({ type, output }) =>
    type?.endsWith('_output') ? JSON.stringify(output) : [],
  );

async function accessTo(box, paths, args = []) {
  const probe = (path, index) => `cat ${path} >/dev/null && echo r@${index}@; (: >> ${path}) && echo w@${index}@`;
  const [output = ''] = outputsOf(await codex(box, { args, calls: [codexShell(paths.map(probe).join('; '))] }));
  const found = (index) => ['r', 'w'].filter((use) => output.includes(`\\n${use}@${index}@`)).join('') || '-';
  return Object.fromEntries(paths.map((path, index) => [path, found(index)]));
}

test.each(PROFILES)('Codex under $name', async ({ files, access }) => {
  const box = sandbox(files);
  trust(box);
  expect(await accessTo(box, Object.keys(access))).toEqual(access);
});

test("a selected profile file's mode switches the denials off", async () => {
  const box = sandbox({
    ...FILES,
    [CONFIG]: profile('"~/.ssh" = "deny"'),
    'home/.codex/p.config.toml': 'sandbox_mode = "read-only"\n',
  });
  expect(await accessTo(box, ['~/.ssh/config'], ['--profile', 'p'])).toEqual({ '~/.ssh/config': 'r' });
});

test('a patch to a read-only file depends on approval', async () => {
  const box = sandbox({ ...FILES, [CONFIG]: profile('', 'lock = "read"') });
  const calls = [codexPatch(patchText('*** Update File: lock', '@@', '-x', '+y'))];
  expect(outputsOf(await codex(box, { calls })).join()).toMatch(/approval/);
  expect(box.read('repo/lock')).toBe('x\n');
});

test('a star in a rule matches only a star in quotes', async () => {
  const box = sandbox({
    [CONFIG]: 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n',
    [CODEX_RULES]: 'prefix_rule(["echo", "*"], "forbidden")\nprefix_rule(["echo", "a*"], "forbidden")\n',
  });
  const calls = ['echo x', 'echo *', 'echo ab', "echo '*'"].map(codexShell);
  expect(outputsOf(await codex(box, { calls })).map((output) => /policy forbids/.test(output))).toEqual([
    false,
    false,
    false,
    true,
  ]);
});
