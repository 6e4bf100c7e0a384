import { expect, test } from 'vitest';
import { problems } from '../doctor/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { CONFIG, FILES, PROFILES, PROJECT_CONFIG, profile, trust } from './profiles.ts';
import { explain } from './support.ts';

const SSH = profile('"~/.ssh" = "deny"');

test.each(PROFILES)('explain and doctor under $name', async ({ files, access, code }) => {
  const box = sandbox(files);
  trust(box);
  const said = {};
  for (const path of Object.keys(access)) {
    const runs = async (tool) => (await explain(box, `${tool}(${path})`, 'codex')).outcome === 'runs';
    said[path] = `${(await runs('Read')) ? 'r' : ''}${(await runs('Edit')) ? 'w' : ''}` || '-';
  }
  expect(said).toEqual(access);
  expect(problems(box.report('doctor')).map((found) => found.code)).toEqual(code ? [code] : []);
});

test('the answer names the entry and its line, also without --client', () => {
  const box = sandbox({ ...FILES, [CONFIG]: SSH });
  const report = box.report(['explain', 'Read(~/.ssh/config)', '--client', 'codex']);
  expect(report).toMatchObject({ decision: 'deny', rule: '"~/.ssh" = "deny"', path: box.path(CONFIG), line: 7 });
  expect(box.dotrig(['explain', 'Read(~/.ssh/config)']).stdout).toContain('Codex refuses it');
  expect(box.dotrig(['explain', 'Read(lock)']).stdout).not.toContain('Codex');
});

test('an entry that is not in force says why', async () => {
  const whyUnused = async (box) => (await explain(box, 'Read(~/.ssh/config)', 'codex')).others[0].why;
  expect(await whyUnused(sandbox({ [PROJECT_CONFIG]: SSH }))).toContain('trust');
  const box = sandbox({ [CONFIG]: SSH, [PROJECT_CONFIG]: 'sandbox_mode = "read-only"\n' });
  trust(box);
  expect(await whyUnused(box)).toContain('`sandbox_mode`');
  expect(await explain(box, 'default_permissions', 'codex')).toMatchObject({
    value: null,
    others: [{ why: expect.stringContaining('replaces it') }],
  });
});

test.each([
  ['sandbox_mode = "read-only"', SSH, ['codex-permissions-off']],
  ['sandbox_mode = "read-only"', profile('', 'lock = "read"'), []],
  ['sandbox_mode = "danger-full-access"', SSH, []],
  ['default_permissions = "kit"', SSH, []],
  ['default_permissions = "bare"\n[permissions.bare]', SSH, ['codex-permissions-unusable']],
])('a profile file with %j', (text, config, expected) => {
  const path = 'home/.codex/p.config.toml';
  const box = sandbox({ [CONFIG]: config, [path]: `${text}\n` });
  expect(problems(box.report('doctor'))).toMatchObject(
    expected.map((code) => ({ code, path: box.path(path), line: 1 })),
  );
});

test.each([
  ['the least that a command needs', { [CONFIG]: profile('":minimal" = "read"', '"." = "write"', '') }],
  ['a denied root', { [CONFIG]: profile('":root" = "deny"\n":minimal" = "read"') }],
  ['a profile that is not in use', { [CONFIG]: `${SSH}[permissions.spare]\n` }],
  ['a virtual environment named .env', { [CONFIG]: profile('', '"**/.env" = "deny"'), 'repo/.env/pyvenv.cfg': '' }],
  ['a loose glob on a folder of code', { [CONFIG]: profile('', '"**/*token*" = "deny"'), 'repo/tokenizer/a.py': '' }],
])('doctor has nothing against %s', (_name, files) => {
  expect(problems(sandbox(files).report('doctor'))).toEqual([]);
});
