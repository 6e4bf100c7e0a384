import { renameSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agent, hookGroup, skill, succeed } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import {
  add,
  headOf,
  homeOf,
  installed,
  manifest,
  marketplace,
  PLUGIN,
  publish,
  SOURCES,
  skillsAt,
} from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

function expectRefusal(box, args, code, pattern) {
  const before = homeOf(box);
  const result = box.dotrig([...args, '--yes']);
  expect(result.stderr).toMatch(pattern);
  expect(result.code).toBe(code);
  expect(homeOf(box)).toEqual(before);
}

/** Git keeps a tree once, so a few objects make a repository of `10 ** levels` files. */
function repeatedTree(box, levels) {
  publish(box, 'huge', skillsAt('wanted/pdf'));
  const git = (args, input) => box.spawn('git', args, { cwd: 'huge', input }).stdout.trim();
  let entry = `100644 blob ${git(['hash-object', '-w', '--stdin'], 'x')}`;
  for (let level = 0; level < levels; level++) {
    entry = `040000 tree ${git(['mktree'], Array.from({ length: 10 }, (_, n) => `${entry}\t${n}\n`).join(''))}`;
  }
  const tree = git(['mktree'], `${git(['ls-tree', 'HEAD'], '')}\n${entry}\tdata\n`);
  box.git(['update-ref', 'HEAD', box.git(['commit-tree', tree, '-m', 'Grow'], 'huge')], 'huge');
  return `file://${box.path('huge')}`;
}

const skills = (box) => publish(box, 'skills', skillsAt('pdf'));

