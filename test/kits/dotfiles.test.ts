// Dotfiles as people keep them: as a kit, and as a home that `adopt` must not disturb.
import { realpathSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agent, expectSettled, skill, succeed } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const CLAUDE = {
  'CLAUDE.md': 'MARK_RULES\n',
  'settings.json': { json: { model: 'haiku' } },
  'agents/a.md': agent('a'),
  'skills/s/SKILL.md': skill('s'),
  'scripts/lib.sh': 'true\n',
};

oneIn(3, test).each([
  ['home/.claude', 'home/.codex', 'home/.agents'],
  ['config/claude', 'config/codex', '.agents'],
  ['.config/claude', '.config/codex', '.agents'],
  ['claude/.claude', 'codex/.codex', 'agents/.agents'],
  ['claude-code/.claude', 'ai/.codex', 'skills/.agents'],
  ['.', 'codex', 'agents/.agents'],
])('a kit with %s, %s and %s installs', (claude, codex, shared) => {
  const box = sandbox({
    ...under(`kit/${claude}`, CLAUDE),
    [`kit/${codex}/config.toml`]: 'model = "gpt-6-luna"\n',
    [`kit/${shared}/skills/t/SKILL.md`]: skill('t'),
    // This one is for working on the repository.
    'kit/.claude/settings.json': { json: { model: 'opus' } },
    'kit/zsh/.zshrc': '',
  });
  expect(succeed(box, 'install --yes --no-builtin --from ../kit').stdout).toContain(
    'second folder for the same client: .claude',
  );
  expect(box.readJson('home/.claude/settings.json').model).toBe('haiku');
  expect(box.read('home/.codex/config.toml')).toContain('luna');
  const names = ['.claude/scripts/lib.sh', '.claude/agents/a.md', '.agents/skills/t', '.claude/codex', '.claude/zsh'];
  expect(names.filter((name) => !box.exists(`home/${name}`))).toEqual(['.claude/codex', '.claude/zsh']);
  expect(box.dotrig('status').stdout).toMatch(/Up to date\.\n$/);
});

oneIn(3, test).each([
  ['claude/.claude', true],
  ['claude/.claude', false, { 'kit/zsh/.zshrc': '' }],
  ['.config/claude', false],
  ['dot_claude', false],
  ['claude', true],
])('with %s, a .mcp.json at the root is installed: %s', (half, isInstalled, others = {}) => {
  const servers = { json: { mcpServers: { notes: { command: 'true' } } } };
  const box = sandbox({ ...under(`kit/${half}`, CLAUDE), ...others, 'kit/.mcp.json': servers });
  const { stdout } = succeed(box, 'install --yes --no-builtin --from ../kit');
  expect(box.exists('home/.claude.json')).toBe(isInstalled);
  expect(stdout.includes('own MCP servers: .mcp.json')).toBe(!isInstalled);
});

oneIn(3, test).each(['skills', 'ai/skills', 'config/agents/skills'])(
  'skills in %s are named until a half links to them',
  (folder) => {
    const box = sandbox({ ...under('kit/config/claude', CLAUDE), [`kit/${folder}/t/SKILL.md`]: skill('t') });
    expect(succeed(box, 'install --yes --from ../kit').stdout).toContain(
      `outside the kit's folders for the clients: ${folder}.`,
    );
    box.write({ 'kit/config/claude/skills/t': { link: `../../../${folder}/t` } });
    expect(succeed(box, 'install --yes').stdout).not.toContain('kit-not-taken');
    expect(box.read('home/.claude/skills/t/SKILL.md')).toBe(skill('t'));
  },
);

test('an import from a place that only the dotfiles would fill is named', () => {
  const box = sandbox({
    'kit/config/claude/CLAUDE.md': 'See @~/.config/agents/AGENTS.md and @~/.claude/more.md too.\n',
    'kit/config/claude/more.md': 'More.\n',
  });
  expect(succeed(box, 'install --yes --from ../kit').stdout).toContain('imports ~/.config/agents/AGENTS.md, which');
  box.write({ 'home/.config/agents/AGENTS.md': 'Shared.\n' });
  expect(box.dotrig('status').stdout).not.toContain('kit-not-taken');
});

oneIn(3, test).each([
  ['@../../shared/rules.md\n', true],
  ['Ask @somebody first.\n', false],
])('for instructions that say %j, the plan names imports that Codex lacks: %s', (text, isNamed) => {
  const box = sandbox({ 'kit/claude/.claude/CLAUDE.md': text, 'kit/shared/rules.md': 'MARK_SHARED\n' });
  const { stdout } = succeed(box, 'install --yes --from ../kit');
  expect(stdout.includes('Codex does not expand the @imports in instructions')).toBe(isNamed);
});

