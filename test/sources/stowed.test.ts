// Under stow, a client's config file is the kit's own file. What dotrig writes there is still not the kit's.
import { appendFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editJson, expectSettled, hookGroup, otherRelease, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { add, PDF, publish, skillsAt, TEAM } from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const SETTINGS = 'dotfiles/claude/.claude/settings.json';
const FILES = {
  [SETTINGS]: { json: { model: 'haiku', permissions: { allow: ['Bash(make *)'] } } },
  'dotfiles/codex/.codex/config.toml': 'model = "gpt-6-luna"\n',
  'dotfiles/codex/.codex/hooks.json': { json: { hooks: { Stop: [hookGroup('true')] } } },
};
const LINKS = Object.fromEntries(
  Object.keys(FILES).map((name) => [name.replace(/^dotfiles\/\w+/, 'home'), { link: `../../${name}` }]),
);
const teamKit = (rule, level) => ({
  'claude/settings.json': {
    json: { env: { LEVEL: level }, permissions: { allow: [rule, 'Bash(make *)'], ask: ['Bash(deploy *)'] } },
  },
  'claude/mcp.json': { json: { mcpServers: { notes: { command: 'true' } } } },
  'codex/hooks.json': { json: { hooks: { Stop: [hookGroup('echo team')] } } },
});
const install = (box, ...more) => succeed(box, ['install', '--yes', '--from', box.path('dotfiles'), ...more]);

oneIn(2, test).each(['remove team', 'disable settings mcp hooks'])(
  '%s takes back what a source wrote through the links',
  (command) => {
    const box = sandbox({ ...FILES, ...LINKS });
    const before = box.snapshot('dotfiles');
    install(box, '--no-builtin');
    add(box, publish(box, 'team', teamKit('Bash(old *)', 'low')));
    expect(box.read(SETTINGS)).toContain('Bash(old *)');
    succeed(box, `${command} --yes`);
    expect(box.snapshot('dotfiles')).toEqual(before);
  },
);

test("update follows a source's changes, and a value that the user changed stays", SWEEP, () => {
  const box = sandbox({ ...FILES, ...LINKS });
  install(box, '--no-builtin');
  add(box, publish(box, 'team', teamKit('Bash(old *)', 'low')));
  expectSettled(box);
  expect(succeed(box, 'status --diff').stdout).toContain('Up to date');
  publish(box, 'team', teamKit('Bash(new *)', 'high'));
  succeed(box, 'update --yes');
  expect(box.readJson(SETTINGS)).toMatchObject({
    env: { LEVEL: 'high' },
    permissions: { allow: ['Bash(make *)', 'Bash(new *)'] },
  });
  editJson(box, SETTINGS, (data) => Object.assign(data.env, { LEVEL: 'mine' }));
  succeed(box, 'install --yes');
  succeed(box, 'remove team --yes');
  expect(box.readJson(SETTINGS)).toEqual({ ...FILES[SETTINGS].json, env: { LEVEL: 'mine' } });
});

test.each(['before', 'with'])('--no-builtin takes back a built-in kit that came %s the dotfiles', SWEEP, (when) => {
  const box = sandbox({ ...FILES, ...LINKS });
  const before = box.snapshot('dotfiles');
  if (when === 'before') succeed(box, 'install --yes');
  install(box);
  expectSettled(box);
  install(box, '--no-builtin');
  expect(box.snapshot('dotfiles')).toEqual(before);
});

test.each([{}, { 'dotfiles/codex/.codex/AGENTS.md': 'MARK_CODEX\n' }])(
  'files that dotrig generates in a linked folder do not become part of the kit: %j',
  SWEEP,
  (more) => {
    const box = sandbox({
      ...FILES,
      ...more,
      'dotfiles/claude/.claude/CLAUDE.md': 'MARK_MINE\n',
      'home/.claude': { link: '../dotfiles/claude/.claude' },
      'home/.codex': { link: '../dotfiles/codex/.codex' },
    });
    install(box);
    add(box, publish(box, 'team', TEAM));
    expectSettled(box);
    succeed(box, 'remove team --yes');
    install(box, '--no-builtin');
    expectSettled(box);
    expect(box.exists('home/.codex/agents')).toBe(false);
    expect(box.read('home/.codex/AGENTS.md')).toMatch(/^MARK_(MINE|CODEX)\n$/);
  },
);

test('a kit that is stowed after it was installed keeps its own settings', SWEEP, () => {
  const box = sandbox(FILES);
  const before = box.snapshot('dotfiles');
  install(box, '--no-builtin');
  for (const name of Object.keys(LINKS)) box.remove(name);
  box.write(LINKS);
  add(box, publish(box, 'team', teamKit('Bash(old *)', 'low')));
  succeed(box, 'remove team --yes');
  expect(box.snapshot('dotfiles')).toEqual(before);
});

test('every command says that committed built-in hooks have no scripts', SWEEP, () => {
  const first = sandbox({ ...FILES, ...LINKS });
  install(first);
  const box = sandbox({ ...Object.fromEntries(Object.keys(FILES).map((name) => [name, first.read(name)])), ...LINKS });
  expect(install(box, '--no-builtin').stdout).toContain('hook-script-missing');
  const missing = (command) => box.report(command).findings.filter(({ code }) => code === 'hook-script-missing');
  expect(missing('status')).toHaveLength(2);
  expect(box.dotrig('status').stdout + install(box, '--no-builtin').stdout).not.toMatch(
    /Up to date|Everything is in place/,
  );
  expect(box.report('status').inSync).toBe(false);
  expect(missing('doctor')[0].fix).toContain('dotrig install --builtin');
  expect(box.report('explain Bash(ls)')).toMatchObject({ outcome: 'refused', guard: { decision: 'deny' } });
  succeed(box, 'install --builtin --yes');
  expect([...missing('status'), ...missing('doctor')]).toEqual([]);
  expect(box.report('explain Bash(ls)').outcome).toBe('runs');
});

test("a source leaves CLAUDE.md to the built-in kit, so adopt saves an edit without the source's text", SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --yes');
  add(box, publish(box, 'team', TEAM));
  appendFileSync(box.path('home/.claude/CLAUDE.md'), 'MARK_EDIT\n');
  succeed(box, 'adopt ~/kit --yes');
  expect(box.read('home/kit/claude/CLAUDE.md')).toContain('MARK_EDIT');
  expect(box.read('home/kit/claude/CLAUDE.md')).not.toContain('MARK_TEAM');
  publish(box, 'team', { 'claude/CLAUDE.md': 'MARK_NEWER\n' });
  succeed(box, 'update --yes');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/MARK_NEWER[\s\S]*MARK_EDIT/);
});

