// What status says of a declared plugin, against what each client loads.
import { expect, test } from 'vitest';
import { claude, codex, pathWithClients } from '../support/clients.ts';
import { skill, succeed } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';

const MARKET = under('market', {
  '.claude-plugin/marketplace.json': {
    json: { name: 'm', owner: { name: 'me' }, plugins: [{ name: 'p', source: './p' }] },
  },
  'p/.claude-plugin/plugin.json': { json: { name: 'p', version: '1.0.0' } },
  'p/skills/brought/SKILL.md': skill('brought'),
});

const loads = {
  claude: async (box) => (await claude(box)).init.skills.includes('p:brought'),
  codex: async (box) => JSON.stringify((await codex(box)).requests[0]).includes('p:brought'),
};

const claudeKit = (source) => ({
  'kit/claude/settings.json': { json: { extraKnownMarketplaces: { m: { source } }, enabledPlugins: { 'p@m': true } } },
});
const codexKit = (type, source) => ({
  'kit/codex/config.toml': `[marketplaces.m]\nsource_type = "${type}"\nsource = "${source}"\n\n[plugins."p@m"]\nenabled = true\n`,
});

test.each([
  ['claude', 'git', (_box, url) => claudeKit({ source: 'git', url }), 2],
  ['claude', 'folder', (box) => claudeKit({ source: 'directory', path: box.path('market') }), 0],
  ['codex', 'git', (_box, url) => codexKit('git', url), 2],
  ['codex', 'folder', (box) => codexKit('local', box.path('market')), 1],
])('%s, with a %s marketplace: the commands that status gives bring the plugin', async (client, _kind, kit, count) => {
  const box = sandbox(MARKET);
  box.write(kit(box, commitAll(box, 'market')));
  succeed(box, `install --yes --no-builtin --from ../kit --client ${client}`);
  const commands = box
    .report('status')
    .findings.flatMap(({ fix }) => [...fix.matchAll(/`(.*?)`/g)].map(([, line]) => line));
  expect(commands).toHaveLength(count);
  const env = {
    PATH: pathWithClients(box),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    HTTPS_PROXY: 'http://127.0.0.1:9',
  };
  for (const line of commands) expect(box.spawn('sh', ['-c', line], { env, input: '' })).toMatchObject({ code: 0 });
  expect(box.report('status')).toMatchObject({ inSync: true, findings: [] });
  expect(await loads[client](box)).toBe(true);
});

test('Codex does not load a plugin that status calls absent', async () => {
  const box = sandbox(MARKET);
  box.write(codexKit('local', box.path('market')));
  succeed(box, 'install --yes --no-builtin --from ../kit --client codex');
  expect([box.report('status').inSync, await loads.codex(box)]).toEqual([false, false]);
});
