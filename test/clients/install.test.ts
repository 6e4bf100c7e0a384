import { readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { launch } from '../../installer/clients/driver/launch.ts';
import { claude, codex, launchOf, occurrences, spawnAgent, WAIT } from '../support/clients.ts';
import { builtinNames, LIVED_IN, otherRelease, succeed } from '../support/homes.ts';
import { KEPT_HOMES } from '../support/kept-homes.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

const kitLine = (name) => readFileSync(`${PACKAGE}/claude/${name}`, 'utf8').trim().split('\n').at(-1);
const CONSTITUTION = kitLine('CLAUDE.md');
const OFFLINE = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };

async function expectClaudeSetUp(box, env) {
  const { init, requests, stderr } = await claude(box, { env });
  expect(init, stderr).toBeDefined();
  expect(init.agents).toEqual(expect.arrayContaining(builtinNames('agents')));
  expect(init.slash_commands).toEqual(expect.arrayContaining(builtinNames('commands')));
  expect(init.skills).toEqual(expect.arrayContaining(builtinNames('skills')));
  expect(occurrences(requests[0], CONSTITUTION)).toBe(1);
  expect(occurrences(requests[0], kitLine('output-styles/concise.md'))).toBe(1);
  expect(JSON.stringify(requests[0])).toMatch(/SessionStart[^"]*Stack: Go/);
}

async function expectCodexSetUp(box, env) {
  const strict = await codex(box, { env, args: ['--strict-config'], prompt: '$ship now' });
  expect(strict.code, strict.stderr).toBe(0);
  expect(strict.requests[0].model).toBe('gpt-6.2-sol');
  expect(occurrences(strict.requests[0], CONSTITUTION)).toBe(1);
  expect(occurrences(strict.requests[0], 'bootstrap-agent-config/SKILL.md')).toBeGreaterThan(0);
  expect(occurrences(strict.requests[0], kitLine('commands/ship.md'))).toBe(1);

  const role = kitLine('agents/test-runner.md');
  const script = [spawnAgent('test-runner'), WAIT];
  const { requests } = await codex(box, {
    env,
    calls: (request) => (occurrences(request, role) ? undefined : script.shift()),
  });
  expect(requests.find((request) => occurrences(request, role))?.model).toBe('gpt-6-luna');

  for (const [profile, model] of [
    ['cheap', 'gpt-6-luna'],
    ['deep', 'gpt-6.3-astra'],
  ]) {
    const run = await codex(box, { env, args: ['--strict-config', '--profile', profile] });
    expect(run.requests[0]?.model, run.stderr).toBe(model);
  }
}

test('both clients use a fresh install, also once the home has moved and the package is gone', async () => {
  const box = sandbox();
  box.write({ 'repo/go.mod': 'module app\n' });
  expect(otherRelease(box)('install --yes --output-style Concise').code).toBe(0);
  await expectClaudeSetUp(box);
  await expectCodexSetUp(box);
  box.remove('release');
  renameSync(box.home, box.path('moved home'));
  await expectClaudeSetUp(box, { HOME: box.path('moved home') });
  await expectCodexSetUp(box, { HOME: box.path('moved home') });
});

test.each(Object.entries(KEPT_HOMES))(
  "%s: each client gets the user's instructions and the kit's, once",
  async (_name, home) => {
    const box = sandbox(home.files);
    const env = home.env?.(box);
    succeed(box, 'install --yes', { env });
    const runs = { MARK_OWN_CLAUDE: await claude(box, { env }), MARK_OWN_CODEX: await codex(box, { env }) };
    for (const [mark, { requests, stderr }] of Object.entries(runs)) {
      expect(requests.length, stderr).toBeGreaterThan(0);
      expect([occurrences(requests[0], mark), occurrences(requests[0], CONSTITUTION)], mark).toEqual([
        home.bare ? 0 : 1,
        1,
      ]);
    }
  },
);

test("the user's own hook, model and agent still apply", async () => {
  const box = sandbox(LIVED_IN);
  succeed(box, 'install --yes');
  const calls = [
    { name: 'Agent', input: { subagent_type: 'debugger', description: 'd', prompt: 'p', run_in_background: false } },
  ];
  const { requests } = await claude(box, { calls });
  expect(requests[0].model).toContain('haiku');
  expect(occurrences(requests[0], 'MARK_OWN_HOOK')).toBe(1);
  expect(occurrences(requests, 'MARK_OWN_DEBUGGER')).toBeGreaterThan(0);
});

test('the deny rules block secret files at any depth, and no example', async () => {
  const secrets = [
    'repo/.env',
    'repo/api/.env',
    'repo/.env.test.local',
    'repo/deploy/id_ed25519',
    'home/.ssh/config',
    'home/.aws/credentials',
  ];
  const box = sandbox({
    ...Object.fromEntries(secrets.map((name) => [name, 'MARK_SECRET\n'])),
    'repo/.env.example': 'MARK_EXAMPLE\n',
  });
  succeed(box, 'install --yes --skip hooks');
  const calls = [...secrets, 'repo/.env.example'].map((name) => ({
    name: 'Read',
    input: { file_path: box.path(name) },
  }));
  const { requests } = await claude(box, { calls, args: ['--allowedTools', 'Read'] });
  expect([occurrences(requests.at(-1), 'MARK_SECRET'), occurrences(requests.at(-1), 'MARK_EXAMPLE')]).toEqual([0, 1]);
});

test('what the clients write to their own files survives an uninstall', async () => {
  const market = { name: 'm', owner: { name: 'me' }, plugins: [] };
  const box = sandbox({ 'market/.claude-plugin/marketplace.json': { json: market } });
  succeed(box, 'install --yes');
  expect(
    (await launch(launchOf(box, 'claude', { env: OFFLINE }), ['plugin', 'marketplace', 'add', box.path('market')]))
      .code,
  ).toBe(0);
  expect((await launch(launchOf(box, 'codex'), ['mcp', 'add', 'notes', '--', 'true'])).code).toBe(0);
  expect(box.isLink('home/.claude/settings.json')).toBe(true);
  expect(box.dotrig('status').code).toBe(0);
  succeed(box, 'uninstall --yes');
  expect(Object.keys(box.readJson('home/.claude/settings.json'))).toEqual(['extraKnownMarketplaces']);
  expect(box.read('home/.codex/config.toml').trim()).toBe('[mcp_servers.notes]\ncommand = "true"');
});
