import { chmodSync, readlinkSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, editJson, expectSettled, LIVED_IN, otherRelease, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

const SETTINGS = 'home/.claude/settings.json';

function installed(files = {}, flags = '') {
  const box = sandbox(files);
  succeed(box, `install --yes ${flags}`);
  return box;
}

function statesOf(box, state) {
  const { items } = box.report('status');
  return items.filter((item) => item.state === state).map(({ item, setting }) => setting ?? item);
}

oneIn(2, test).each(['', '--copy'])('an upgrade follows the kit where the user has not been: %s', (flags) => {
  const box = installed({}, flags);
  const upgraded = otherRelease(box);
  box.write({
    'home/.claude/agents/debugger.md': `${box.read('home/.claude/agents/debugger.md')}MARK_EDIT\n`,
    'home/.codex/config.toml': box.read('home/.codex/config.toml').replace('"gpt-6.2-sol"', '"mine"'),
    'release/claude/agents/debugger.md': agent('debugger', 'MARK_NEW'),
    'release/claude/agents/architect.md': agent('architect', 'MARK_NEW'),
    'release/claude/agents/fresh.md': agent('fresh'),
    'release/codex/config.toml': 'model = "newer"\nsandbox_mode = "read-only"\n',
  });
  box.remove('home/.claude/commands/tdd.md');
  box.remove('release/claude/commands/adr.md');
  editJson(box, SETTINGS, ({ permissions, hooks }) => {
    permissions.deny.shift();
    hooks.PreToolUse[0].matcher = 'Bash';
  });
  editJson(box, 'release/claude/settings.json', ({ permissions, hooks }) => {
    permissions.allow = ['Bash(true)'];
    hooks.Stop[0].hooks[0].timeout = 3;
  });

  expect(upgraded('status').code).toBe(1);
  const { code, stdout } = upgraded('install --yes');
  expect(code).toBe(0);
  expect(stdout).toMatch(/debugger\.md.*install-edited/);
  expect(stdout).toMatch(/tdd\.md.*install-missing/);
  expect(stdout).toContain('it stays out: deny Read(.env)');
  expect(box.read('home/.claude/agents/debugger.md')).toContain('MARK_EDIT');
  expect(box.read('home/.claude/agents/architect.md')).toContain('MARK_NEW');
  expect(box.read('home/.codex/agents/architect.toml')).toContain('MARK_NEW');
  expect(box.exists('home/.claude/agents/fresh.md')).toBe(true);
  for (const gone of ['.claude/commands/tdd.md', '.claude/commands/adr.md', '.agents/skills/adr']) {
    expect(box.exists(`home/${gone}`)).toBe(false);
  }
  expect(box.read('home/.codex/config.toml')).toBe('model = "mine"\nsandbox_mode = "read-only"\n');
  const { permissions, hooks } = box.readJson(SETTINGS);
  expect(permissions.allow).toEqual(['Bash(true)']);
  expect(permissions.deny).not.toContain('Read(.env)');
  expect(hooks.PreToolUse.map(({ matcher }) => matcher)).toEqual(['Bash']);
  expect(hooks.Stop[0].hooks[0].timeout).toBe(3);
  expect(upgraded('status').code).toBe(0);
});

test('status tells what is edited and missing, and replace resets it', () => {
  const box = installed();
  const pristine = box.read('home/.claude/commands/pr.md');
  box.remove('home/.claude/agents/architect.md');
  box.write({
    'home/.claude/output-styles/concise.md': 'Edited.\n',
    'home/.claude/commands/pr.md': `${pristine}More.\n`,
  });
  editJson(box, SETTINGS, (settings) => delete settings.statusLine);
  expect(statesOf(box, 'missing')).toEqual(['agents/architect', 'statusLine']);
  expect(statesOf(box, 'edited')).toEqual(['commands/pr', 'output-styles/concise']);
  succeed(box, 'install --yes --on-conflict replace');
  expect(box.read('home/.claude/commands/pr.md')).toBe(pristine);
  expect(box.report('status').items.every(({ state }) => state === 'installed')).toBe(true);
});

oneIn(2, test).each([
  ['settings.json', (text) => text.replace('{', '{\n  "theme": "dark",')],
  ['CLAUDE.md', (text) => `${text}- MARK_REMEMBERED\n`],
  ['agents/debugger.md', (text) => `${text}MARK_SAVED\n`],
])('a file that replaced the link %s is told, and mended with its content', (name, edit) => {
  const box = installed();
  const path = `home/.claude/${name}`;
  const content = edit(box.read(path));
  box.remove(path);
  box.write({ [path]: content });
  expect(box.dotrig('status')).toMatchObject({ code: 1, stdout: expect.stringContaining('link replaced by a file') });
  succeed(box, 'install --yes');
  expect([box.isLink(path), box.read(path)]).toEqual([true, content]);
  expectSettled(box);
});

test('settings written from nothing over the link are joined with those behind it', () => {
  const box = installed(LIVED_IN);
  box.remove(SETTINGS);
  box.write({ [SETTINGS]: '{"theme":"dark","model":"opus"}' });
  succeed(box, 'install --yes');
  expect(box.readJson(SETTINGS)).toMatchObject({
    theme: 'dark',
    model: 'opus',
    env: { EDITOR: 'vi' },
    hooks: { PreToolUse: [{}] },
  });
  expectSettled(box);
});

test("a CLAUDE.md of the user's own in place of the link moves the kit's to a rule", () => {
  const box = installed();
  box.remove('home/.claude/CLAUDE.md');
  box.write({ 'home/.claude/CLAUDE.md': 'Mine.\n' });
  succeed(box, 'install --yes');
  expect(box.read('home/.claude/CLAUDE.md')).toBe('Mine.\n');
  expect(box.isLink('home/.claude/rules/dotrig.md')).toBe(true);
  expectSettled(box);
});

test('what a hook needs comes back', () => {
  const box = installed();
  const before = box.snapshot('home/.claude');
  box.remove('home/.claude/hooks/protect-paths.sh');
  box.write({ 'home/.claude/dotrig/runtime/protect-paths.cjs': '' });
  chmodSync(box.path('home/.claude/dotrig/hooks/notify.sh'), 0o644);
  succeed(box, 'install --yes');
  expect(box.snapshot('home/.claude')).toEqual(before);
});

test('choices are remembered, and a later one replaces an earlier one', () => {
  const box = installed({}, '--client claude --skip hooks/notify,agents --copy');
  expectSettled(box);
  expect([box.exists('home/.codex'), box.exists('home/.claude/agents')]).toEqual([false, false]);
  expect(box.read(SETTINGS)).not.toContain('notify');
  expect(Object.values(box.snapshot('home')).filter((entry) => entry.startsWith('link'))).toEqual([]);
  succeed(box, 'install --yes --only agents/debugger');
  expect(Object.keys(box.snapshot('home/.claude'))).toEqual([
    '.',
    '.dotrig-claude.json',
    'agents',
    'agents/debugger.md',
  ]);
  succeed(box, 'install --yes --only all');
  expect(box.read(SETTINGS)).toContain('notify');
});

test("a value asked for goes over the user's, which comes back", () => {
  const box = sandbox(LIVED_IN);
  const before = box.snapshot();
  succeed(box, ['install', '--yes', '--codex-model', 'a"b\n[x]', '--output-style', 'Concise']);
  expect(box.read('home/.codex/config.toml')).toContain('model = "a\\"b\\n[x]" # cheap');
  expect(box.readJson(SETTINGS).outputStyle).toBe('Concise');
  expectSettled(box);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot()).toEqual(before);
});

