// Two machines and one kit: overlays, what differs, and the way there and back.
import { hostname } from 'node:os';
import { describe, expect, test } from 'vitest';
import { agent, editJson, expectSettled, hookGroup, succeed } from '../support/homes.ts';
import { commitAll, KIT, TOKEN, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

const SETTINGS = 'home/.claude/settings.json';
const HOST = hostname().split('.')[0];
const settingsFile = (json) => ({ 'claude/settings.json': { json } });

function on(box, platform) {
  box.write({ [`${platform}.cjs`]: `Object.defineProperty(process, 'platform', { value: '${platform}' });` });
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(box.path(`${platform}.cjs`))}` } };
}

function installed(more = {}) {
  const box = sandbox(under('kit', { ...KIT, ...more }));
  succeed(box, 'install --yes --no-builtin --from ../kit');
  return box;
}

oneIn(3, test).each([
  ['linux', 'vi', false],
  ['darwin', 'mate', true],
])('on %s, its overlay and then that of the host go over the kit', (platform, editor, hasHook) => {
  const box = sandbox({
    ...under('kit', { ...KIT, ...settingsFile({ model: 'sonnet', env: { EDITOR: 'ed', KEPT: '1' } }) }),
    ...under('kit/overlays/linux', settingsFile({ model: 'opus', env: { EDITOR: 'vi' } })),
    ...under('kit/overlays/darwin', {
      ...settingsFile({
        model: 'opus',
        env: { EDITOR: 'mate' },
        hooks: { Stop: [hookGroup('~/.claude/hooks/say.sh')] },
      }),
      'claude/hooks/say.sh': { text: '#!/bin/sh\n', mode: '755' },
    }),
    ...under(`kit/overlays/${HOST}`, {
      ...settingsFile({ model: 'haiku' }),
      'claude/agents/helper.md': agent('helper', 'MARK_HOST'),
      'claude/CLAUDE.md': 'MARK_MORE\n',
    }),
    'kit/overlays/another-host/claude/settings.json': '{ broken',
  });
  const options = on(box, platform);
  succeed(box, 'install --yes --no-builtin --from ../kit', options);
  expect(box.readJson(SETTINGS)).toMatchObject({ model: 'haiku', env: { EDITOR: editor, KEPT: '1' } });
  expect(['hooks' in box.readJson(SETTINGS), box.exists('home/.claude/hooks/say.sh')]).toEqual([hasHook, hasHook]);
  expect(box.read('home/.codex/agents/helper.toml')).toContain('MARK_HOST');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/MARK_KIT_INSTRUCTIONS[^]*MARK_MORE/);
  expect(box.dotrig('status', options).stdout).toMatch(/Up to date\.\n$/);
  expect(succeed(box, 'adopt --yes', options).stdout).toContain('Nothing new');
});

test('a value that is changed, saved, pushed and pulled arrives; the overlay and the local choices hold', () => {
  const base = {
    model: 'sonnet',
    theme: 'dark',
    language: 'en',
    env: { EDITOR: 'ed', OLD: '1' },
    permissions: { allow: ['Bash(make *)', 'Bash(ls)'] },
  };
  const one = sandbox({
    ...under('seed', { ...KIT, ...settingsFile(base) }),
    ...under('seed/overlays/darwin', settingsFile({ env: { EDITOR: 'mate' } })),
  });
  commitAll(one, 'seed');
  one.git('clone --quiet --bare seed remote.git', '.');
  one.git('clone --quiet remote.git home/kit', '.');
  const two = sandbox();
  const [linux, mac] = [on(one, 'linux'), on(two, 'darwin')];
  succeed(one, 'install --yes --from ../home/kit', linux);
  succeed(two, ['install', '--yes', '--from', one.path('remote.git'), '--skip', 'agents/helper'], mac);
  editJson(two, SETTINGS, (settings) => Object.assign(settings, { theme: 'light' }));

  editJson(one, SETTINGS, (settings) => {
    Object.assign(settings, { model: 'opus', theme: 'auto', env: { EDITOR: 'vi' } });
    settings.permissions.allow = [...settings.permissions.allow.filter((rule) => rule !== 'Bash(ls)'), 'Bash(just *)'];
  });
  one.write({ 'home/.codex/config.toml': one.read('home/.codex/config.toml').replace('gpt-6.3-astra', 'gpt-6-luna') });
  succeed(one, 'adopt --yes', linux);
  expect(one.readJson('home/kit/claude/settings.json')).toEqual({
    ...base,
    model: 'opus',
    theme: 'auto',
    env: { EDITOR: 'vi' },
    permissions: { allow: ['Bash(make *)', 'Bash(just *)'] },
  });
  expect(one.report('status', linux).inSync).toBe(true);
  commitAll(one, 'home/kit');
  one.git('push --quiet', 'home/kit');

  succeed(two, 'update --yes', mac);
  const arrived = two.readJson(SETTINGS);
  expect([arrived.model, arrived.theme, arrived.env]).toEqual(['opus', 'light', { EDITOR: 'mate' }]);
  expect(['Bash(just *)', 'Bash(ls)'].map((rule) => arrived.permissions.allow.includes(rule))).toEqual([true, false]);
  expect([two.read('home/.codex/config.toml').includes('luna'), two.exists('home/.claude/agents/helper.md')]).toEqual([
    true,
    false,
  ]);
  // Both sides have changed the theme, so neither wins unasked.
  expect(succeed(two, 'adopt --yes', mac).stdout).toMatch(
    /theme differs from the kit's, which has changed too[^]*Nothing new/,
  );
});

describe('adopt saves', () => {
  test('a value to the overlay that declares it', () => {
    const box = installed(under(`overlays/${HOST}`, settingsFile({ model: 'haiku' })));
    editJson(box, SETTINGS, (settings) => Object.assign(settings, { model: 'opus' }));
    succeed(box, 'adopt --yes');
    expect(['', `overlays/${HOST}/`].map((top) => box.readJson(`kit/${top}claude/settings.json`).model)).toEqual([
      'sonnet',
      'opus',
    ]);
  });

  test("a removal from an overlay, after which the kit's value applies", () => {
    const box = installed(under(`overlays/${HOST}`, settingsFile({ model: 'haiku' })));
    editJson(box, SETTINGS, (settings) => delete settings.model);
    succeed(box, 'adopt --yes');
    expect([box.readJson(SETTINGS).model, box.report('status').inSync]).toEqual(['sonnet', true]);
  });

  test('a value that this machine had before the kit only once it is named', () => {
    const box = sandbox({ ...under('kit', KIT), [SETTINGS]: { json: { model: 'haiku' } } });
    succeed(box, 'install --yes --from ../kit');
    const after = (command) => succeed(box, command) && box.readJson('kit/claude/settings.json').model;
    expect([after('adopt --yes'), after('adopt --yes --only settings/model')]).toEqual(['sonnet', 'haiku']);
  });

  test('a changed hook, a removed server, and only the key that is named', () => {
    const box = installed();
    editJson(box, SETTINGS, (settings) => {
      settings.model = 'opus';
      settings.hooks.SessionStart[0].hooks[0].timeout = 5;
    });
    editJson(box, 'home/.claude.json', (state) => delete state.mcpServers.notes);
    succeed(box, 'adopt --yes --only hooks,mcp');
    const { model, hooks } = box.readJson('kit/claude/settings.json');
    expect([model, hooks.SessionStart.flatMap((group) => group.hooks).map(({ timeout }) => timeout)]).toEqual([
      'sonnet',
      [5],
    ]);
    expect(box.read('kit/claude/mcp.json')).not.toContain('notes');
    succeed(box, 'adopt --yes --only settings/model');
    expect(box.report('status').inSync).toBe(true);
  });

  oneIn(3, test).each([
    ['a file that was overwritten', (box) => box.write({ [SETTINGS]: '{}' }), 'may be an accident'],
    [
      'a secret in place of a variable',
      (box) => editJson(box, 'home/.claude.json', (state) => Object.assign(state.mcpServers.notes.env, { KEY: TOKEN })),
      'looks like a secret',
    ],
    [
      'a model that was chosen for this machine',
      (box) => succeed(box, 'install --yes --codex-model gpt-6-luna'),
      'you chose it for this machine',
    ],
    [
      'a value that the machine has yet to follow',
      (box) => editJson(box, 'kit/claude/settings.json', (settings) => delete settings.model),
      'Nothing new',
    ],
  ])('nothing of %s', (_name, change, told) => {
    const box = installed();
    change(box);
    const kit = box.snapshot('kit');
    expect(succeed(box, 'adopt --yes').stdout).toContain(told);
    expect(box.snapshot('kit')).toEqual(kit);
  });
});

function drifted() {
  const box = installed();
  editJson(box, SETTINGS, (settings) =>
    Object.assign(settings, {
      model: 'opus',
      env: { API_TOKEN: TOKEN, EDITOR: 'vi' },
      permissions: { allow: ['Bash(just *)'] },
    }),
  );
  box.remove('home/.claude/agents/helper.md');
  box.write({
    'home/.claude/agents/helper.md': agent('helper', `MARK_MINE ${TOKEN}`),
    'home/.claude/agents/new.md': agent('new'),
  });
  return box;
}

test('status shows both sides of each difference, masks secrets, and writes nothing', () => {
  const box = drifted();
  const before = box.snapshot('.', { times: true });
  const [plain, diff, report] = [box.dotrig('status'), box.dotrig('status --diff'), box.report('status --diff')];
  expect(plain.stdout).toMatch(/differs from its kit in 7 places/);
  expect(plain.stdout).not.toContain('Up to date');
  for (const shown of [
    '- model = "sonnet"',
    '+ model = "opus"',
    '+ env.EDITOR = "vi"',
    '- allow Bash(make *)',
    '+ allow Bash(just *)',
    '-MARK_helper',
    '+MARK_MINE',
    'agents/new, not in the kit',
  ])
    expect(diff.stdout).toContain(shown);
  expect(report).toMatchObject({ code: 0, upToDate: true, inSync: false });
  expect(report.differences).toContainEqual(
    expect.objectContaining({ key: 'model', state: 'edited', machine: 'opus', kit: 'sonnet', source: 'kit' }),
  );
  expect(diff.stdout + JSON.stringify(report)).not.toContain(TOKEN);
  expect(box.snapshot('.', { times: true })).toEqual(before);
});

test('--reset gives back what it names and no more, and can be undone', () => {
  const box = drifted();
  const before = box.snapshot('home', { skip: ['.local'] });
  succeed(box, 'install --yes --reset model');
  expect(box.readJson(SETTINGS)).toMatchObject({
    model: 'sonnet',
    env: { EDITOR: 'vi' },
    permissions: { allow: ['Bash(just *)'] },
  });
  expect(box.read('home/.claude/agents/helper.md')).toContain('MARK_MINE');
  succeed(box, 'install --yes --reset permissions.allow,agents/helper');
  expect(box.readJson(SETTINGS).permissions.allow).toEqual(['Bash(just *)', 'Bash(make *)']);
  expect(box.read('home/.claude/agents/helper.md')).toBe(agent('helper'));
  expectSettled(box);
  for (const _ of [1, 2]) succeed(box, 'undo --yes');
  expect(box.snapshot('home', { skip: ['.local'] })).toEqual(before);
});

test('--reset takes back a model that was chosen with a flag', () => {
  const box = installed();
  succeed(box, 'install --yes --codex-model gpt-6-luna');
  succeed(box, 'install --yes --reset model --client codex');
  expect(box.read('home/.codex/config.toml')).toContain('gpt-6.3-astra');
  expectSettled(box);
});

const ALL = ['install --yes', 'status --diff', 'adopt --yes', 'update --yes'];

oneIn(3, test).each([
  [
    'a kit that is gone',
    (box) => box.remove('kit'),
    [...ALL, 'adopt ../kit --yes'],
    1,
    /kit: there is no kit folder here[^]*--from/,
  ],
  [
    'a broken overlay',
    (box) => box.write({ [`kit/overlays/${HOST}/codex/config.toml`]: '\nmodel =\n' }),
    ALL,
    1,
    /overlays\/.*config\.toml:2: /,
  ],
  [
    'an overlay with a bad value',
    (box) => box.write(under(`kit/overlays/${HOST}`, settingsFile({ cleanupPeriodDays: 'x' }))),
    ['install --yes'],
    1,
    /overlays\/.*settings\.json:\d+: /,
  ],
  [
    'a broken kit.toml',
    (box) => box.write({ 'kit/kit.toml': 'claude_only = "skills"\n' }),
    ALL,
    1,
    /kit\.toml:1: claude_only must be a list/,
  ],
  [
    'an unknown key',
    () => {},
    ['install --yes --reset modle', 'install --yes --reset model,env.EDITOR'],
    2,
    /no setting or item named[^]*The kit sets.* model/,
  ],
  [
    'an item that is off',
    (box) => succeed(box, 'disable skills --yes'),
    ['install --yes --reset skills/tidy'],
    1,
    /switched off[^]*dotrig enable/,
  ],
  ['adopt with no kit', (box) => succeed(box, 'uninstall --yes'), ['adopt --yes'], 2, /needs a folder/],
])('%s gets a clear error, and nothing changes', (_name, change, commands, code, told) => {
  const box = drifted();
  change(box);
  const before = box.snapshot();
  for (const command of commands)
    expect(box.dotrig(command)).toMatchObject({ code, stderr: expect.stringMatching(told) });
  expect(box.snapshot()).toEqual(before);
});
