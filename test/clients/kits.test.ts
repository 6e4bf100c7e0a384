import { expect, test } from 'vitest';
import { launch } from '../../installer/clients/driver/launch.ts';
import { claude, codex, launchOf } from '../support/clients.ts';
import { agent, editJson, succeed } from '../support/homes.ts';
import { commitAll, ownSetUp } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';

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

test('a second machine gets what the first has, and follows it', async () => {
  const [first, second] = [sandbox(), sandbox({}, { home: 'other home' })];
  first.write(ownSetUp(first.home));
  first.remove('home/.claude/agents/leaky.md');
  editJson(first, 'home/.claude.json', (state) => delete state.mcpServers.flagged);
  succeed(first, 'install --yes');
  succeed(first, 'adopt ../home/kit --yes');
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
