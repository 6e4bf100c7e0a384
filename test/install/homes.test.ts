import { lstatSync, readlinkSync, realpathSync, renameSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agent, editJson, expectSettled, LIVED_IN, skill, succeed } from '../support/homes.ts';
import { KEPT_HOMES } from '../support/kept-homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

oneIn(5, describe).each(Object.entries(KEPT_HOMES))('%s', (_name, { files, env }) => {
  test('a second run writes nothing, and uninstall gives the same bytes and modes', () => {
    const box = sandbox(files);
    const options = { env: env?.(box) };
    const before = box.snapshot();
    succeed(box, 'install --yes', options);
    expectSettled(box, options);
    succeed(box, 'uninstall --yes --purge', options);
    expect(box.snapshot()).toEqual(before);
  });

  test('so does undo, after a copying install too', () => {
    const box = sandbox(files);
    const options = { env: env?.(box) };
    const before = box.snapshot();
    succeed(box, 'install --yes --copy --on-conflict replace', options);
    succeed(box, 'install --yes --no-copy', options);
    succeed(box, 'undo --yes', options);
    succeed(box, 'undo --yes', options);
    expect(box.snapshot()).toEqual(before);
  });
});

test('a fresh home gets relative links into copies, and real files where Codex needs them', () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  const target = (name) => readlinkSync(box.path('home', name));
  expect(target('.claude/agents/debugger.md')).toBe('../dotrig/agents/debugger.md');
  expect(target('.claude/skills/bootstrap-agent-config')).toBe('../dotrig/skills/bootstrap-agent-config');
  expect(target('.claude/settings.json')).toBe('merged.settings.json');
  expect(target('.codex/AGENTS.md')).toBe('../.claude/dotrig/CLAUDE.md');
  for (const name of ['agents/debugger.toml', 'config.toml', 'cheap.config.toml', 'hooks.json']) {
    expect(lstatSync(box.path('home/.codex', name)).isFile()).toBe(true);
  }
  expect(box.readJson('home/.claude/settings.json').outputStyle).toBeUndefined();
  expect(box.exists('home/.claude.json')).toBe(false);
  expect(statSync(box.path('home/.local/state/dotrig')).mode & 0o777).toBe(0o700);
});

test("a lived-in home keeps all that is the user's", () => {
  const box = sandbox(LIVED_IN);
  const config = box.read('home/.codex/config.toml');
  const { stdout } = succeed(box, 'install --yes');
  const settings = box.readJson('home/.claude/settings.json');
  const own = LIVED_IN['home/.claude/settings.json'].json;
  expect(Object.keys(settings)).toEqual(Object.keys(own));
  expect(settings).toMatchObject({ model: 'haiku', env: own.env, statusLine: own.statusLine });
  expect(settings.permissions.deny.slice(0, 2)).toEqual(own.permissions.deny);
  expect(settings.permissions.deny.filter((rule) => rule === 'Read(.env)')).toHaveLength(1);
  expect(settings.hooks.SessionStart).toHaveLength(2);
  expect(statSync(box.path('home/.claude/settings.json')).mode & 0o777).toBe(0o600);
  expect(box.read('home/.codex/config.toml')).toBe(config);
  expect(box.readJson('home/.codex/hooks.json').hooks.Stop[0].hooks[0].command).toBe('true');
  expect(box.read('home/.claude/agents/debugger.md')).toContain('MARK_OWN_DEBUGGER');
  expect(box.exists('home/.claude/agents/code-reviewer.md')).toBe(false);
  expect(stdout).toMatch(
    /agents\/debugger\.md.*install-clash[^]*agents\/team\/cr\.md.*install-clash|team\/cr\.md[^]*debugger\.md.*install-clash/,
  );
  expect(box.isLink('home/.claude/rules/dotrig.md')).toBe(true);
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/^MARK_OWN_CODEX\n\n<!-- dotrig:begin/);
});

