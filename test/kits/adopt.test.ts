import { realpathSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agent, editJson, expectSettled, succeed } from '../support/homes.ts';
import { KEPT_HOMES } from '../support/kept-homes.ts';
import { commitAll, ownSetUp, TOKEN } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const ADOPT = 'adopt ../home/kit --yes';

function machine() {
  const box = sandbox();
  box.write(ownSetUp(box.home));
  return box;
}

const kitOf = (box) => box.snapshot('home/kit', { skip: ['.git'] });
const filesOf = (box) => Object.entries(kitOf(box)).flatMap(([name, entry]) => (entry.startsWith('file') ? name : []));

describe.each([
  ['before', false],
  ['after', true],
])('%s an install', (_when, installs) => {
  function adopted() {
    const box = machine();
    if (installs) succeed(box, 'install --yes');
    const before = box.snapshot('home');
    return { box, before, stdout: succeed(box, ADOPT).stdout };
  }

  test("the kit gets what is the user's, with no secret, state or path of the machine", () => {
    const { box, stdout } = adopted();
    expect(filesOf(box).sort()).toEqual([
      'claude/CLAUDE.md',
      'claude/agents/helper.md',
      'claude/commands/git/sync.md',
      'claude/docs/style.md',
      'claude/hooks/greet.sh',
      'claude/line.sh',
      'claude/mcp.json',
      'claude/output-styles/terse.md',
      'claude/rules/tests.md',
      'claude/settings.json',
      'claude/skills/tidy/SKILL.md',
      'codex/AGENTS.md',
      'codex/agents/scout.toml',
      'codex/config.toml',
      'codex/fast.config.toml',
      'codex/hooks.json',
      'codex/rules/default.rules',
      'kit.toml',
    ]);
    const everything = Object.values(kitOf(box)).join('\n');
    for (const absent of [TOKEN, 'hunter2', box.root, 'MARK_ACCOUNT', 'trust', 'dotrig', 'protect-paths'])
      expect(everything).not.toContain(absent);
    expect(box.readJson('home/kit/claude/settings.json')).toMatchObject({
      env: { EDITOR: 'vi', NOTES: '${HOME}/notes' },
      permissions: { deny: ['Read(~/private/**)'] },
    });
    expect(stdout).not.toContain(TOKEN);
    for (const told of [
      /leaky\.md:5 \[adopt-secret/,
      /env\.GITHUB_TOKEN/,
      /project trust, hook trust/,
      /settings\.local\.json/,
    ])
      expect(stdout).toMatch(told);
    expect(box.git('rev-list --all', 'home/kit')).toBe('');
  });

  test('the machine is linked to it, keeps its state, and has nothing more to adopt', () => {
    const { box, before } = adopted();
    expect(realpathSync(box.path('home/.claude/agents/helper.md'))).toBe(box.path('home/kit/claude/agents/helper.md'));
    expect(realpathSync(box.path('home/.agents/skills/tidy'))).toBe(box.path('home/kit/claude/skills/tidy'));
    const after = box.snapshot('home');
    for (const name of ['.codex/hooks.json', '.claude/agents/leaky.md', '.claude/.credentials.json', '.claude.json'])
      expect(after[name]).toBe(before[name]);
    expect(box.read('home/.codex/config.toml')).toContain('trusted_hash');
    expect(box.read('home/.claude/settings.json').match(/greet\.sh|GITHUB_TOKEN/g)).toHaveLength(2);
    expect(box.exists('home/.claude/agents/architect.md')).toBe(installs);
    expectSettled(box);
    expect(succeed(box, ADOPT).stdout).toContain('Nothing new to adopt');
  });

  test('uninstall leaves real files, and the kit untouched', () => {
    const { box } = adopted();
    const kit = box.snapshot('home/kit');
    succeed(box, 'uninstall --yes --purge');
    expect(box.snapshot('home/kit')).toEqual(kit);
    expect(Object.values(box.snapshot('home', { skip: ['kit'] })).filter((entry) => entry.startsWith('link'))).toEqual(
      [],
    );
    const own = ownSetUp(box.home);
    for (const name of [
      '.codex/AGENTS.md',
      '.codex/config.toml',
      '.claude/docs/style.md',
      '.codex/agents/scout.toml',
      '.agents/skills/tidy/SKILL.md',
    ]) {
      expect(box.read(`home/${name}`)).toBe(own[`home/${name}`]);
    }
    expect(box.readJson('home/.claude/settings.json')).toEqual(own['home/.claude/settings.json'].json);
    expect(box.snapshot('home/.claude/agents')['helper.md']).toBe(`file 600 ${agent('helper')}`);
  });

  test('undo gives the same bytes', () => {
    const { box, before } = adopted();
    succeed(box, 'undo --yes');
    expect(box.snapshot('home')).toEqual(before);
  });
});

oneIn(6, test).each(Object.entries(KEPT_HOMES).filter(([, { bare }]) => !bare))(
  '%s: instructions survive adopt and uninstall',
  (_name, home) => {
    const box = sandbox(home.files);
    const options = { env: home.env?.(box) };
    succeed(box, 'install --yes', options);
    succeed(box, ADOPT, options);
    expectSettled(box, options);
    succeed(box, 'uninstall --yes', options);
    const folder = options.env?.CODEX_HOME ?? 'home/.codex';
    const text = box.read(
      box.exists(`${folder}/AGENTS.override.md`) ? `${folder}/AGENTS.override.md` : `${folder}/AGENTS.md`,
    );
    expect(text).toMatch(/^[^<]*MARK_OWN_CODEX\s*$/);
    expect(Object.values(kitOf(box)).join()).toContain('MARK_OWN_CODEX');
  },
);

test('a second run picks up what is new, and built-in items once they are edited', SWEEP, () => {
  const box = machine();
  succeed(box, 'install --yes');
  succeed(box, ADOPT);
  const first = filesOf(box);
  box.write({
    'home/.claude/agents/later.md': agent('later'),
    'home/.claude/commands/ship.md': `${box.read('home/.claude/commands/ship.md')}MARK_EDIT\n`,
  });
  editJson(box, 'home/.claude/settings.json', (settings) => Object.assign(settings, { theme: 'dark', model: 'opus' }));
  succeed(box, 'adopt --yes');
  expect(filesOf(box).filter((name) => !first.includes(name))).toEqual([
    'claude/agents/later.md',
    'claude/commands/ship.md',
  ]);
  expect(box.readJson('home/kit/claude/settings.json')).toMatchObject({ theme: 'dark', model: 'opus' });
  expect(box.read('home/.claude/commands/ship.md')).toContain('MARK_EDIT');
  expect(box.exists('home/.claude/dotrig/commands/ship.md')).toBe(false);
  expectSettled(box);
});

test('what was adopted follows the kit afterwards', () => {
  const box = machine();
  succeed(box, ADOPT);
  editJson(box, 'home/kit/claude/settings.json', (settings) => Object.assign(settings, { model: 'opus', hooks: {} }));
  box.remove('home/kit/codex/agents/scout.toml');
  succeed(box, 'install --yes');
  expect(box.readJson('home/.claude/settings.json').model).toBe('opus');
  expect(box.read('home/.claude/settings.json')).not.toContain('greet');
  expect(box.exists('home/.codex/agents/scout.toml')).toBe(false);
});

test('the user picks what goes, by flag or in the terminal', async () => {
  const box = machine();
  succeed(box, `${ADOPT} --only agents/leaky,commands`);
  expect(filesOf(box)).toEqual(['claude/agents/leaky.md', 'claude/commands/git/sync.md', 'kit.toml']);
  const session = terminal(box, 'adopt ../home/kit');
  await session.waitFor('enter confirms');
  session.send(`${KEYS.ctrlA}${KEYS.space}${KEYS.enter}`);
  await session.waitFor(/Apply this plan[^]*enter confirms/);
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(filesOf(box)).toContain('claude/CLAUDE.md');
  expect(filesOf(box)).not.toContain('claude/settings.json');
});

test('a different file in an existing kit is not overwritten, and its history is untouched', () => {
  const box = machine();
  box.write({ 'home/kit/claude/agents/helper.md': agent('helper', 'MARK_THEIRS') });
  commitAll(box, 'home/kit');
  expect(succeed(box, ADOPT).stdout).toContain('the kit has a different file');
  expect([box.read('home/kit/claude/agents/helper.md'), box.read('home/.claude/agents/helper.md')]).toEqual([
    agent('helper', 'MARK_THEIRS'),
    agent('helper'),
  ]);
  expect(box.git('rev-list --count HEAD', 'home/kit')).toBe('1');
});

test.each(['../home', '../home/.claude/kit', '../home/.claude.json'])('%s is refused as a kit', (folder) => {
  const box = machine();
  const before = box.snapshot();
  expect(box.dotrig(`adopt ${folder} --yes`).code).toBe(1);
  expect(box.snapshot()).toEqual(before);
});
