// What the model says of Claude Code's servers, plugins, hook variables, worktrees and keybindings, against the client.
import { expect, test, vi } from 'vitest';
import { ENV_FILE_EVENTS } from '../../installer/clients/claude/hooks.ts';
import { KEY_CONTEXTS, keyActions, MODIFIERS, RESERVED_KEYS } from '../../installer/clients/claude/keybindings.ts';
import { script, settings, wired } from '../doctor/cases/build.ts';
import { SERVER_SHAPES } from '../doctor/cases/claude-servers.ts';
import { UNMET_CONDITIONS } from '../doctor/cases/claude-settings.ts';
import { DAMAGE, damage, withPlugins } from '../doctor/cases/plugin-damage.ts';
import { PLUGIN_SHAPES, UNDER_SKILLS } from '../doctor/cases/plugins.ts';
import { examineHere, problems } from '../doctor/support.ts';
import { setupOf } from '../model/support.ts';
import { claude, launchOf } from '../support/clients.ts';
import { skill } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { terminal } from '../support/terminal.ts';

const named = (prefix, values) => Object.fromEntries(values.map((value, index) => [prefix + index, value]));
const TRUE = [{ name: 'Bash', input: { command: 'true' } }];

test('the servers that it takes, in each scope', async () => {
  const box = sandbox();
  const mcpServers = (prefix) => named(prefix, SERVER_SHAPES);
  const local = { mcpServers: { local: { command: 'true' }, bad: { command: 1 } }, disabledMcpServers: ['user3'] };
  box.write({
    'repo/.mcp.json': { json: { mcpServers: { ...mcpServers('project'), workspace: { command: 'true' } } } },
    'home/.claude.json': {
      json: { mcpServers: named('user', SERVER_SHAPES.slice(0, 8)), projects: { [box.repo]: local } },
    },
    'home/.claude/skills/p/.claude-plugin/plugin.json': { json: { name: 'p' } },
    'home/.claude/skills/p/.mcp.json': {
      json: { good: { command: 'false' }, bad: { command: 'false', timeout: '1' } },
    },
    ...settings({ disabledMcpjsonServers: ['project5'] }),
  });
  const predicted = setupOf(box)
    .claude.otherFiles()
    .flatMap(({ servers }) => servers.filter(({ ignored }) => !ignored));
  const listed = (await claude(box)).init.mcp_servers.filter(({ status }) => status !== 'disabled');
  expect(predicted.map(({ name }) => name).sort()).toEqual(listed.map(({ name }) => name).sort());
});

const byUrl = (...patterns) => patterns.map((serverUrl) => ({ serverUrl }));
test.each([
  [[]],
  [['a', { serverName: 'a', serverUrl: 'x' }]],
  [[{ serverName: 'a' }, { serverName: 'u0' }, { serverName: 'plugin:p:s' }]],
  [[{ serverName: 'b' }, { serverCommand: ['true', '1'] }, { serverCommand: ['false'] }]],
  [[{ serverName: 'u3' }, ...byUrl('http://127.0.0.1:9/mcp')]],
  [byUrl('http://127.0.0.1:9/m*', 'http://localhost/*', 'localhost:9')],
  [byUrl('http://*host:9/a*')],
  [byUrl('*://LOCALHOST:*')],
])('the servers that a list of %j allows, and denies', async (list) => {
  const urls = ['127.0.0.1:9/mcp', '127.0.0.1:9/mcp/', '127.0.0.1:9/mcp?q=1', 'localhost:9/a/b'];
  const remote = named(
    'u',
    urls.map((url) => ({ type: 'http', url: `http://${url}` })),
  );
  for (const key of ['allowedMcpServers', 'deniedMcpServers']) {
    const box = sandbox({
      'repo/.mcp.json': {
        json: { mcpServers: { a: { command: 'true', args: ['${X:-1}'] }, b: { command: 'true' }, ...remote } },
      },
      ...UNDER_SKILLS,
      'home/.claude/skills/d/.mcp.json': { json: { s: { command: 'false' } } },
      ...settings({ [key]: list }),
    });
    const predicted = setupOf(box)
      .claude.otherFiles()
      .flatMap(({ servers }) => servers.flatMap(({ name, ignored }) => (ignored ? [] : name)));
    expect(predicted.sort(), key).toEqual((await claude(box)).init.mcp_servers.map(({ name }) => name).sort());
  }
});