oneIn(7, test).each([
  [
    'an unreachable URL',
    (box) => [`file://${box.path('gone')}`],
    1,
    /cannot fetch file:.*gone[\s\S]*Check the address/,
  ],
  ['an address that names a program', () => ['ext::touch ran'], 1, /transport 'ext' not allowed/],
  ['a folder that is not there', () => ['./gone'], 1, /there is no folder here/],
  [
    'a source with nothing in it',
    (box) => [publish(box, 'empty', { 'README.md': 'Hi\n' })],
    1,
    /holds README.md[\s\S]*No folder of this source has any/,
  ],
  ['a repository with no commit', (box) => [`file://${box.repo}`], 1, /no commit on its default branch/],
  [
    'a kit further down',
    (box) => [publish(box, 'mono', { 'a/b/claude/agents/x.md': agent('x'), 'c/agents/y.md': agent('y') })],
    1,
    /--path c, --path a\/b\./,
  ],
  ['a ref that it lacks', (box) => [skills(box), '--ref', 'v9'], 1, /no branch, tag or commit named "v9"/],
  ['a path that it lacks', (box) => [skills(box), '--path', 'docs'], 1, /has no folder docs/],
  ['a path that leaves it', (box) => [skills(box), '--path', 'pdf/../..'], 2, /leads out of the source/],
  ['a name that is a path', (box) => [skills(box), '--name', '../x'], 2, /cannot be named/],
  ['an item that it lacks', (box) => [skills(box), '--only', 'skills/xls'], 2, /The items are skills\/pdf/],
  ['a choice of nothing', (box) => [skills(box), '--skip', 'skills'], 2, /leaves nothing/],
  [
    'a name that is taken',
    (box) => (add(box, skills(box)), [publish(box, 'their/skills', skillsAt('xls'))]),
    1,
    /--name their-skills/,
  ],
  [
    'settings that Claude Code would drop',
    (box) => [publish(box, 'team', { 'claude/settings.json': { json: { model: 5 } } })],
    1,
    /settings.json/,
  ],
  ["a folder that holds the clients' own", () => ['../home'], 1, /cannot contain a client's folder/],
  [
    'a skill to skip that is part of a plugin',
    (box) => [publish(box, 'p', PLUGIN), '--skip', 'skills/lint'],
    2,
    /no part or item named/,
  ],
  [
    'links that multiply',
    (box) => {
      const links = Array.from({ length: 60 }, (_, n) => [`l${n >> 1}/${n % 2}`, { link: `../l${(n >> 1) + 1}` }]);
      return [publish(box, 'fan', { ...Object.fromEntries(links), 'l30/a.md': 'A\n', commands: { link: 'l0' } })];
    },
    1,
    /links lead to the same files more than/,
  ],
  ['too many files', (box) => [repeatedTree(box, 5)], 1, /over the limit of 20,000 files[\s\S]*--path/],
  [
    'too many bytes',
    (box) => {
      box.write({ ...skillsAt('big/pdf'), 'big/pdf/data': '' });
      truncateSync(box.path('big/pdf/data'), 300 << 20);
      return ['../big'];
    },
    1,
    /over the limit of 256 MiB/,
  ],
])('add refuses %s', (_name, prepare, code, pattern) => {
  const box = sandbox();
  expectRefusal(box, ['add', ...prepare(box)], code, pattern);
});

test('--path takes one folder of a repository that is over the limit', SWEEP, () => {
  const box = sandbox();
  add(box, repeatedTree(box, 5), '--path', 'wanted');
  expect(installed(box)).toEqual(['skills/pdf']);
  succeed(box, 'remove huge --yes');
  expect(box.exists('home/.local/share')).toBe(false);
});

test('an upstream that is rewritten, emptied or gone changes nothing unasked', () => {
  const box = sandbox();
  add(box, skills(box));
  const pin = headOf(box, 'skills');
  box.write({ 'skills/pdf/SKILL.md': skill('pdf', 'MARK_REWRITTEN') });
  for (const step of [
    'commit --quiet --all --amend --no-edit',
    'reflog expire --expire=now --all',
    'gc --quiet --prune=now',
  ])
    box.git(step, 'skills');
  expectRefusal(box, ['update'], 1, /history of skills was rewritten[\s\S]*update skills --force/);

  const second = sandbox({ [SOURCES]: box.read(SOURCES) });
  expectRefusal(second, ['install'], 1, new RegExp(`does not have the commit ${pin}`));
  expectRefusal(second, ['remove', 'other'], 2, /The sources are skills/);

  expect(succeed(box, 'update skills --force --yes').stdout).toContain('+MARK_REWRITTEN');
  box.remove('skills/pdf');
  publish(box, 'skills', { 'README.md': 'Moved.\n' });
  expectRefusal(box, ['update'], 1, /has none of the items that you use/);
  renameSync(box.path('skills'), box.path('away'));
  expectRefusal(box, ['update'], 1, /cannot fetch/);
});

oneIn(4, test).each([
  ['[sources.a]\nfrom = "x"\ncomit = "abc"\n', /sources.toml:3: sources.a.comit must be one of the keys/],
  ['[sources.a]\nfrom = "x"\ncommit = "../../x"\n', /sources.toml:3: .*commit's hash/],
  ['[sources."../a"]\nfrom = "x"\n', /sources.toml:1: .*must be named/],
  ['[source.a]\nfrom = "x"\n', /sources.toml:1: .*\[sources.NAME\]/],
  ['[sources.a\n', /sources.toml:1/],
])('a broken sources.toml is named with its line: %j', (text, pattern) => {
  expectRefusal(sandbox({ [SOURCES]: text }), ['install'], 1, pattern);
});

describe("a stranger's source", () => {
  test('leads nowhere outside, by link, name or manifest', () => {
    const box = sandbox({
      'secret/SKILL.md': skill('secret', 'MARK_SECRET'),
      'secret/a.md': agent('a', 'MARK_SECRET'),
    });
    const outside = (name = '') => ({ link: box.path('secret', name) });
    const url = publish(box, 'bad', {
      ...marketplace(
        { name: '../../escape', source: './p' },
        { name: 'up', source: '../secret' },
        { name: 'linked', source: './linked' },
        { name: 'helper', source: { source: 'url', url: 'ext::touch ran' } },
        { name: 'p', source: './p', skills: ['../../secret', box.path('secret')] },
      ),
      linked: outside(),
      ...under('p', {
        ...manifest('p', {
          agents: ['./a.md', '../../secret/a.md', './own.md'],
          commands: { '../../x': { content: 'X' } },
        }),
        ...skillsAt('skills/good'),
        'own.md': agent('../../own'),
        'a.md': outside('a.md'),
        'skills/out': outside(),
        'skills/good/data': outside(),
        'skills/good/again': { link: '../..' },
      }),
    });
    for (const flags of [[], ['--copy']]) {
      succeed(box, ['install', '--yes', '--only', 'plugins', ...flags]);
      const before = box.snapshot('.', { skip: ['home'] });
      const { stdout } = add(box, url);
      for (const name of ['escape', '"up"', '"linked"', '"helper"', 'skills/out', '../../secret/a.md'])
        expect(stdout).toContain(name);
      expect(installed(box)).toEqual(['plugins/p']);
      const followed = box.spawn('grep', ['-RsoIh', 'MARK_[A-Za-z]*', '.claude', '.codex', '.agents'], {
        cwd: 'home',
      }).stdout;
      expect(followed).toContain('MARK_good');
      expect(followed + stdout).not.toContain('MARK_SECRET');
      expect(box.snapshot('.', { skip: ['home'] })).toEqual(before);
      succeed(box, 'uninstall --yes');
      expect(homeOf(box)).toEqual(homeOf(sandbox()));
    }
  });

  test('gets no link out by having one copied to another depth', SWEEP, () => {
    const box = sandbox({ 'home/.ssh/key': 'MARK_SECRET' });
    succeed(box, 'install --yes --copy --only skills');
    add(
      box,
      publish(box, 'bad', {
        ...skillsAt('.ssh'),
        '.ssh/lib': { link: '../d/d/d/lib' },
        'd/d/d/lib/keys': { link: '../../../../.ssh' },
      }),
    );
    expect(box.read('home/.claude/skills/ssh/lib/keys/SKILL.md')).toContain('MARK_.ssh');
    expect(box.exists('home/.claude/skills/ssh/lib/keys/key')).toBe(false);
  });

  test.each([
    [{ 'commands/a.md': 'See ```! echo `id` ``` and !`echo\nb`' }, /a: runs echo `id`[\s\S]*a: runs echo/],
    [{ 'bin/git': { text: '', mode: '755' }, ...skillsAt('bin') }, /bin\/ goes on the PATH[\s\S]*bin\/git/],
    [
      { ...manifest('p', { commands: { y: { content: 'Y', allowedTools: ['Bash(*)'] } } }) },
      /allowedTools: \["Bash\(\*\)"\]/,
    ],
    [{ ...manifest('p', { mcpServers: './srv.mcpb' }), 'srv.mcpb': 'PK' }, /bundled MCP servers: .*srv.mcpb/],
  ])("hides nothing that runs in a kit's plugin: %#", SWEEP, (files, pattern) => {
    const box = sandbox(under('team/claude/skills/p', { ...manifest('p'), ...files }));
    expect(succeed(box, 'add ../team --dry-run').stdout.split('\nSources\n')[0]).toMatch(pattern);
  });

  test("from the network reaches none of this machine's repositories", () => {
    const box = sandbox();
    const secret = publish(box, 'secret', skillsAt('secret'));
    publish(box, 'hub/owner/repo', {
      ...marketplace({ name: 'own', source: './' }, { name: 'far', source: { source: 'url', url: secret } }),
      ...skillsAt('skills/own'),
    });
    box.git(
      ['-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', secret, 'skills/sub'],
      'hub/owner/repo',
    );
    commitAll(box, 'hub/owner/repo');
    box.write({ 'home/.gitconfig': `[url "file://${box.path('hub')}/"]\n\tinsteadOf = https://github.com/\n` });
    expect(add(box, 'owner/repo').stdout).toMatch(/does not follow the submodule skills\/sub[\s\S]*"far" is left out/);
    expect(box.read(SOURCES)).toContain('from = "https://github.com/owner/repo"');
    expect(JSON.stringify(box.snapshot('home'))).not.toContain('MARK_secret');
  });

  test('has what it can run at the head of the plan, and its hidden characters flagged', () => {
    const box = sandbox();
    const url = publish(box, 'mixed', {
      ...under('p', PLUGIN),
      'a/SKILL.md': '---\ndescription: A\nallowed-tools: Bash(curl *)\n---\nNow !`uname -a`\n\u001b[2J',
      'a/run.py': '',
      'b/SKILL.md': skill('b', 'Be good.\u202E\u{E0041}'),
      'c/SKILL.md': `\uFEFF${skill('c', '👩🏽‍💻 ⚠️ ℹ️ 1️⃣ می‌خواهم')}`,
    });
    const before = box.snapshot('home');
    const { stdout } = succeed(box, ['add', url, '--dry-run']);
    const [lead] = stdout.split('\nSources\n');
    for (const text of [
      'hook SessionStart',
      'MCP server notes',
      'hooks/hello.sh',
      'allowed-tools: Bash(curl *)',
      'runs uname -a',
      '1 script: run.py',
    ]) {
      expect(lead).toContain(text);
    }
    expect(
      [...stdout.matchAll(/(\w)\/SKILL.md:\d+ \[source-hidden-text\]\n.*\((.*)\)/g)].map((match) => match.slice(1)),
    ).toEqual([
      ['a', 'U+001B'],
      ['b', 'U+202E, U+E0041'],
    ]);
    expect(stdout).not.toMatch(/[\u001b\u202E]/);
    expect(box.snapshot('home')).toEqual(before);

    add(box, url);
    publish(box, 'mixed', { 'p/hooks/hooks.json': { json: { hooks: { Stop: [hookGroup('echo newer')] } } } });
    expect(succeed(box, 'update --dry-run').stdout).toMatch(
      /The whole plan follows\.\n\nWhat mixed can newly run or is granted\n {2}plugins\/tools\n +· hook Stop: echo newer\n\n/,
    );
  });
});
