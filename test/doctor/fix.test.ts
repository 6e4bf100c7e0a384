import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { CONFIG, SETTINGS, script, settings, wired } from './cases/build.ts';
import { FIXABLE } from './cases/fixable.ts';
import { codes, problems } from './support.ts';

const userFiles = (box) => box.snapshot('.', { skip: ['home/.local'] });

oneIn(2, test).each(Object.entries(FIXABLE))('mends %s, and undo restores the bytes', (_name, files) => {
  const box = sandbox(files);
  const before = userFiles(box);
  expect(problems(box.report('doctor')).map(({ fixable }) => fixable)).not.toContain(false);

  const report = box.report('doctor --fix --yes');
  expect(problems(report)).toEqual([]);
  expect(report.code).toBe(0);
  expect(userFiles(box)).not.toEqual(before);

  expect(box.dotrig('undo --yes').code).toBe(0);
  expect(userFiles(box)).toEqual(before);
});

test('changes no other byte of a linked file, nor its mode', () => {
  const box = sandbox(FIXABLE['stray commas that hide a Write rule']);
  box.dotrig('doctor --fix --yes');
  expect(box.read(SETTINGS)).toBe('\uFEFF{\r\n\t"permissions": {"deny": ["Edit(a,].txt)", "Edit(probe.txt)"]}\r\n}');
  expect(box.isLink(SETTINGS)).toBe(true);
  expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o600);
});

test('moves a profile with its comments, and shows what it removes', () => {
  const box = sandbox(FIXABLE['a legacy profile']);
  const { stdout } = box.dotrig('doctor --fix --yes');
  const profile = 'home/.codex/cheap.config.toml';
  expect(box.read(profile)).toBe('# Good enough\nmodel = "gpt-6-luna" # and fast\n\n[features]\nmemories = false\n');
  expect(statSync(box.path(profile)).mode & 0o777).toBe(0o600);
  expect(box.read(CONFIG) + stdout).toContain('# For small jobs');
  expect(box.read(CONFIG)).toContain('[tui]\nanimations = false\n');
  expect(stdout).toContain('remove profile = "cheap"');
});

test.each([
  ['a comment in JSON', { [SETTINGS]: '{\n// mine\n"permissions": {"deny": ["Write(a)"]},\n}' }],
  ['a misspelt event', settings(wired({ command: 'true' }, 'Bash', 'PreToolUs'))],
  ['a guard that would void the file under its right name', settings({ hooks: { pretooluse: [{ command: 'true' }] } })],
  [
    'a profile that differs from its file',
    { [CONFIG]: '[profiles.a]\nmodel = "gpt-6-luna"', 'home/.codex/a.config.toml': '' },
  ],
  ['a profile whose name is a path', { [CONFIG]: '[profiles."../a"]\nmodel = "gpt-6-luna"' }],
  ["Claude Code's own state", { 'home/.claude.json': '{"a": 1,}' }],
  ['a text link that leads out of the project', { 'repo/AGENTS.md': '../home/CLAUDE.md', 'home/CLAUDE.md': 'Mine' }],
])('does not guess at %s', (_name, files) => {
  const box = sandbox(files);
  const before = box.snapshot();
  expect(box.dotrig('doctor --fix --yes').code).toBe(1);
  expect(box.snapshot()).toEqual(before);
});

test('under --project, leaves alone what the project links to', () => {
  const box = sandbox({
    ...settings(wired({ command: './a.sh' }), 'repo/.claude/settings.json'),
    'repo/a.sh': { link: '../home/a.sh' },
    'home/a.sh': script('#!/bin/sh\n', '644'),
  });
  const before = box.snapshot();
  expect(codes(box.report('doctor --project --fix --yes'))).toEqual(['hook-script-not-executable']);
  expect(box.snapshot()).toEqual(before);
});

test('previews, and never writes unasked', () => {
  const box = sandbox(FIXABLE['an event name']);
  const before = box.snapshot();
  const preview = box.dotrig('doctor --fix --dry-run');
  expect(preview.code).toBe(0);
  expect(preview.stdout).toMatch(/\+ +"PreToolUse"/);
  expect(box.dotrig('doctor --fix').code).toBe(2);
  expect(box.snapshot()).toEqual(before);
});

test("brings back dotrig's own missing link", () => {
  const box = sandbox();
  box.dotrig('install --yes');
  box.remove('home/.claude/hooks/protect-paths.sh');
  expect(codes(box.report('doctor'))).toContain('hook-script-missing');
  expect(problems(box.report('doctor --fix --yes'))).toEqual([]);
  expect(box.isLink('home/.claude/hooks/protect-paths.sh')).toBe(true);
});

test('does not take a # in a value for a comment, which would print the rest of a secret', () => {
  const headers = `headers = { Authorization = 'Bearer abc#Zq9xT4mKw2LpV8rN' }`;
  const box = sandbox({ [CONFIG]: `[mcp_servers.a]\nurl = "https://example.com/mcp"\n${headers}\n` });
  const { stdout } = box.dotrig('doctor --fix --dry-run');
  expect(stdout).toContain('becomes http_headers');
  expect(stdout).not.toMatch(/Zq9x|drop the comment/);
});