test('doctor speaks of exactly those values that do not reach a server as they are meant', async () => {
  const values = [
    '${A_B}',
    '${UNSET:-a}',
    '${FROM_SETTINGS}',
    '${UNSET}',
    '$A_B',
    '${env:A_B}',
    '${A_B:-${A_B}}',
    '${UNSET-a}',
    '${CLAUDE_PROJECT_DIR}',
    '${workspaceFolder}',
    '~/a',
  ];
  const configs = [
    ...values.map((KEY) => ({ env: { KEY } })),
    // It starts, and in the project.
    ...[{ disabled: true }, { enabled: false }, { cwd: '/' }].map((more) => ({ env: { KEY: 'started' }, ...more })),
  ].map((more, index) => ({ command: '${HOME}/note', args: [`s${index}`], ...more }));
  const box = sandbox({
    'home/note': script('#!/bin/sh\nprintf %s "$KEY" > "$1"\n'),
    'repo/.mcp.json': { json: { mcpServers: named('s', configs) } },
    ...settings({ env: { A_B: 'a', FROM_SETTINGS: 'a' } }),
  });
  const said = problems(await examineHere(box)).map(({ message }) => /\bs\d+/.exec(message)[0]);
  await claude(box);
  expect(said).toEqual(configs.map(({ args: [name] }) => name).filter((name) => box.read(`repo/${name}`) !== 'a'));
});

test('the plugins that it drops', async () => {
  const names = PLUGIN_SHAPES.map((_, index) => `p${index}`);
  const box = sandbox({
    ...settings({
      extraKnownMarketplaces: { m: { source: { source: 'directory', path: '~/m' } } },
      enabledPlugins: Object.fromEntries(names.map((name) => [`${name}@m`, true])),
    }),
    'home/m/bare/README.md': '',
    'home/m/.claude-plugin/marketplace.json': {
      json: {
        name: 'm',
        owner: { name: 'me' },
        plugins: names.map((name, index) => ({ name, source: `./${name}`, ...PLUGIN_SHAPES[index].entry })),
      },
    },
  });
  for (const [index, { manifest, hooks = { hooks: {} } }] of PLUGIN_SHAPES.entries()) {
    const files = {
      '.claude-plugin/plugin.json': { json: { name: names[index], ...manifest } },
      'hooks/hooks.json': { json: hooks },
    };
    box.write(under(`home/m/${names[index]}`, { ...files, 'skills/s/SKILL.md': skill('s') }));
  }
  const predicted = setupOf(box)
    .claude.plugins()
    .flatMap(({ folder }) => (folder.ignored ? [] : folder.pluginId));
  const loaded = (await claude(box)).init.plugins.map(({ source }) => source).filter((id) => id.endsWith('@m'));
  const shapesOf = (ids) => PLUGIN_SHAPES.filter((_, index) => ids.includes(`p${index}@m`));
  expect(shapesOf(predicted)).toEqual(shapesOf(loaded));
});

test('the copy that it loads of each installed plugin', async () => {
  const box = sandbox();
  const folder = 'home/.claude/plugins';
  const plugins = {
    recorded: [box.path(folder), '1'],
    moved: ['/elsewhere/.claude/plugins', '1'],
    gone: [box.path(folder), '0'],
    unlisted: [box.path(folder), '1'],
    unrecorded: [],
    projects: [],
  };
  const names = Object.keys(plugins);
  const records = Object.entries(plugins).flatMap(([name, [root, version]]) =>
    root ? [[`${name}@m`, [{ scope: 'user', version, installPath: `${root}/cache/m/${name}/${version}` }]]] : [],
  );
  const on = (some) => ({ enabledPlugins: Object.fromEntries(some.map((name) => [`${name}@m`, true])) });
  const source = { source: 'git', url: 'http://127.0.0.1:9/m.git' };
  const listed = names
    .filter((name) => name !== 'unlisted')
    .map((name) => ({ name, source: `./${name}`, version: '2' }));
  box.write({
    ...settings(on(names.slice(0, -1))),
    ...settings(on(['projects']), 'repo/.claude/settings.json'),
    ...under(folder, {
      'known_marketplaces.json': {
        json: {
          m: { source, installLocation: box.path(`${folder}/marketplaces/m`), lastUpdated: new Date().toISOString() },
        },
      },
      'installed_plugins.json': { json: { version: 2, plugins: Object.fromEntries(records) } },
      'marketplaces/m/.claude-plugin/marketplace.json': { json: { name: 'm', owner: { name: 'me' }, plugins: listed } },
    }),
  });
  for (const name of names) {
    box.write({ [`${folder}/marketplaces/m/${name}/README.md`]: '' });
    for (const version of '123')
      box.write({ [`${folder}/cache/m/${name}/${version}/skills/v${version}/SKILL.md`]: skill(`v${version}`) });
  }
  const predicted = setupOf(box)
    .claude.definitions()
    .map(({ name }) => name);
  expect(predicted).toHaveLength(3);
  expect((await claude(box)).init.skills.filter((name) => name.includes(':')).sort()).toEqual(predicted.sort());
});