test('Codex keeps its instructions as Claude Code comes and goes', () => {
  const box = installed({}, '--client codex');
  const target = () => readlinkSync(box.path('home/.codex/AGENTS.md'));
  expect(target()).toBe('dotrig/CLAUDE.md');
  succeed(box, 'install --yes --client claude,codex');
  expect(target()).toBe('../.claude/dotrig/CLAUDE.md');
  succeed(box, 'uninstall --yes --client claude');
  expect(target()).toBe('dotrig/CLAUDE.md');
  expect(box.exists('home/.claude')).toBe(false);
  expectSettled(box);
});

test('an edited constitution stays for both clients, and is not doubled by the next install', () => {
  const box = installed();
  const edited = `${box.read('home/.claude/CLAUDE.md')}- MARK_EDIT\n`;
  box.write({ 'home/.claude/CLAUDE.md': edited });
  succeed(box, 'uninstall --yes');
  succeed(box, 'install --yes');
  expect([box.read('home/.claude/CLAUDE.md'), box.read('home/.codex/AGENTS.md')]).toEqual([edited, edited]);
  expect(box.exists('home/.claude/rules')).toBe(false);
});

test('undo refuses, naming the file, where it would lose later work', () => {
  const box = installed(LIVED_IN);
  editJson(box, SETTINGS, (settings) => (settings.theme = 'dark'));
  const before = box.snapshot();
  expect(box.dotrig('undo --yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('settings.json: this file has changed'),
  });
  expect(box.snapshot()).toEqual(before);
});

test("undo takes back an uninstall, and leaves a client's own files in dotrig's folders", () => {
  const box = installed();
  const before = box.snapshot('home/.claude');
  succeed(box, 'uninstall --yes');
  succeed(box, 'undo --yes');
  expect(box.snapshot('home/.claude')).toEqual(before);
  box.write({ 'home/.claude/history.jsonl': '{}\n' });
  succeed(box, 'undo --yes');
  expect(Object.keys(box.snapshot('home'))).toEqual(['.', '.claude', '.claude/history.jsonl']);
  expect(succeed(box, 'undo --yes').stdout).toContain('Nothing to undo');
});

test('new files follow the umask', () => {
  const box = sandbox();
  const mask = process.umask(0o077);
  try {
    succeed(box, 'install --yes');
  } finally {
    process.umask(mask);
  }
  expect(statSync(box.path('home/.codex/config.toml')).mode & 0o777).toBe(0o600);
  expectSettled(box);
});
