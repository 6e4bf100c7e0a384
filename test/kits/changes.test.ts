import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, expectSettled, skill, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sabotaged } from '../support/sabotage.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';

const CLONES = 'home/.local/share/dotrig/kits';
const OWN = {
  'home/.claude/CLAUDE.md': 'MARK_OWN\n',
  'home/.claude/agents/mine.md': agent('mine'),
  'home/.claude/settings.json': { json: { model: 'haiku', theme: 'dark' } },
};

test('what was adopted stays on the machine when it moves to another kit', () => {
  const box = sandbox({ ...OWN, ...under('other', KIT) });
  succeed(box, 'adopt ../kit --yes');
  succeed(box, 'install --yes --from ../other');
  expect(box.read('home/.claude/CLAUDE.md')).toBe('MARK_OWN\n');
  expect(box.isLink('home/.claude/agents/mine.md')).toBe(false);
  expect(box.readJson('home/.claude/settings.json')).toMatchObject({ model: 'haiku', theme: 'dark' });
  expectSettled(box);
});

test('what was adopted follows the kit to its URL', () => {
  const box = sandbox(OWN);
  succeed(box, 'adopt ../kit --yes');
  succeed(box, ['install', '--yes', '--from', commitAll(box, 'kit')]);
  box.write({ 'kit/claude/agents/mine.md': agent('mine', 'MARK_NEWER') });
  commitAll(box, 'kit');
  succeed(box, 'update --yes');
  box.remove('kit');
  succeed(box, 'uninstall --yes --purge');
  expect(box.read('home/.claude/agents/mine.md')).toContain('MARK_NEWER');
});

test('adopt does not write an edited copy over a kit file that has moved on', () => {
  const box = sandbox(under('kit', KIT));
  succeed(box, 'install --yes --copy --no-builtin --from ../kit');
  box.write({
    'kit/claude/agents/helper.md': agent('helper', 'MARK_THERE'),
    'home/.claude/agents/helper.md': agent('helper', 'MARK_HERE'),
  });
  expect(succeed(box, 'adopt ../kit --yes').stdout).toContain('Merge the two');
  expect(box.read('kit/claude/agents/helper.md')).toContain('MARK_THERE');
});

test('a file that was only touched does not stop an update', () => {
  const box = sandbox(under('kit', KIT));
  succeed(box, ['install', '--yes', '--no-builtin', '--from', commitAll(box, 'kit')]);
  utimesSync(box.path('home/.claude/CLAUDE.md'), 1, 1);
  box.write({ 'kit/claude/CLAUDE.md': 'MARK_NEWER\n' });
  commitAll(box, 'kit');
  succeed(box, 'update --yes');
  expect(box.read('home/.claude/CLAUDE.md')).toBe('MARK_NEWER\n');
});

test('a run that is killed after it removed a clone is taken back, clone and all', () => {
  const box = sandbox({ 'kit/claude/agents/helper.md': agent('helper') });
  const install = ['install', '--yes', '--no-builtin', '--client', 'claude', '--from', commitAll(box, 'kit')];
  succeed(box, install);
  expect(sabotaged(box, 'undo --yes', 'kill:dotrig/kits')).toBeDefined();
  expect(box.snapshot(CLONES)).toEqual({ '.': expect.stringContaining('folder') });
  expect(succeed(box, install).stderr).toContain('`dotrig undo` was taken back');
  expect(box.read('home/.claude/agents/helper.md')).toContain('MARK_helper');
});

oneIn(2, test).each(['agents', 'settings.json'])(
  'adopt does not write through a link at %s that leaves the kit',
  (name) => {
    const outside = { 'outside/agents': { folder: true }, 'outside/settings.json': '{}' };
    const box = sandbox({ ...OWN, ...outside, [`kit/claude/${name}`]: { link: `../../outside/${name}` } });
    const before = box.snapshot();
    expect(box.dotrig('adopt ../kit --yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('out of the kit'),
    });
    expect(box.snapshot()).toEqual(before);
  },
);

test('uninstall warns that it has no real file to leave when the kit is gone', () => {
  const box = sandbox(OWN);
  succeed(box, 'adopt ../kit --yes');
  box.remove('kit');
  expect(succeed(box, 'uninstall --dry-run').stdout).toContain('agents/mine.md, which is gone');
});

test('adopt leaves credential files, and servers with a secret or a path of this machine', () => {
  const box = sandbox(OWN);
  const server = 'mcpServers:\n  - db:\n      command: db\n      env:\n        DB_PASSWORD: correcthorse\n';
  box.write({
    'home/.claude/agents/db.md': `---\nname: db\ndescription: Asks\n${server}---\nAsk.\n`,
    'home/.claude/skills/fetch/SKILL.md': skill('fetch'),
    'home/.claude/skills/fetch/.netrc': 'machine example.com login me password horse\n',
    'home/.codex/agents/scout.toml': `name = "scout"\n[mcp_servers.a]\ncommand = "${box.home}/bin/a"\n`,
  });
  const { stdout } = succeed(box, 'adopt ../kit --yes');
  for (const name of ['claude/agents/db.md', 'claude/skills/fetch', 'codex/agents/scout.toml']) {
    expect(stdout).toContain(`~/.${name}`);
    expect(box.exists(`kit/${name}`), name).toBe(false);
  }
});

test('an adopted agent that is handed back keeps a built-in one of its name out', () => {
  const box = sandbox({ 'home/.claude/agents/team/cr.md': agent('code-reviewer') });
  succeed(box, 'adopt ../kit --yes');
  succeed(box, 'install --yes --no-from --only agents');
  expect(box.exists('home/.claude/agents/code-reviewer.md')).toBe(false);
  expectSettled(box);
});

test('adopted instructions that are handed back get the built-in ones around them at once', () => {
  const box = sandbox({ ...OWN, 'home/.codex/AGENTS.md': 'MARK_OWN_CODEX\n' });
  succeed(box, 'adopt ../kit --yes');
  succeed(box, 'install --yes --no-from --only instructions');
  expect(box.read('home/.codex/AGENTS.md')).toMatch(/^MARK_OWN_CODEX\n\n<!-- dotrig:begin/);
  expectSettled(box);
});

oneIn(2, test).each([[['codex', 'claude']], [['claude,codex']]])(
  'a link to CLAUDE.md gets both kits, after %j',
  (clients) => {
    const box = sandbox({ ...under('kit', KIT), 'home/.codex/AGENTS.md': { link: '../.claude/CLAUDE.md' } });
    for (const client of clients) succeed(box, `install --yes --only instructions --client ${client}`);
    succeed(box, 'install --yes --from ../kit');
    expect(box.read('home/.codex/AGENTS.md')).toMatch(/MARK_KIT_INSTRUCTIONS[^]*dotrig:begin/);
    expectSettled(box);
  },
);