test('uninstall keeps what the user and the clients wrote in between', () => {
  const box = sandbox(LIVED_IN);
  const config = box.read('home/.codex/config.toml');
  succeed(box, 'install --yes --codex-approval on-request');
  editJson(box, 'home/.claude/settings.json', (settings) => {
    settings.theme = 'dark';
    settings.permissions.allow.push('Bash(ls *)');
    settings.hooks.PreToolUse[0].hooks.push({ type: 'command', command: 'echo later' });
    settings.hooks.PreToolUse[0].hooks[0].timeout = 5;
  });
  const table = '\n[projects."/srv/other"]\ntrust_level = "trusted"\n';
  box.write({
    'home/.codex/config.toml': box.read('home/.codex/config.toml').replace('"on-request"', '"never"') + table,
    'home/.codex/AGENTS.md': `${box.read('home/.codex/AGENTS.md')}MARK_LATER\n`,
    'home/.claude/agents/architect.md': `${box.read('home/.claude/agents/architect.md')}MARK_EDIT\n`,
    'home/.claude/skills/bootstrap-agent-config/notes.md': 'MARK_NOTES\n',
    'home/.claude/commands/mine.md': 'Mine.\n',
  });
  succeed(box, 'uninstall --yes --purge');

  const own = LIVED_IN['home/.claude/settings.json'].json;
  const later = {
    matcher: 'Bash|Edit|Write|MultiEdit|NotebookEdit',
    hooks: [{ type: 'command', command: 'echo later' }],
  };
  expect(box.readJson('home/.claude/settings.json')).toEqual({
    ...own,
    theme: 'dark',
    permissions: { ...own.permissions, allow: ['Bash(make *)', 'Bash(ls *)'] },
    hooks: { ...own.hooks, PreToolUse: [later] },
  });
  expect(box.read('home/.codex/config.toml').replace('approval_policy = "never"\n', '')).toBe(config + table);
  expect(box.read('home/.codex/config.toml')).toContain('approval_policy = "never"');
  expect(box.read('home/.codex/AGENTS.md')).toBe('MARK_OWN_CODEX\nMARK_LATER\n');
  expect(box.read('home/.claude/agents/architect.md')).toContain('MARK_EDIT');
  expect(box.read('home/.claude/skills/bootstrap-agent-config/notes.md')).toBe('MARK_NOTES\n');
  expect(box.read('home/.claude/commands/mine.md')).toBe('Mine.\n');
  expect(box.exists('home/.claude/dotrig')).toBe(false);
});

test("replace takes the kit's, and uninstall brings the user's back", () => {
  const box = sandbox({ ...LIVED_IN, 'home/.claude/skills/bootstrap-agent-config/SKILL.md': skill('own') });
  const before = box.snapshot();
  succeed(box, 'install --yes --on-conflict replace');
  expect(box.isLink('home/.claude/agents/debugger.md')).toBe(true);
  expect(box.isLink('home/.claude/skills/bootstrap-agent-config')).toBe(true);
  expect(box.exists('home/.claude/agents/team/cr.md')).toBe(false);
  expect(box.readJson('home/.claude/settings.json').statusLine.command).toBe('echo mine');
  expectSettled(box);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot()).toEqual(before);
});

test('a replaced file is set aside when later work has taken its place', () => {
  const box = sandbox(LIVED_IN);
  succeed(box, 'install --yes --on-conflict replace');
  box.remove('home/.claude/agents/debugger.md');
  box.write({ 'home/.claude/agents/debugger.md': agent('debugger', 'MARK_NEWER') });
  succeed(box, 'uninstall --yes --purge');
  expect(box.read('home/.claude/agents/debugger.md')).toContain('MARK_NEWER');
  expect(box.read('home/.claude/dotrig-set-aside/agents/debugger.md')).toContain('MARK_OWN_DEBUGGER');
});

test("a hook is not wired to a script of the user's that has its name", () => {
  const box = sandbox({ 'home/.claude/hooks/notify.sh': '#!/bin/sh\n' });
  succeed(box, 'install --yes');
  expect(box.read('home/.claude/settings.json')).not.toContain('notify.sh');
  expect(box.read('home/.codex/hooks.json')).toContain('notify.sh');
});

test("a rule of the user's is not overruled from another list", () => {
  const box = sandbox({ 'home/.claude/settings.json': { json: { permissions: { allow: ['Read(.env)'] } } } });
  succeed(box, 'install --yes');
  expect(box.readJson('home/.claude/settings.json').permissions.deny).not.toContain('Read(.env)');
});

test('settings behind a link are edited where they lie, and the plan names that file', () => {
  const box = sandbox(KEPT_HOMES['single files linked'].files);
  expect(succeed(box, 'install --yes').stdout).toContain('~/dotfiles/settings.json  behind your link');
  expect(realpathSync(box.path('home/.claude/settings.json'))).toBe(box.path('home/dotfiles/settings.json'));
  expect(box.readJson('home/dotfiles/settings.json').hooks.PreToolUse).toHaveLength(1);
});