describe('chezmoi', () => {
  const SOURCE = under('kit', {
    '.chezmoiroot': '\uFEFFhome\r\n',
    'home/private_dot_claude/CLAUDE.md.tmpl': '{{ .name }}\n',
    'home/private_dot_claude/private_settings.json': { json: { model: 'haiku' } },
    'home/private_dot_claude/private_keybindings.json': '{}\n',
    'home/private_dot_claude/exact_agents/a.md': agent('a'),
    'home/private_dot_claude/hooks/executable_greet.sh': '#!/bin/sh\necho MARK_HOOK\n',
    'home/private_dot_claude/hooks/run_once_setup.sh': 'exit 1\n',
    'home/private_dot_claude/skills/s/SKILL.md': skill('s', 'Use $ARGUMENTS.'),
    'home/private_dot_claude/skills/s/executable_run.sh': '#!/bin/sh\necho MARK_SKILL\n',
    'home/private_dot_claude/skills/symlink_t': '../../.agents/skills/t\n',
    'home/dot_agents/skills/t/SKILL.md': skill('t'),
    'home/dot_codex/private_config.toml': 'model = "gpt-6-luna"\n',
  });

  test('its names and modes are decoded, its templates are named, and its source is untouched', () => {
    const box = sandbox(SOURCE);
    const before = box.snapshot();
    const { stdout } = succeed(box, 'install --yes --no-builtin --from ../kit');
    expect(stdout).toMatch(/kit-left-out.*\n.*CLAUDE\.md\.tmpl.*run_once_setup\.sh/);
    const scripts = ['.claude/hooks/greet.sh', '.claude/skills/s/run.sh', '.agents/skills/s/run.sh'];
    expect(scripts.map((name) => box.spawn(box.path('home', name), []).stdout).join('')).toBe(
      'MARK_HOOK\nMARK_SKILL\nMARK_SKILL\n',
    );
    expect(statSync(box.path('home/.claude/keybindings.json')).mode & 0o777).toBe(0o600);
    expect(box.readJson('home/.claude/settings.json').model).toBe('haiku');
    expect(['agents/a.md', 'skills/t/SKILL.md', 'CLAUDE.md'].map((name) => box.exists(`home/.claude/${name}`))).toEqual(
      [true, true, false],
    );
    expectSettled(box);
    expect(box.dotrig('status').stdout).not.toContain('Up to date');
    expect(box.dotrig('adopt --yes').stderr).toContain('chezmoi re-add');
    succeed(box, 'uninstall --yes --purge');
    expect(box.snapshot()).toEqual(before);
  });

  test('an update brings a changed script', () => {
    const box = sandbox(SOURCE);
    succeed(box, ['install', '--yes', '--from', commitAll(box, 'kit')]);
    box.write({ 'kit/home/private_dot_claude/hooks/executable_greet.sh': '#!/bin/sh\necho MARK_NEW\n' });
    commitAll(box, 'kit');
    succeed(box, 'update --yes');
    expect(box.spawn(box.path('home/.claude/hooks/greet.sh'), []).stdout).toBe('MARK_NEW\n');
    expectSettled(box);
  });

  test('a broken file is refused by its real name', () => {
    const box = sandbox({ ...SOURCE, 'kit/home/dot_codex/private_config.toml': 'model = \n' });
    expect(box.dotrig('install --yes --from ../kit')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('private_config.toml:1'),
    });
  });
});

const inPackage = under('home/dotfiles/claude/.claude', CLAUDE);
const linksTo = (names) =>
  Object.fromEntries(
    names.map((name) => [
      `home/.claude/${name}`,
      { link: `${'../'.repeat(name.split('/').length)}dotfiles/claude/.claude/${name}` },
    ]),
  );

/** Each has its files and the folder that manages them. */
const HOMES = {
  'the whole folder is a link': [
    { ...inPackage, 'home/.claude': { link: 'dotfiles/claude/.claude' } },
    'home/dotfiles',
  ],
  'each entry is a link': [
    { ...inPackage, ...linksTo(['CLAUDE.md', 'settings.json', 'agents', 'skills', 'scripts']) },
    'home/dotfiles',
  ],
  'each file is a link': [{ ...inPackage, ...linksTo(Object.keys(CLAUDE)) }, 'home/dotfiles'],
  'the folder is a repository': [under('home/.claude', CLAUDE), 'home/.claude'],
  'chezmoi wrote the files': [
    { ...under('home/.claude', CLAUDE), ...under('home/.local/share/chezmoi/dot_claude', CLAUDE) },
    'home/.local/share/chezmoi',
  ],
};

