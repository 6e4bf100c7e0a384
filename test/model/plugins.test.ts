// The plugins that Claude Code's own commands installed, as the model reads them.

import { expect, test } from 'vitest';
import { KNOWN } from '../doctor/cases/plugins.ts';
import { skill } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { setupOf } from './support.ts';

const start = { SessionStart: [{ hooks: [{ type: 'command', command: 'true' }] }] };
const market = (plugins) => ({
  '.claude-plugin/marketplace.json': { json: { name: 'm', owner: { name: 'me' }, plugins } },
});

test("a plugin's definitions, hooks and servers come from its files, its manifest and its entry", () => {
  const box = sandbox({
    'home/.claude/settings.json': {
      json: {
        extraKnownMarketplaces: { m: { source: { source: 'directory', path: '~/m' } } },
        enabledPlugins: { 'p@m': true, 'off@m': true },
      },
    },
    'repo/.claude/settings.json': { json: { enabledPlugins: { 'off@m': false, 'bare@m': true } } },
    ...under('home/m', {
      ...market([
        { name: 'p', source: './p', mcpServers: { third: { command: 'c' } } },
        { name: 'off', source: './bare' },
        { name: 'bare', source: './bare', strict: false, skills: ['./skills/listed'] },
      ]),
      'p/.claude-plugin/plugin.json': { json: { name: 'q', hooks: start, mcpServers: './more.json' } },
      'p/skills/s/SKILL.md': skill('s'),
      'p/hooks/hooks.json': { json: { hooks: start } },
      'p/.mcp.json': { json: { first: { command: 'a' } } },
      'p/more.json': { json: { mcpServers: { second: { command: 'b' } } } },
      'bare/skills/listed/SKILL.md': skill('listed'),
      'bare/skills/other/SKILL.md': skill('other'),
    }),
  });
  const { claude } = setupOf(box);
  expect(
    claude
      .definitions()
      .map(({ name, folder }) => `${name} of ${folder.pluginId}`)
      .sort(),
  ).toEqual(['bare:listed of bare@m', 'q:s of p@m']);
  expect(claude.hooks().map(({ file }) => file.plugin.plugin)).toEqual(['q', 'q']);
  expect(claude.otherFiles().flatMap(({ servers }) => servers.map(({ name }) => name))).toEqual(
    ['first', 'second', 'third'].map((name) => `plugin:q:${name}`),
  );
});

test.each([
  ['the recorded one', '1.0.0', ['p:one']],
  ["that of the clone's version, without a record", undefined, ['p:two']],
  ['none, where the recorded one is gone', '0.1.0', []],
])('of several copies it takes %s', (_title, recorded, names) => {
  const box = sandbox();
  const installPath = box.path(`home/.claude/plugins/cache/m/p/${recorded}`);
  box.write({
    'home/.claude/settings.json': { json: { enabledPlugins: { 'p@m': true } } },
    ...under('home/.claude/plugins', {
      'known_marketplaces.json': { json: { m: KNOWN } },
      'installed_plugins.json': { json: { plugins: recorded ? { 'p@m': [{ installPath }] } : {} } },
      ...under('marketplaces/m', market([{ name: 'p', source: './p', version: '2.0.0' }])),
      'cache/m/p/1.0.0/skills/one/SKILL.md': skill('one'),
      'cache/m/p/2.0.0/skills/two/SKILL.md': skill('two'),
      'cache/m/p/3.0.0/skills/three/SKILL.md': skill('three'),
    }),
  });
  expect(
    setupOf(box)
      .claude.definitions()
      .map(({ name }) => name),
  ).toEqual(names);
});
