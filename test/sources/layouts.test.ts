import { describe, expect, test } from 'vitest';
import { agent, expectSettled, hookGroup, skill, succeed } from '../support/homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import {
  add,
  entriesIn,
  headOf,
  installed,
  manifest,
  marketplace,
  PLUGIN,
  publish,
  skillsAt,
} from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const CONTRIBUTORS = { '.claude/agents/maintainer.md': agent('maintainer'), ...skillsAt('.claude/skills/release') };

/** The files, the items that arrive, and what the output has to name. */
const LAYOUTS = [
  [
    'skills at any depth, and in hidden groups',
    skillsAt('a', 'skills/b', 'skills/.curated/c', 'x/y/z/d'),
    'skills/a skills/b skills/c skills/d',
    '',
  ],
  [
    'a skill at the root',
    { 'SKILL.md': skill('solo'), 'agents/helper.md': agent('helper') },
    'skills/solo',
    'agents/helper',
  ],
  [
    'agents and commands, beside a .claude/',
    { 'agents/a.md': agent('a'), 'commands/git/b.md': 'B\n', ...CONTRIBUTORS },
    'agents/a commands/git/b',
    '.claude',
  ],
  ['a .claude/ and nothing else', CONTRIBUTORS, 'agents/maintainer skills/release', ''],
  ['skills for another tool alone', skillsAt('.github/skills/a'), 'skills/a', ''],
  [
    'two skills of one name',
    { ...skillsAt('api/review'), 'web/review/SKILL.md': skill('web-review') },
    'skills/review skills/web-review',
    '',
  ],
  [
    'a copy, a link and a fixture',
    { ...skillsAt('skills/a', 'dist/x/a', 'test/fixtures/b'), latest: { link: 'skills/a' } },
    'skills/a',
    'copy skills/b',
  ],
  ['a skill named like a client', skillsAt('codex', 'claude'), 'skills/claude skills/codex', ''],
  [
    'a plugin at the root',
    { ...PLUGIN, ...CONTRIBUTORS, ...skillsAt('skills/group/deep') },
    'plugins/tools',
    '.claude skills/deep',
  ],
  [
    'a plugin and a skill of one name',
    { ...under('p', PLUGIN), ...skillsAt('tools') },
    'plugins/tools skills/tools',
    '',
  ],
  [
    'a plugin for Codex alone',
    { '.codex-plugin/plugin.json': { json: { name: 'x' } }, ...skillsAt('skills/a') },
    'plugins/x',
    '',
  ],
  [
    'a marketplace',
    {
      ...marketplace(
        { name: 'tools', source: './plugins/tools' },
        { name: 'docs', source: './', strict: false, skills: ['./skills/pdf'] },
        { name: 'packed', source: { source: 'npm', package: 'x' } },
        { name: 'gone', source: './nowhere' },
      ),
      ...under('plugins/tools', PLUGIN),
      ...under('plugins/draft', manifest('draft')),
      ...skillsAt('skills/pdf', 'template'),
    },
    'plugins/docs plugins/tools',
    'packed gone plugins/draft skills/template',
  ],
  [
    'a manifest that lists some agents',
    { ...manifest('team', { agents: ['./a.md'] }), 'a.md': agent('a'), 'b.md': agent('b') },
    'plugins/team',
    'agents/b',
  ],
  [
    'a kit, with sources of its own',
    { ...KIT, 'sources.toml': '[sources.more]\nfrom = "https://example.invalid/more"\n' },
    'agents/helper agents/retiring commands/git/sync hooks/greet instructions mcp/notes settings skills/tidy',
    'sources.toml',
  ],
  [
    'a kit beside skills, and files that are no item',
    {
      'codex/agents/x.toml': 'name = "x"\n',
      'codex/keys.json': '{}',
      ...skillsAt('skills/s'),
      'low/skill.md': 'x',
      'people/b.md': agent('b'),
    },
    'skills/s',
    'codex/keys.json low/skill.md people',
  ],
  [
    'prompts in groups',
    {
      'design/a.md': agent('a'),
      'design/broken.md': '---\nname: x\n- y\n---\n',
      'tools/b.md': 'Do $ARGUMENTS\n',
      'docs/c.md': agent('c'),
    },
    'agents/design/a commands/tools/b',
    'docs design/broken.md',
  ],
  [
    'a marketplace beside skills and agents',
    {
      ...marketplace({ name: 'p', source: './skills/p' }),
      ...skillsAt('skills/p', 'skills/s'),
      'agents/a.md': agent('a'),
    },
    'agents/a plugins/p skills/s',
    '',
  ],
  [
    'skills beside notes on a client',
    { 'claude/notes.md': 'N\n', '.mcp.json': '{', ...skillsAt('s') },
    'skills/s',
    '.mcp.json',
  ],
  [
    'a folder of prompts',
    { 'a.md': agent('a'), 'README.md': agent('readme'), 'b.md': 'Do $ARGUMENTS\n' },
    'agents/a commands/b',
    '',
  ],
  [
    'skills, and a kit further down',
    { ...skillsAt('skills/a'), 'team/claude/agents/b.md': agent('b') },
    'skills/a',
    '--path team',
  ],
];