oneIn(3, describe).each(Object.entries(HOMES))('where %s', (_name, [files, keeper]) => {
  test('adopt copies, names the keeper, and leaves home and repository as they were', () => {
    const box = sandbox(files);
    commitAll(box, keeper);
    const state = () => [box.snapshot(keeper, { skip: ['.git'] }), box.snapshot('home/.claude', { skip: ['.git'] })];
    const before = state();
    const { stdout } = succeed(box, 'adopt ../home/kit --yes');
    expect(stdout).toContain(`${keeper.replace('home', '~')} [adopt-in-place]`);
    expect(stdout).not.toContain('install-clash');
    expect(state()).toEqual(before);
    for (const name of Object.keys(CLAUDE))
      expect(box.read(`home/kit/claude/${name}`)).toBe(box.read(`home/.claude/${name}`));
    expect(box.report('status').inSync).toBe(true);
    expect(succeed(box, 'adopt --yes').stdout).toContain('Nothing new');

    box.write({ [realpathSync(box.path('home/.claude/CLAUDE.md'))]: 'MARK_CHANGED\n' });
    expect(box.dotrig('status --diff').stdout).toMatch(/-MARK_RULES\n\s*\+MARK_CHANGED/);
    succeed(box, 'adopt --yes');
    expect([box.read('home/kit/claude/CLAUDE.md'), box.exists('home/.claude/rules')]).toEqual([
      'MARK_CHANGED\n',
      false,
    ]);
  });
});

oneIn(3, test).each(['the whole folder is a link', 'each entry is a link', 'each file is a link'])(
  'adopting in place gives Codex nothing new where %s',
  (name) => {
    const box = sandbox(HOMES[name][0]);
    commitAll(box, 'home/dotfiles');
    expect(succeed(box, 'adopt ../home/dotfiles --yes').stdout).toContain(
      'to Codex: instructions, agents/a, skills/s.',
    );
    expect([box.exists('home/.agents'), box.report('status').inSync]).toEqual([false, true]);
  },
);

test('in a terminal the repository is offered as the kit, and gains only what it lacks', async () => {
  const box = sandbox({
    ...HOMES['each file is a link'][0],
    'home/dotfiles/prompts/b.md': agent('b'),
    'home/.claude/agents/b.md': { link: '../../dotfiles/prompts/b.md' },
    'home/.codex/AGENTS.md': 'MARK_CODEX\n',
  });
  commitAll(box, 'home/dotfiles');
  const session = terminal(box, 'adopt ../home/kit', { rows: 24 });
  for (const question of ['~/dotfiles manages', 'What goes into your kit', 'Apply this plan']) {
    await session.waitForQuestion(question);
    session.send(KEYS.enter);
  }
  expect(await session.exit()).toBe(0);
  expect(box.exists('home/kit')).toBe(false);
  expect(box.git('status --porcelain -uall', 'home/dotfiles').split('\n')).toEqual([
    '?? claude/.claude/agents/b.md',
    '?? codex/.codex/AGENTS.md',
    '?? kit.toml',
  ]);
  const second = sandbox();
  succeed(second, ['install', '--yes', '--no-builtin', '--from', commitAll(box, 'home/dotfiles')]);
  expect([second.read('home/.claude/agents/b.md'), second.exists('home/.codex/agents')]).toEqual([agent('b'), false]);
  expect([box, second].map((one) => one.report('status').inSync)).toEqual([true, true]);
});

test("an item is no clash with the user's own copy of it", () => {
  const rewritten = { 'skills/r/SKILL.md': skill('r', 'Use $ARGUMENTS.') };
  const box = sandbox({
    ...under('kit/claude', { ...CLAUDE, ...rewritten }),
    ...under('home/.claude', CLAUDE),
    ...under('home/.codex', rewritten),
  });
  expect(succeed(box, 'install --yes --from ../kit').stdout).not.toContain('install-clash');
  expect(box.isLink('home/.claude/agents/a.md')).toBe(false);
});

const TOML_HOOK = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n';

oneIn(3, test).each([
  ['a link', { link: '../dotfiles/codex/.codex/config.toml' }, 'adopt'],
  ['a copy', TOML_HOOK, 'install --no-builtin --from'],
])("a hook in config.toml is not added again where that file is %s of the kit's", (_kind, config, command) => {
  const box = sandbox({ 'home/dotfiles/codex/.codex/config.toml': TOML_HOOK, 'home/.codex/config.toml': config });
  commitAll(box, 'home/dotfiles');
  succeed(box, `${command} ../home/dotfiles --yes`);
  expect([box.exists('home/.codex/hooks.json'), box.report('status').inSync]).toEqual([false, true]);
});

