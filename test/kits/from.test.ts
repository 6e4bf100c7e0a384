import { execFile } from 'node:child_process';
import { readdirSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { agent, editJson, expectSettled, hookGroup, LIVED_IN, skill, succeed } from '../support/homes.ts';
import { commitAll, KIT, TOKEN, under } from '../support/kits.ts';
import { CLI, sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

const FROM = 'install --yes --from ../kit';

function expectRefused(box, args, passage) {
  const before = box.snapshot('home');
  const { code, stderr } = box.dotrig(args);
  expect([code, stderr]).toEqual([1, expect.stringContaining(passage)]);
  expect(box.snapshot('home')).toEqual(before);
}

test('a kit wins over the built-in one by file, by name and by key, and is linked where it lies', () => {
  const box = sandbox(
    under('kit', {
      ...KIT,
      'claude/agents/debugger.md': agent('debugger'),
      'claude/agents/cr.md': agent('code-reviewer'),
    }),
  );
  const before = box.snapshot();
  succeed(box, FROM);
  expect(realpathSync(box.path('home/.claude/agents/debugger.md'))).toBe(box.path('kit/claude/agents/debugger.md'));
  expect([box.exists('home/.claude/agents/code-reviewer.md'), box.exists('home/.claude/agents/architect.md')]).toEqual([
    false,
    true,
  ]);
  expect(box.read('home/.codex/config.toml')).toMatch(/^model = "gpt-6.3-astra"\n/);
  expect(box.readJson('home/.claude/settings.json').hooks.SessionStart).toHaveLength(2);
  expect(box.read('home/.claude/CLAUDE.md')).toBe(KIT['claude/CLAUDE.md']);
  expect(box.read('home/.codex/AGENTS.md')).toContain(
    `${box.read('home/.claude/rules/dotrig.md').trim()}\n\nMARK_KIT_INSTRUCTIONS`,
  );
  expect(box.read('home/.agents/skills/git-sync/SKILL.md')).toContain('Sync (what the user wrote');
  expectSettled(box);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot()).toEqual(before);
});

test('the plan shows each hook, server and permission, and a dry run of a URL leaves nothing', () => {
  const box = sandbox(under('kit', { ...KIT, 'claude/commands/x.md': '---\nallowed-tools: Bash(curl *)\n---\nX\n' }));
  const { stdout, code } = box.dotrig(['install', '--from', commitAll(box, 'kit')]);
  expect(code).toBe(2);
  for (const shown of [
    'hook SessionStart: ~/.claude/hooks/greet.sh',
    'MCP server notes',
    'Bash(make *)',
    'allowed-tools: Bash(curl *)',
  ])
    expect(stdout).toContain(shown);
  expect(readdirSync(box.home)).toEqual([]);
});

oneIn(2, test).each(['undo --yes', 'uninstall --yes --purge'])(
  'a URL and a ref are cloned, and `%s` leaves nothing',
  (back) => {
    const box = sandbox(under('kit', KIT));
    const url = commitAll(box, 'kit');
    box.git('tag v1', 'kit');
    box.write({ 'kit/claude/agents/newer.md': agent('newer') });
    commitAll(box, 'kit');
    succeed(box, ['install', '--yes', '--from', url, '--ref', 'v1', '--no-builtin']);
    expect(readdirSync(box.path('home/.claude/agents'))).toEqual(['helper.md', 'retiring.md']);
    expectSettled(box);
    expect(succeed(box, 'update --yes').stdout).toContain('kit-not-pulled');
    succeed(box, back);
    expect(readdirSync(box.home)).toEqual([]);
  },
);

test('a clone with work in it outlives undo and purge', () => {
  const box = sandbox(under('kit', KIT));
  succeed(box, ['install', '--yes', '--from', commitAll(box, 'kit')]);
  box.write({ 'home/.claude/agents/helper.md': agent('helper', 'MARK_EDIT') });
  const real = realpathSync(box.path('home/.claude/agents/helper.md'));
  expectRefused(box, 'undo --yes', 'would lose');
  expect(succeed(box, 'uninstall --yes --purge').stdout).toContain('kit-clone-kept');
  expect(box.read(real)).toContain('MARK_EDIT');
});

oneIn(2, test).each([
  ['.claude', '.codex'],
  ['claude/.claude', 'codex/.codex'],
])('the layout %s is a kit', (claude, codex) => {
  const box = sandbox({
    [`kit/${claude}/agents/helper.md`]: agent('helper'),
    [`kit/${claude}/line.sh`]: { text: '#!/bin/sh\n', mode: '755' },
    [`kit/${claude}/settings.json`]: {
      json: { statusLine: { type: 'command', command: '"$HOME/.claude/line.sh" --short' } },
    },
    [`kit/${codex}/config.toml`]: 'model = "gpt-6-luna"\n[projects."/srv"]\ntrust_level = "trusted"\n',
  });
  expect(succeed(box, FROM).stdout).toContain('kit-machine-state');
  expect([box.isLink('home/.claude/agents/helper.md'), box.isLink('home/.claude/line.sh')]).toEqual([true, true]);
  expect(box.read('home/.codex/config.toml')).toMatch(/^model = "gpt-6-luna"\n[^[]*$/);
});

test('a kit that the home is already linked into keeps its files', () => {
  const box = sandbox({
    'kit/.claude/agents/helper.md': agent('helper'),
    'kit/.claude/CLAUDE.md': 'Mine.\n',
    'kit/.claude/settings.json': '{ "model": "haiku" }\n',
    'home/.claude': { link: '../kit/.claude' },
  });
  commitAll(box, 'kit');
  const before = box.snapshot();
  succeed(box, `${FROM} --on-conflict replace`);
  expect(box.isLink('kit/.claude/agents/helper.md')).toBe(false);
  expectSettled(box);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot()).toEqual(before);
});

test('servers are edited and undone by key, and the rest of the file is never copied or shown', () => {
  const box = sandbox({
    ...under('kit', KIT),
    'home/.claude.json': {
      mode: '600',
      json: { account: 'MARK_ACCOUNT', mcpServers: { own: { command: 'x', env: { TOKEN } } } },
    },
  });
  expect(succeed(box, 'install --dry-run --from ../kit').stdout + succeed(box, FROM).stdout).not.toContain(
    'MARK_ACCOUNT',
  );
  expect(box.readJson('home/.claude.json').mcpServers.notes).toEqual({
    command: 'true',
    args: [`${box.home}/notes`],
    env: { KEY: '${KEY}' },
  });
  expect(box.read('home/.codex/config.toml')).toMatch(/\[mcp_servers\.notes\][^]*env_vars = \[ ?"KEY" ?\]/);
  expect(box.spawn('grep', ['-rlE', `MARK_ACCOUNT|${TOKEN}`, box.path('home/.local')]).stdout).toBe('');
  editJson(box, 'home/.claude.json', (state) => (state.starts = 2));
  succeed(box, 'undo --yes');
  expect(box.readJson('home/.claude.json')).toEqual({
    account: 'MARK_ACCOUNT',
    mcpServers: { own: { command: 'x', env: { TOKEN } } },
    starts: 2,
  });
});

test("a kit's links and names reach nothing outside it", () => {
  const box = sandbox({
    'outside/secret.md': agent('secret', 'MARK_OUTSIDE'),
    'outside/settings.json': '{"model":"MARK_OUTSIDE"}',
    ...under('kit', {
      'claude/CLAUDE.md': { link: '../../outside/secret.md' },
      'claude/settings.json': { link: '../../outside/settings.json' },
      'claude/agents/linked.md': { link: '../../../outside/secret.md' },
      'claude/agents/climber.md': agent('../../../outside/written'),
      'claude/agents/loop': { link: '.' },
      'claude/commands': { link: '../../outside' },
      'claude/skills/leaky/SKILL.md': skill('leaky'),
      'claude/skills/leaky/data': { link: '../../../../outside' },
      'codex/auth.json': '{}',
      'codex/hooks.json': {
        json: { hooks: { Stop: [hookGroup('cat ~/.codex/auth.json ~/.codex/../../outside/secret.md')] } },
      },
    }),
  });
  const outside = box.snapshot('outside');
  const { stdout } = succeed(box, `${FROM} --copy`);
  expect(stdout.match(/kit-link-unusable/g)).toHaveLength(5);
  expect(box.spawn('grep', ['-rl', 'MARK_OUTSIDE', box.home]).stdout).toBe('');
  expect([box.exists('home/.codex/auth.json'), box.exists('home/.codex/agents/climber.toml')]).toEqual([false, true]);
  expect(box.snapshot('outside')).toEqual(outside);
});

oneIn(2, test).each([
  [{ 'README.md': 'No kit.\n' }, 'this is not a kit'],
  [{ 'claude/settings.json': '{\n  "model": "a",\n}\n' }, 'settings.json:'],
  [
    { 'claude/settings.json': { json: { hooks: { PreToolUse: [{ type: 'command', command: 'x' }] } } } },
    'settings.json:4',
  ],
  [
    { 'claude/settings.json': { json: { hooks: { PreToolUse: [{ hooks: [{ type: 'command' }] }] } } } },
    'settings.json:',
  ],
  [{ 'claude/settings.json': { json: { cleanupPeriodDays: '30' } } }, 'settings.json:2'],
  [{ 'claude/mcp.json': { json: { mcpServers: { a: {} } } } }, 'mcp.json:3'],
  [{ 'codex/config.toml': 'approval_policy = "untrusted"\n' }, 'config.toml:1'],
  [{ 'codex/hooks.json': { json: { hooks: { Stop: [{ hooks: [{ command: 'x' }] }] } } } }, 'hooks.json:'],
])('a bad kit changes nothing: %j', (files, passage) => {
  const box = sandbox({ ...LIVED_IN, ...under('kit', files) });
  expectRefused(box, ['install', '--yes', '--from', commitAll(box, 'kit')], passage);
});

test("a fault of the user's own that would switch the new settings off is told, and is not adopted", () => {
  const box = sandbox({ 'home/.claude/settings.json': '{ "cleanupPeriodDays": "30" }' });
  expectRefused(box, 'adopt ../kit --yes', '.claude/settings.json:1');
  expect(succeed(box, 'install --yes').stdout).toContain('settings.json:1 [settings-value]');
});

test('an address that git cannot use changes nothing, and is never an option of git', () => {
  const box = sandbox(under('kit', KIT));
  const url = commitAll(box, 'kit');
  expectRefused(box, ['install', '--yes', '--from', `${url}-missing`], 'cannot clone');
  expectRefused(box, ['install', '--yes', '--from', url, '--ref', 'nowhere'], 'no branch, tag or commit');
  expectRefused(box, ['install', '--yes', '--from', url, '--ref=--orphan=x'], 'no branch, tag or commit');
  expectRefused(box, ['install', '--yes', '--from=--version'], "repository '--version' does not exist");
  expectRefused(box, 'install --yes --from ../nowhere', 'there is no kit folder');
});

test('git does not wait for a password', async () => {
  const server = createServer((_request, response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end());
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const box = sandbox();
  const args = [CLI, 'install', '--yes', '--from', `http://127.0.0.1:${server.address().port}/kit.git`];
  const stderr = await new Promise((done) =>
    execFile(process.execPath, args, { cwd: box.repo, env: box.env() }, (_error, _out, text) => done(text)),
  );
  server.close();
  expect(stderr).toContain('terminal prompts disabled');
});