oneIn(7, test).each(LAYOUTS)('%s', (_name, files, items, named) => {
  const box = sandbox();
  const { stdout } = add(box, publish(box, 'source', files));
  expect(installed(box)).toEqual(items.split(' '));
  const notes = stdout.slice(stdout.indexOf('[source-not-taken]'));
  if (named === '') expect(stdout).not.toContain('source-not-taken');
  else for (const name of named.split(' ')) expect(notes).toContain(name);
  expectSettled(box);
});

test("a plugin's skill can be had by itself, and --list tells of it", () => {
  const box = sandbox();
  const entry = {
    name: 'docs',
    description: 'All\ndocuments',
    source: './',
    strict: false,
    skills: ['./skills/pdf', './skills/xls'],
  };
  const url = publish(box, 'skills', { ...marketplace(entry), ...skillsAt('skills/pdf', 'skills/xls') });
  const before = box.snapshot('home');
  expect(box.report(['add', url, '--list'])).toMatchObject({
    commit: headOf(box, 'skills'),
    items: [{ item: 'plugins/docs', description: 'All documents' }],
    byName: [{ item: 'skills/pdf', description: 'Knows pdf' }, { item: 'skills/xls' }],
  });
  expect(box.snapshot('home')).toEqual(before);
  add(box, url, '--only', 'pdf');
  expect(entriesIn(box)).toEqual({ skills: { from: url, commit: headOf(box, 'skills'), only: ['skills/pdf'] } });
  expect(box.report('status').items).toEqual(
    ['claude', 'codex'].map((client) =>
      expect.objectContaining({ client, item: 'skills/pdf', source: 'skills', commit: headOf(box, 'skills') }),
    ),
  );
});