test.each([
  ['p', false],
  ['d', true],
])('%s@skills-dir set to false leaves the plugin p in the folder d on: %s', async (name, isOn) => {
  const box = sandbox({
    ...UNDER_SKILLS,
    ...under('home/.claude/skills/d', { 'SKILL.md': skill('d'), '.mcp.json': { json: { s: { command: 'false' } } } }),
    ...settings({ enabledPlugins: { [`${name}@skills-dir`]: false } }),
  });
  const { init } = await claude(box);
  const model = setupOf(box).claude;
  const predicted = [...model.definitions(), ...model.otherFiles().flatMap(({ servers }) => servers)];
  for (const loaded of [predicted.map((one) => one.name), [...init.skills, ...init.mcp_servers.map((one) => one.name)]])
    expect(['d', 'p:s', 'plugin:p:s'].map((one) => loaded.includes(one))).toEqual([isOn, isOn, isOn]);
});

test.each(DAMAGE)('the plugins that it loads when %s is %s', async (name, _state, content, loading) => {
  const box = damage(withPlugins(sandbox()), name, content);
  const expected = loading.split('').map((plugin) => `${plugin}:s`);
  expect(
    setupOf(box)
      .claude.definitions()
      .map((one) => one.name)
      .sort(),
  ).toEqual(expected);
  expect((await claude(box)).init.skills.filter((one) => one.includes(':')).sort()).toEqual(expected);
});

test('the overrides that doctor objects to take no skill off the list', async () => {
  const keys = ['p:s', 's', 'p:second', 'p:*', 'p', 'alias', '/own'];
  const box = sandbox({
    ...UNDER_SKILLS,
    'home/.claude/skills/own/SKILL.md': '---\nname: alias\ndescription: MARK_OWN\n---\n',
    ...settings({ skillOverrides: Object.fromEntries(keys.map((key) => [key, 'off'])) }),
  });
  expect(problems(await examineHere(box))).toHaveLength(keys.length);
  expect(JSON.stringify((await claude(box)).requests[0]).match(/MARK_\w+/g)).toEqual(['MARK_OWN', 'MARK_S']);
});

test('doctor objects to no variable that a hook gets, and a hook gets no part of its event in one', async () => {
  const events = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'];
  const hooksOf = (command) =>
    settings({
      hooks: Object.assign({}, ...events.map((event) => wired({ command: command(event) }, undefined, event).hooks)),
    });
  const box = sandbox(hooksOf((event) => `env > ${event}`));
  await claude(box, { prompt: 'MARK', calls: [{ name: 'Bash', input: { command: 'echo MARK' } }] });
  const namesOn = (event) => box.read(`repo/${event}`).match(/^\w+(?==)/gm);
  for (const event of events) {
    expect(box.read(`repo/${event}`)).not.toMatch(/=.*(?:MARK|Bash)/);
    expect(namesOn(event).includes('CLAUDE_ENV_FILE')).toBe(ENV_FILE_EVENTS.includes(event));
  }
  box.write(hooksOf((event) => `echo "$${namesOn(event).join(' $')}"`));
  expect(problems(await examineHere(box))).toEqual([]);
});

test("nothing that doctor finds beside a plugin's manifest loads", async () => {
  const box = sandbox({
    ...UNDER_SKILLS,
    ...under('home/.claude/skills/d/.claude-plugin', {
      'commands/stray.md': skill('stray'),
      'agents/stray.md': skill('stray'),
      'hooks.json': { json: wired({ command: 'touch ~/stray' }, undefined, 'SessionStart') },
      '.mcp.json': { json: { stray: { command: 'false' } } },
    }),
  });
  expect(problems(await examineHere(box))).toHaveLength(4);
  const { init } = await claude(box);
  expect(init.skills).toContain('p:s');
  expect([JSON.stringify(init).includes('stray'), box.exists('home/stray')]).toEqual([false, false]);
});