test('an edit in a checkout is shown, named by adopt, and does not leave Codex silently', SWEEP, () => {
  const box = sandbox();
  add(box, publish(box, 'team', { ...TEAM, ...skillsAt('claude/skills/pdf') }));
  for (const name of ['home/.claude/CLAUDE.md', PDF, 'home/.claude/agents/planner.md'])
    appendFileSync(box.path(name), 'MARK_EDIT\n');
  expect(box.dotrig('status --diff').stdout.match(/\+ ?MARK_EDIT/g).length).toBeGreaterThanOrEqual(3);
  const { stdout } = succeed(box, 'adopt ~/kit --yes');
  for (const item of ['instructions', 'skills/pdf', 'agents/planner']) expect(stdout).toContain(`your edit of ${item}`);
  publish(box, 'team', { 'claude/CLAUDE.md': 'MARK_NEWER\n' });
  const updated = succeed(box, 'update --yes').stdout;
  expect(updated).toMatch(/You edited claude\/agents\/planner.md in .*Codex does not get your edit/);
  expect(updated).not.toContain('Claude Code does not get');
  expect(box.read('home/.claude/CLAUDE.md')).toBe('MARK_EDIT\n');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/MARK_EDIT[\s\S]*MARK_NEWER/);
});

test('install says that an edited file has a newer version', SWEEP, () => {
  const box = sandbox();
  const newer = otherRelease(box);
  succeed(box, 'install --yes');
  appendFileSync(box.path('home/.claude/CLAUDE.md'), 'MARK_EDIT\n');
  expect(newer('install --yes').stdout).not.toContain('has changed since');
  appendFileSync(box.path('release/claude/CLAUDE.md'), 'MARK_NEWER\n');
  expect(newer('install --yes').stdout.match(/version has changed since/g)).toHaveLength(1);
  expect(newer('install --reset instructions --yes').code).toBe(0);
  expect(box.read('home/.claude/CLAUDE.md')).toContain('MARK_NEWER');
});