describe('other repositories', () => {
  test('a submodule comes at its pinned commit, by a relative address too', () => {
    const box = sandbox();
    publish(box, 'inner', skillsAt('deep'));
    publish(box, 'outer', skillsAt('own'));
    box.git('-c protocol.file.allow=always submodule --quiet add ../inner vendor/inner', 'outer');
    const url = commitAll(box, 'outer');
    publish(box, 'inner', skillsAt('later'));
    add(box, url);
    expect(installed(box)).toEqual(['skills/deep', 'skills/own']);
  });

  test("a marketplace's plugins are pinned, by its own word or else by dotrig", SWEEP, () => {
    const box = sandbox();
    const far = publish(box, 'far', {
      ...under('a', { ...manifest('a'), ...skillsAt('skills/one') }),
      ...skillsAt('b/skills/two'),
    });
    const first = headOf(box, 'far');
    publish(box, 'far', { 'a/skills/one/SKILL.md': skill('one', 'MARK_NEWER') });
    const url = publish(
      box,
      'market',
      marketplace(
        { name: 'a', source: { source: 'git-subdir', url: far, path: 'a', sha: first } },
        { name: 'b', source: { source: 'url', url: far, path: 'b' } },
        { name: 'c', source: { source: 'url', url: `${far}-gone` } },
      ),
    );
    expect(add(box, url).stdout).toMatch(/source-incomplete[\s\S]*far-gone[\s\S]*plugins\/c/);
    expect(installed(box)).toEqual(['plugins/a', 'plugins/b']);
    expect(box.dotrig('status').stdout).toContain('Part of a source is missing.');
    expect(box.report('status').inSync).toBe(false);
    expect(succeed(box, 'install --yes').stdout).toContain('except the missing parts of a source');
    expect(box.read('home/.claude/skills/a.plugin/skills/one/SKILL.md')).toContain('MARK_one');
    expect(entriesIn(box).market.plugins).toEqual({ b: headOf(box, 'far') });

    publish(box, 'far', { 'b/skills/two/SKILL.md': skill('two', 'MARK_NEWEST') });
    expectSettled(box);
    expect(box.dotrig('update --yes').stdout).toContain('+MARK_NEWEST');
    expect(box.read('home/.claude/skills/b.plugin/skills/two/SKILL.md')).toContain('MARK_NEWEST');
  });
});

test("a hook that works only in its own project is left out by name, and the repository's other hooks come", () => {
  const tied = [
    'uv run $CLAUDE_PROJECT_DIR/.claude/hooks/x.py',
    '"$CLAUDE_PROJECT_DIR"/scripts/y.sh',
    'node .claude/hooks/z.js',
    '$CLAUDE_PROJECT_DIR/.claude/bin/guard',
    'cd .claude/hooks && python3 x.py',
    'python3 check.py',
    '[ -f .env ] && . ./.env; python3 .claude/hooks/x.py',
  ];
  const free = [
    'cd "$CLAUDE_PROJECT_DIR" && git status',
    'run-in-kit --script scripts/y.sh',
    'test -x .claude/hooks/own.sh && .claude/hooks/own.sh',
    'date >> "$CLAUDE_PROJECT_DIR/.claude/log.txt"',
  ];
  const box = sandbox();
  const files = {
    '.claude/settings.json': {
      json: { hooks: { PreToolUse: [...tied, ...free].map((command) => hookGroup(command)) } },
    },
    '.claude/agents/builder.md': `---\nname: builder\ndescription: Builds\nhooks: ${JSON.stringify({ Stop: [hookGroup(tied[0])] })}\n---\nBuild.\n`,
    '.claude/hooks/x.py': '',
    '.claude/hooks/z.js': '',
    'scripts/y.sh': '',
    'check.py': '',
    '.claude/bin/guard': '',
  };
  const url = publish(box, 'project', files);
  const commands = () =>
    box.readJson('home/.claude/settings.json').hooks.PreToolUse.map(({ hooks }) => hooks[0].command);
  const { stdout } = add(box, url);
  for (const text of [...tied, 'agents/builder'])
    expect(stdout.slice(stdout.indexOf('[kit-project-hook]'))).toContain(text);
  expect(commands()).toEqual(free);
  expect(box.exists('home/.claude/agents/builder.md')).toBe(false);

  box.dotrig('uninstall --yes');
  expect(box.dotrig(['install', '--yes', '--no-builtin', '--from', url]).stdout).toContain('kit-project-hook');
  expect(commands()).toEqual(free);
});

test("a plugin's skill takes no name from the built-in kit", SWEEP, () => {
  const box = sandbox(under('p', { ...manifest('p'), ...skillsAt('skills/tdd') }));
  succeed(box, 'install --yes');
  expect(add(box, '../p').stdout).not.toContain('clash');
  expect(['.claude/commands/tdd.md', '.agents/skills/tdd'].map((name) => box.exists(`home/${name}`))).toEqual([
    true,
    true,
  ]);
});
