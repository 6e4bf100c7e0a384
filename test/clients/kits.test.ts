import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../../installer/clients/driver/launch.ts';
import { claude, codex, launchOf } from '../support/clients.ts';
import { agent, editJson, succeed } from '../support/homes.ts';
import { commitAll, ownSetUp } from '../support/kits.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

const found = (request, pattern) => (JSON.stringify(request).match(pattern) ?? []).sort();

async function whatArrives(box) {
  const [{ init, requests }, fromCodex] = [await claude(box), await codex(box, { args: ['--strict-config'] })];
  expect(fromCodex.code, fromCodex.stderr).toBe(0);
  const [request] = fromCodex.requests;
  const servers = JSON.parse((await launch(launchOf(box, 'codex'), ['mcp', 'list', '--json'])).stdout);
  return {
    claude: {
      agents: init.agents.sort(),
      commands: init.slash_commands.sort(),
      skills: init.skills.sort(),
      model: init.model,
      marks: found(requests[0], /MARK_\w+/g),
    },
    codex: {
      agents: found(request, /(?<=\\n)[\w-]+(?=: \{\\n)/g),
      skills: found(request, /[\w-]+(?=\/SKILL\.md)/g),
      model: request.model,
      marks: found(request, /MARK_\w+/g),
    },
    servers: [init.mcp_servers, servers].map((list) => list.map(({ name }) => name).sort()),
  };
}

test('adopt changes nothing of what the clients load, and a second machine loads the same', async () => {
  const [first, second] = [sandbox(), sandbox({}, { home: 'other home' })];
  first.write(ownSetUp(first.home));
  first.remove('home/.claude/agents/leaky.md');
  editJson(first, 'home/.claude.json', (state) => delete state.mcpServers.flagged);
  const before = await whatArrives(first);
  succeed(first, 'adopt ../home/kit --yes');
  succeed(second, ['install', '--yes', '--no-builtin', '--from', commitAll(first, 'home/kit')]);
  expect(before.servers).toEqual([['forge', 'notes'], []]);
  expect([await whatArrives(first), await whatArrives(second)]).toEqual([before, before]);
});

test('a second machine gets what the first has, and follows it', async () => {
  const [first, second] = [sandbox(), sandbox({}, { home: 'other home' })];
  first.write(ownSetUp(first.home));
  first.remove('home/.claude/agents/leaky.md');
  editJson(first, 'home/.claude.json', (state) => delete state.mcpServers.flagged);
  succeed(first, 'install --yes');
  succeed(first, 'adopt ../home/kit --yes --share');
  succeed(second, ['install', '--yes', '--from', commitAll(first, 'home/kit')]);

  const arrived = await whatArrives(second);
  expect(arrived).toEqual(await whatArrives(first));
  expect(arrived).toMatchObject({
    claude: {
      agents: expect.arrayContaining(['helper', 'debugger']),
      commands: expect.arrayContaining(['git:sync']),
      marks: ['MARK_GREETING', 'MARK_OWN_CLAUDE', 'MARK_OWN_IMPORT', 'MARK_OWN_RULE'],
    },
    codex: {
      agents: expect.arrayContaining(['helper', 'scout']),
      skills: expect.arrayContaining(['tidy', 'git-sync']),
      marks: ['MARK_OWN_CODEX'],
    },
    servers: [
      ['forge', 'notes'],
      ['forge', 'notes'],
    ],
  });

  first.write({ 'home/kit/claude/agents/newer.md': agent('newer') });
  first.remove('home/kit/claude/agents/helper.md');
  commitAll(first, 'home/kit');
  editJson(second, 'other home/.claude/settings.json', (settings) => (settings.model = 'opus'));
  succeed(second, 'update --yes');
  const updated = await whatArrives(second);
  expect(updated.claude.model).toContain('opus');
  for (const { agents } of [updated.claude, updated.codex])
    expect([agents.includes('newer'), agents.includes('helper')]).toEqual([true, false]);
});

test("the manual's MCP servers reach both clients, with their variables", async () => {
  const forge = createServer((_request, response) => response.writeHead(404).end());
  await new Promise((listening) => forge.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void forge.close());
  const manual = readFileSync(`${PACKAGE}/docs/kit.md`, 'utf8');
  const example = /```json\n([^`]+)```/
    .exec(manual)[1]
    .replace('https://example.com', `http://127.0.0.1:${forge.address().port}`);
  const box = sandbox({ 'kit/claude/mcp.json': example });
  succeed(box, 'install --yes --from . --only mcp', { cwd: 'kit' });
  const env = { NOTES_KEY: 'a', FORGE_TOKEN: 'b' };
  const { init } = await claude(box, { env });
  expect(init.mcp_servers.map(({ name }) => name).sort()).toEqual(['forge', 'notes']);
  const strict = await codex(box, { env, args: ['--strict-config'] });
  expect(strict.code, strict.stderr).toBe(0);
  const servers = JSON.parse((await launch(launchOf(box, 'codex'), ['mcp', 'list', '--json'])).stdout);
  expect(servers.map(({ transport }) => transport)).toMatchObject([
    { bearer_token_env_var: 'FORGE_TOKEN' },
    { args: [`${box.home}/notes`], env_vars: ['NOTES_KEY'] },
  ]);
});