test('a hook runs under exactly those conditions that doctor passes', async () => {
  const conditions = [...UNMET_CONDITIONS, 'Bash', 'Bash(*)', 'Bash(echo *)', 'Bash(echo:*)'];
  const hooks = conditions.map((rule, index) => ({ type: 'command', command: `touch ~/ran${index}`, if: rule }));
  const box = sandbox(settings({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }));
  expect(problems(await examineHere(box))).toHaveLength(UNMET_CONDITIONS.length);
  await claude(box, { calls: [{ name: 'Bash', input: { command: 'echo hi > out' } }] });
  expect(conditions.filter((_, index) => !box.exists(`home/ran${index}`))).toEqual(UNMET_CONDITIONS);
});

test.each([
  ['./p', 'repo/p'],
  ['~/p', 'repo/~/p'],
  ['../p', 'home/.claude/plans'],
])('plansDirectory %s leads to %s', async (plansDirectory, folder) => {
  const box = sandbox(settings({ plansDirectory }));
  const { requests } = await claude(box, { args: ['--permission-mode', 'plan'] });
  expect(JSON.stringify(requests)).toContain(`plan at ${box.path(folder)}/`);
});

test('a worktree gets local settings, and no others that git ignores', async () => {
  const touch = (name) => settings(wired({ command: `touch ~/${name}` }), `repo/.claude/${name}`);
  const box = sandbox({ ...touch('settings.json'), ...touch('settings.local.json'), 'repo/.gitignore': '.claude\n' });
  commitAll(box, 'repo');
  await claude(box, { args: ['--worktree', 'tree'], calls: TRUE });
  expect(['settings.json', 'settings.local.json'].map((name) => box.exists(`home/${name}`))).toEqual([false, true]);
});

test('the tables hold each action and context that its help lists', async () => {
  const calls = [{ name: 'Skill', input: { skill: 'keybindings-help' } }];
  const { requests } = await claude(sandbox(), { args: ['--allowedTools', 'Skill'], calls });
  const rows = JSON.stringify(requests.at(-1))
    .split('## Available Contexts')[1]
    .match(/(?<=\\n\| `)[\w:]+/g);
  expect(rows.length).toBeGreaterThan(150);
  expect([...KEY_CONTEXTS, ...keyActions()]).toEqual(expect.arrayContaining(rows));
});

test('it objects to the bindings that doctor does, and to nothing in the tables', async () => {
  const key = 'stand-in-0123456789abcdefghij';
  const bad = {
    'ctl+k': 'chat:submit',
    f1: 'chat:newLine',
    ...Object.fromEntries(RESERVED_KEYS.slice(0, -1).map((one) => [one, 'chat:submit'])),
  };
  const bindings = [
    { context: 'Chat', bindings: { ...named('ctrl+x k', keyActions()), ...bad } },
    { context: 'Help', bindings: Object.fromEntries(MODIFIERS.map((one, index) => [`${one}+f${index + 1}`, null])) },
    ...[...KEY_CONTEXTS, 'chat'].map((context) => ({ context, bindings: { f12: null } })),
  ];
  const box = sandbox({ 'home/.claude/keybindings.json': { json: { bindings } }, 'home/log': '' });
  const projects = { [box.repo]: { hasTrustDialogAccepted: true } };
  box.write({
    'home/.claude.json': {
      json: { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [key.slice(-20)] }, projects },
    },
  });
  const env = {
    ANTHROPIC_BASE_URL: 'http://127.0.0.1:9',
    HTTPS_PROXY: 'http://127.0.0.1:9',
    ANTHROPIC_API_KEY: key,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  // Only an interactive session reads the file.
  terminal(box, ['--debug-file', box.path('home/log')], { program: launchOf(box, 'claude').command, env });
  await vi.waitFor(() => expect(box.read('home/log')).toContain('KeybindingSetup initialized'), {
    timeout: 60_000,
    interval: 250,
  });
  const errors = box.read('home/log').match(/\[keybindings\] \[error\].*/g);
  const count = Object.keys(bad).length + 1;
  expect([errors.length, problems(await examineHere(box)).length], errors.join('\n')).toEqual([count, count]);
});