test('--reset restores copied instructions whose whole text was replaced', SWEEP, () => {
  const box = sandbox();
  succeed(box, 'install --copy --yes');
  const original = box.read('home/.claude/CLAUDE.md');
  box.write({ 'home/.claude/CLAUDE.md': 'MARK_EDIT\n' });
  succeed(box, 'install --reset instructions --yes');
  expect(box.read('home/.claude/CLAUDE.md')).toBe(original);
  expect(box.exists('home/.claude/rules')).toBe(false);
  succeed(box, 'undo --yes');
  expect(box.read('home/.claude/CLAUDE.md')).toBe('MARK_EDIT\n');
});

test.each(['install', 'uninstall'])(
  '%s leaves a kit whole whose copies were replaced with links to it',
  SWEEP,
  (command) => {
    const agent = '---\nname: mine\ndescription: Mine\n---\nText\n';
    const box = sandbox({
      ...FILES,
      'dotfiles/claude/.claude/agents/mine.md': agent,
      'home/.git/HEAD': 'ref: refs/heads/main\n',
    });
    const before = box.snapshot('dotfiles');
    install(box, '--no-builtin', '--copy');
    const links = { ...LINKS, 'home/.claude/agents': { link: '../../dotfiles/claude/.claude/agents' } };
    for (const name of Object.keys(links)) box.remove(name);
    box.write(links);
    succeed(box, `${command} --yes`);
    expect(box.snapshot('dotfiles')).toEqual(before);
  },
);

test("a source's value that the user discarded and then pulled is the kit's", SWEEP, () => {
  const box = sandbox({ ...FILES, ...LINKS });
  install(box, '--no-builtin');
  add(box, publish(box, 'team', teamKit('Bash(old *)', 'low')));
  editJson(box, SETTINGS, (data) => delete data.env.LEVEL);
  succeed(box, 'install --yes');
  editJson(box, SETTINGS, (data) => Object.assign(data.env, { LEVEL: 'low' }));
  succeed(box, 'remove team --yes');
  expect(box.readJson(SETTINGS).env).toEqual({ LEVEL: 'low' });
});

test('an edited copy keeps CLAUDE.md, and the layer that would take its place still loads', SWEEP, () => {
  const box = sandbox({ 'dotfiles/claude/CLAUDE.md': 'MARK_MINE\n' });
  add(box, publish(box, 'team', TEAM));
  succeed(box, 'install --copy --yes');
  appendFileSync(box.path('home/.claude/CLAUDE.md'), 'MARK_EDIT\n');
  install(box);
  expect(box.read('home/.claude/CLAUDE.md')).toMatch(/MARK_TEAM[\s\S]*MARK_EDIT/);
  expect(box.read('home/.claude/rules/dotrig.md')).toBe('MARK_MINE\n');
});

test("lines appended to a source's text that is not UTF-8 stay whole", SWEEP, () => {
  const box = sandbox();
  add(
    box,
    publish(box, 'team', { 'claude/CLAUDE.md': { base64: Buffer.from('café\n', 'latin1').toString('base64') } }),
  );
  appendFileSync(box.path('home/.claude/CLAUDE.md'), 'MARK_EDIT\n');
  succeed(box, 'remove team --yes');
  expect(box.read('home/.claude/CLAUDE.md')).toContain('MARK_EDIT');
});

test(
  'an install adds to an older record which settings came from the kit, so that stowing it later is safe',
  SWEEP,
  () => {
    const box = sandbox(FILES);
    const before = box.snapshot('dotfiles');
    install(box, '--no-builtin');
    const state = 'home/.local/state/dotrig/records';
    const records = readdirSync(box.path(state)).map((name) => `${state}/${name}`);
    for (const name of [...records, 'home/.claude/.dotrig-claude.json', 'home/.codex/.dotrig-codex.json'])
      box.write({ [name]: box.read(name).replace(/,\s*"fromKit": ?"[^"]*"/g, '') });
    expect(box.read(records[0])).not.toContain('fromKit');
    succeed(box, 'install --yes');
    for (const name of Object.keys(LINKS)) box.remove(name);
    box.write(LINKS);
    succeed(box, 'uninstall --yes');
    expect(box.snapshot('dotfiles')).toEqual(before);
  },
);