describe('a stow home', () => {
  function stowed(more = {}) {
    const box = sandbox({ ...HOMES['each entry is a link'][0], ...more });
    commitAll(box, 'home/dotfiles');
    return box;
  }
  const changes = (box) => box.git('status --porcelain -uall', 'home/dotfiles');

  test('can take up the offer after it has been copied to another kit', () => {
    const box = stowed({
      'home/.codex/AGENTS.md': 'MARK_CODEX\n',
      'home/.codex/config.toml': 'model = "gpt-6-luna"\n',
    });
    const [, offered] = /in place: `dotrig (.*?)`/.exec(succeed(box, 'adopt ../home/kit --yes').stdout);
    succeed(box, `${offered} --yes`);
    box.remove('home/kit');
    expect(changes(box).split('\n')).toEqual([
      '?? codex/.codex/AGENTS.md',
      '?? codex/.codex/config.toml',
      '?? kit.toml',
    ]);
    expect([box.read('home/.codex/AGENTS.md'), box.report('status').inSync]).toEqual(['MARK_CODEX\n', true]);
  });

  test("has no clash between Codex's own agent or skill and Claude Code's of that name", () => {
    const box = stowed({
      'home/dotfiles/codex/.codex/agents/a.toml': 'name = "a"\ndescription = "A"\ndeveloper_instructions = "Do."\n',
      'home/dotfiles/codex/.codex/skills/c/SKILL.md': skill('c'),
      'home/.codex': { link: 'dotfiles/codex/.codex' },
      'home/.claude/commands/c.md': 'Do.\n',
    });
    expect(succeed(box, 'adopt ../home/kit --yes --share').stdout).not.toContain('install-clash');
    expect(box.report('status').inSync).toBe(true);
  });

  test("is left as it is by the wizard's default answers", async () => {
    const box = stowed();
    const session = terminal(box, '--from ../home/dotfiles --client claude --only all');
    for (const question of ['Also install', 'Apply this plan']) {
      await session.waitForQuestion(question);
      session.send(KEYS.enter);
    }
    expect([await session.exit(), changes(box)]).toEqual([0, '']);
  });

  test('gets no overlay written into the files that every machine shares', () => {
    const overlay = {
      'settings.json': { json: { theme: 'dark' } },
      'agents/o.md': agent('o'),
      'commands/c.md': 'Do.\n',
    };
    const box = stowed(under(`home/dotfiles/overlays/${process.platform}/claude`, overlay));
    const { stdout } = succeed(box, 'install --yes --no-builtin --from ../home/dotfiles');
    expect(stdout).toMatch(/left out of your overlay: theme[^]*left out of your overlay: agents\/o/);
    expect([changes(box), box.exists('home/.claude/commands/c.md')]).toEqual(['', true]);
  });

  oneIn(3, test).each([
    ['kit/claude', 'the kit has dropped this'],
    ['dotfiles/claude/.claude', 'the removal of agents/a'],
  ])('does not bring back what was deleted from %s', (folder, told) => {
    const box = stowed();
    succeed(box, 'adopt ../home/kit --yes');
    box.remove(`home/${folder}/agents/a.md`);
    expect(succeed(box, 'adopt --yes').stdout).toContain(told);
    succeed(box, 'install --yes');
    expect([box.exists(`home/${folder}/agents/a.md`), box.report('status').inSync]).toEqual([false, false]);
  });

  oneIn(3, test).each(['kit', 'dotfiles'])(
    'is told that disable leaves its own links alone, with the kit in %s',
    (kit) => {
      const box = stowed();
      succeed(box, `adopt ../home/${kit} --yes`);
      expect(succeed(box, 'disable agents/a --yes').stdout).toContain('it stays in effect');
    },
  );
});

oneIn(3, test).each([
  `overlays/${process.platform}/skills/z/SKILL.md`,
  'overlays/macos/claude/CLAUDE.md',
  'claude-skills/.claude/skills/z/SKILL.md',
])('status does not pass over %s', (name) => {
  const box = sandbox({ ...under('kit/claude/.claude', CLAUDE), [`kit/${name}`]: skill('z') });
  succeed(box, 'install --yes --from ../kit');
  expect(box.dotrig('status').stdout).toMatch(/Part of your kit is left out\.\n$/);
  expect(box.report('status').inSync).toBe(false);
});