test('settings behind a link to a read-only file are skipped, with the reason', () => {
  const box = sandbox(KEPT_HOMES['read-only files linked'].files);
  expect(succeed(box, 'install --yes').stdout).toMatch(/settings\.json.*\n.*read-only/);
  expect(box.read('store/settings.json')).toBe('{}\n');
});

test('git clean cannot delete settings that are in a work tree', () => {
  const box = sandbox(KEPT_HOMES['~/.claude linked into a dotfiles repository'].files);
  box.git('init --quiet', 'home/dotfiles');
  box.git('add .', 'home/dotfiles');
  succeed(box, 'install --yes');
  box.git('clean -fdx', 'home/dotfiles');
  expect(box.readJson('home/.claude/settings.json').model).toBe('haiku');
});

test('a file behind both clients is not written through, and its changes are noticed', () => {
  const box = sandbox(KEPT_HOMES['one file behind both'].files);
  expect(succeed(box, 'install --yes').stdout).toContain('replaces your link to ~/dotfiles/notes.md');
  expect(box.read('home/dotfiles/notes.md')).toBe('MARK_OWN_CLAUDE MARK_OWN_CODEX\n');
  box.write({ 'home/dotfiles/notes.md': 'MARK_MOVED_ON\n' });
  expect(box.report('status')).toMatchObject({
    code: 1,
    items: expect.arrayContaining([expect.objectContaining({ state: 'stale' })]),
  });
  succeed(box, 'install --yes');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/^MARK_MOVED_ON\n/);
});

test('records move with the home', () => {
  const box = sandbox(LIVED_IN);
  const before = box.snapshot('home');
  succeed(box, 'install --yes');
  renameSync(box.home, box.path('new home'));
  const options = { env: { HOME: box.path('new home') } };
  expectSettled(box, options);
  succeed(box, 'uninstall --yes --purge', options);
  expect(box.snapshot('new home')).toEqual(before);
});

test('each CLAUDE_CONFIG_DIR has a record of its own', () => {
  const box = sandbox();
  const work = { env: { CLAUDE_CONFIG_DIR: box.path('home/work') } };
  succeed(box, 'install --yes --client claude');
  succeed(box, 'install --yes --client claude --only agents', work);
  expect(box.exists('home/work/commands')).toBe(false);
  succeed(box, 'uninstall --yes --purge', work);
  expect(box.exists('home/work')).toBe(false);
  expectSettled(box);
});

test("a client's folder that was deleted is set up afresh", () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  const before = box.snapshot('home/.claude');
  box.remove('home/.claude');
  succeed(box, 'install --yes');
  expect(box.snapshot('home/.claude')).toEqual(before);
});

test('the plan says when new links land in a repository of dotfiles, unless git ignores them', () => {
  const box = sandbox({
    'home/dotfiles/agents/mine.md': agent('mine'),
    'home/.claude/agents': { link: '../dotfiles/agents' },
  });
  box.git('init --quiet', 'home/dotfiles');
  const plan = () => succeed(box, 'install --dry-run --client claude --only agents,commands').stdout;
  expect(plan()).toMatch(/~\/dotfiles \[install-in-repository\][^]*~\/.claude\/agents\s+as\s+untracked/);
  box.write({ 'home/dotfiles/.git/info/exclude': 'agents/*\n' });
  expect(plan()).not.toContain('install-in-repository');
});

test('it says nothing of files that git tracks already, or of a home that is itself a link', () => {
  const box = sandbox({
    'home/dotfiles/agents/debugger.md': agent('debugger'),
    'home/.claude/agents': { link: '../dotfiles/agents' },
    linked: { link: 'home' },
  });
  for (const args of ['init --quiet', 'add --all']) box.git(args, 'home/dotfiles');
  box.remove('home/dotfiles/agents/debugger.md');
  const plan = (items, env = {}) => succeed(box, `install --dry-run --client claude --only ${items}`, { env }).stdout;
  expect(plan('agents/debugger')).not.toContain('install-in-repository');
  box.git('init --quiet', 'home');
  expect(plan('commands', { HOME: box.path('linked') })).not.toContain('install-in-repository');
});
