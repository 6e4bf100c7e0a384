import { readlinkSync, realpathSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { oneIn } from '../support/sweeps.ts';
import { atRootAndNested, bootstrap, marksIn, packageJson, project, STARTS } from './projects.ts';

const linkAt = (box, name) => readlinkSync(box.path('repo', name));
const tree = (box, options = {}) => box.snapshot('repo', { skip: ['.git'], ...options });

const faults = (box) => box.report('doctor --project').findings.filter(({ severity }) => severity !== 'info');

/** Bootstraps, expects these files to be as they were, and returns the output. */
function expectUntouched(box, names, flags = '') {
  const before = tree(box);
  const { output } = bootstrap(box, flags);
  const after = tree(box);
  for (const name of names) expect(after[name], name).toBe(before[name]);
  return output;
}

oneIn(4, test).each(Object.entries(STARTS))(
  'from %s: each line once, a clean doctor, a quiet second run, and undo',
  (_name, start) => {
    const files = atRootAndNested(start);
    const box = project(files);
    const before = tree(box);
    bootstrap(box);

    const codexGets = box.read('repo/AGENTS.md') + box.read('repo/pkg/AGENTS.md');
    expect(codexGets.match(/MARK_\w+/g).sort()).toEqual(marksIn(files).sort());
    expect(faults(box)).toEqual([]);
    const after = tree(box, { times: true });
    expect(bootstrap(box).output).toContain('Nothing to change.');
    expect(tree(box, { times: true })).toEqual(after);

    expect(box.dotrig('undo --yes').code).toBe(0);
    expect(tree(box)).toEqual(before);
  },
);

test('links are relative, and lead to the file that has the text', () => {
  const box = project({ 'a/CLAUDE.md': 'a', 'b/AGENTS.md': 'b', 'c/.claude/CLAUDE.md': 'c', '.github/AGENTS.md': 'd' });
  bootstrap(box);
  const links = ['AGENTS.md', 'a/AGENTS.md', 'b/CLAUDE.md', 'c/AGENTS.md', '.github/CLAUDE.md'];
  expect(links.map((name) => linkAt(box, name))).toEqual([
    'CLAUDE.md',
    'CLAUDE.md',
    'AGENTS.md',
    '.claude/CLAUDE.md',
    'AGENTS.md',
  ]);
});

test('the difference is shown, and a dry run writes nothing', () => {
  const box = project({ 'CLAUDE.md': 'shared\nours\n', 'AGENTS.md': 'shared\r\ntheirs\r\n' });
  const before = box.snapshot();
  const { code, stdout } = box.dotrig('bootstrap --dry-run');
  expect(code).toBe(0);
  expect(stdout).toMatch(/CLAUDE.md \(-\) and AGENTS.md \(\+\) differ\n.*\n +shared\n +-ours\n +\+theirs\n/);
  expect(box.dotrig('bootstrap').code).toBe(2);
  expect(box.snapshot()).toEqual(before);
});

test('a merge goes to the file whose imports it would otherwise break', () => {
  const box = project({ '.claude/CLAUDE.md': 'ours\n', 'AGENTS.md': '@style.md\n', 'style.md': 'tabs\n' });
  bootstrap(box);
  expect(linkAt(box, '.claude/CLAUDE.md')).toBe('../AGENTS.md');
  expect(box.read('repo/AGENTS.md')).toBe('@style.md\n\nours\n');
});

test('says what will not reach Codex', () => {
  const box = project({
    'CLAUDE.md': 'Style: @docs/style.md and ask @someone\n',
    'docs/style.md': 'tabs\n',
    '.claude/rules/tests.md': 'rule\n',
    'api/CLAUDE.md': '@AGENTS.md\nmore\n',
    'api/AGENTS.md': 'api\n',
  });
  const output = expectUntouched(box, ['CLAUDE.md', 'api/CLAUDE.md', 'api/AGENTS.md']);
  expect(output).toContain('it will not get @docs/style.md.');
  expect(output).toContain('These rules will not reach Codex');
  expect(output).toContain('Its other lines will not reach Codex');
});

test('what a project ships is left alone, and named', () => {
  const shipped = [
    'examples/a',
    'test/__fixtures__/b',
    'docs/ja',
    'site/pt-BR',
    '{{name}}',
    'skills/pdf',
    'packages/template-vue',
  ];
  const own = ['src/it', 'docs', 'packages/claude', 'apps/email-templates'];
  const box = project({
    ...Object.fromEntries([...shipped, ...own].map((folder) => [`${folder}/AGENTS.md`, 'a\n'])),
    'skills/pdf/SKILL.md': '',
  });
  expect(bootstrap(box).output).toContain('they look like examples');
  expect([...shipped, ...own].filter((folder) => box.exists(`repo/${folder}/CLAUDE.md`))).toEqual(own);
});

test('a nested AGENTS.md that the root names needs no link, unless Claude Code loads it by itself today', () => {
  const nested = { 'api/AGENTS.md': 'a\n' };
  const box = project({ ...nested, 'CLAUDE.md': 'Read api/AGENTS.md first.\n', 'AGENTS.md': { link: 'CLAUDE.md' } });
  expect(box.dotrig('bootstrap --check').code).toBe(0);
  expect(bootstrap(box).output).toContain('The AGENTS.md in api gets no link');
  expect(box.exists('repo/api/CLAUDE.md')).toBe(false);
  const lone = project({ ...nested, 'AGENTS.md': 'Read api/AGENTS.md first.\n' });
  bootstrap(lone);
  expect(linkAt(lone, 'api/CLAUDE.md')).toBe('AGENTS.md');
});

describe('both files stay, with the reason', () => {
  const large = (text, padTo) => ({ text: `${text}\n`, padTo });
  oneIn(2, test).each([
    [
      'git ignores CLAUDE.md and not AGENTS.md',
      { '.gitignore': 'CLAUDE.md', 'CLAUDE.md': 'mine', 'AGENTS.md': 'ours' },
    ],
    ['git ignores AGENTS.md and not CLAUDE.md', { '.git/info/exclude': 'AGENTS.md', 'AGENTS.md': 'mine' }],
    ['would then cut AGENTS.md', { 'CLAUDE.md': large('a', 30_000), 'AGENTS.md': 'b '.repeat(2000) }],
    ['would then cut a/b/AGENTS.md', { 'CLAUDE.md': large('a', 20_000), 'a/b/AGENTS.md': large('b', 12_769) }],
    [
      'from the root down',
      { 'CLAUDE.md': large('a', 31_000), 'AGENTS.md': { link: 'CLAUDE.md' }, 'a/CLAUDE.md': large('b', 5000) },
    ],
    ['AGENTS.md has over 5,000 lines', { 'CLAUDE.md': 'a', 'AGENTS.md': 'b\n'.repeat(5001) }],
    ['AGENTS.md is not UTF-8', { 'CLAUDE.md': 'a', 'AGENTS.md': Buffer.from('\uFEFFb', 'utf16le') }],
    ['AGENTS.md is a link to another file', { 'CLAUDE.md': 'a', 'AGENTS.md': { link: 'ai.md' }, 'ai.md': 'b' }],
    ['AGENTS.md is a link that leads to no file', { 'CLAUDE.md': 'a', 'AGENTS.md': { link: 'gone.md' } }],
    ['AGENTS.md is not a regular file', { 'CLAUDE.md': 'a', 'AGENTS.md': { folder: true } }],
    ['on a disk that ignores case', { 'CLAUDE.md': 'a', 'agents.md': 'b' }],
    ['break its @imports', { '.claude/CLAUDE.md': '@a.md', '.claude/a.md': 'a', 'AGENTS.md': '@b.md', 'b.md': 'b' }],
  ])('%s', (reason, files) => {
    expect(expectUntouched(project(files), ['CLAUDE.md', 'AGENTS.md', '.claude/CLAUDE.md'])).toContain(reason);
  });

  test('but not for a chain that just fits, or a file that is committed in spite of a pattern', () => {
    const box = project({
      'CLAUDE.md': large('a', 20_000),
      'a/AGENTS.md': large('b', 12_768),
      '.gitignore': '/CLAUDE.md',
    });
    box.git('add --force CLAUDE.md');
    bootstrap(box);
    expect(linkAt(box, 'AGENTS.md')).toBe('CLAUDE.md');
  });
});

test('submodules, vendored and ignored folders are not touched, and doctor does not ask for it', () => {
  const folders = ['lib', 'vendor/x', 'node_modules/x', 'a/third_party/x', 'build/x', 'env/lib'];
  const box = project({
    ...Object.fromEntries(folders.map((folder) => [`${folder}/AGENTS.md`, 'theirs\n'])),
    '.gitignore': 'build/\n',
    'env/pyvenv.cfg': '',
  });
  box.git('init --quiet --template=', 'repo/lib');
  box.git('commit --quiet --allow-empty -m start', 'repo/lib');
  box.git('add lib');
  expectUntouched(
    box,
    folders.map((folder) => `${folder}/CLAUDE.md`),
  );
  expect(faults(box)).toEqual([]);

  box.write({ 'repo/src/AGENTS.md': 'ours\n' });
  const hidden = [expect.objectContaining({ code: 'agents-md-hidden', path: box.path('repo/src/AGENTS.md') })];
  expect(faults(box)).toEqual(hidden);
  box.write({ 'repo/.git/index': 'broken, so that git cannot tell what is ignored' });
  expect(faults(box)).toEqual(hidden);
});

test('git is understood on many folders, odd names, and a folder that is ignored and then not', () => {
  const folders = ['é "q"', 'new\nline', ':1:x', 'kept.gen', ...Array.from({ length: 80 }, (_, index) => `p${index}`)];
  const box = project({
    ...Object.fromEntries(folders.flatMap((name) => [name, `${name}/x.gen`]).map((name) => [`${name}/AGENTS.md`, 'a'])),
    '.gitignore': '*.gen\n!kept.gen\n',
  });
  bootstrap(box);
  const linked = Object.keys(tree(box)).filter((name) => name.endsWith('/CLAUDE.md'));
  expect(linked.sort()).toEqual(folders.map((name) => `${name}/CLAUDE.md`).sort());
});

describe('skip in .dotrig.toml', () => {
  const skipping = (skip) =>
    project({
      '.dotrig.toml': `[bootstrap]\nskip = ${skip}\n`,
      'package.json': packageJson({ workspaces: ['kit/app'] }),
      'kit/app/package.json': packageJson({ scripts: { test: 'jest' } }),
      'kit/CLAUDE.md': 'a\n',
      'kit/deep/AGENTS.md': 'b\n',
      'src/fixtures/a/AGENTS.md': 'c\n',
      'src/kit/AGENTS.md': 'd\n',
    });

  test('keeps bootstrap out of those folders and all below them', () => {
    const box = skipping('["/kit/", "**/fixtures"]');
    expectUntouched(box, ['kit/AGENTS.md', 'kit/deep/CLAUDE.md', 'kit/app/CLAUDE.md', 'src/fixtures/a/CLAUDE.md']);
    expect(linkAt(box, 'src/kit/CLAUDE.md')).toBe('AGENTS.md');
    expect(faults(box)).toEqual([]);
    expect(box.dotrig('bootstrap kit --yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('skip') });
  });

  oneIn(2, test).each(['"kit"', '[1]', '[""]', '["../kit"]', '["!kit"]'])('%s is refused by its line', (skip) => {
    const { code, stderr } = skipping(skip).dotrig('bootstrap --yes');
    expect([code, stderr]).toEqual([1, expect.stringContaining('.dotrig.toml:2')]);
  });
});

describe('--copy', () => {
  const copied = () => {
    const box = project({
      'CLAUDE.md': '- a\n- b\n',
      'pkg/AGENTS.md': 'pkg\n',
      'win/CLAUDE.md': 'w\n',
      'win/AGENTS.md': 'CLAUDE.md',
    });
    bootstrap(box, '--copy');
    return box;
  };

  test('makes no link, is remembered, and --no-copy goes back', () => {
    const box = copied();
    expect(Object.values(tree(box)).filter((entry) => entry.startsWith('link'))).toEqual([]);
    expect(['AGENTS.md', 'pkg/CLAUDE.md', 'win/AGENTS.md'].map((name) => box.read(`repo/${name}`))).toEqual([
      '- a\n- b\n',
      'pkg\n',
      'w\n',
    ]);
    expect(bootstrap(box).output).toContain('Nothing to change.');
    bootstrap(box, '--no-copy');
    expect(linkAt(box, 'AGENTS.md')).toBe('CLAUDE.md');
    expect(box.exists('repo/.dotrig.toml')).toBe(false);
  });

  oneIn(2, test).each([
    [{ 'repo/CLAUDE.md': '- a\n- c\n' }, '- a\n- c\n'],
    [{ 'repo/AGENTS.md': '- a\n- c\n' }, '- a\n- c\n'],
    [{ 'repo/CLAUDE.md': '- a\n- c\n', 'repo/AGENTS.md': '- a\n- d\n' }, '- a\n- c\n- d\n'],
  ])('doctor notices the edit %j, and a run carries it to both', (edits, text) => {
    const box = copied();
    box.write(edits);
    expect(faults(box)).toMatchObject([{ code: 'bootstrap-copy-drifted', path: box.path('repo/AGENTS.md') }]);
    bootstrap(box);
    expect(faults(box)).toEqual([]);
    expect([box.read('repo/CLAUDE.md'), box.read('repo/AGENTS.md')]).toEqual([text, text]);
  });
});

describe('places', () => {
  test('an empty folder without git gets its name and no filler', () => {
    const box = project({}, { git: false });
    bootstrap(box, '', { env: { PATH: '' } });
    expect(box.read('repo/AGENTS.md')).toBe('# repo\n');
  });

  test('without git, .gitignore still counts', () => {
    const box = project({ '.gitignore': 'out/\n', 'out/AGENTS.md': 'a' }, { git: false });
    expectUntouched(box, ['out/CLAUDE.md']);
  });

  test("a subfolder takes the repository's package manager, and nothing above it changes", () => {
    const box = project({ 'pnpm-lock.yaml': '', 'web/package.json': packageJson({ scripts: { test: 'jest' } }) });
    const before = tree(box, { skip: ['.git', 'web'] });
    bootstrap(box, 'web');
    expect(box.read('repo/web/AGENTS.md')).toContain('`pnpm test`');
    expect(tree(box, { skip: ['.git', 'web'] })).toEqual(before);
  });

  test('a subfolder gets no CLAUDE.md that would hide the AGENTS.md above it', () => {
    const box = project({ 'AGENTS.md': 'root\n', 'web/package.json': packageJson({}) });
    expect(bootstrap(box, 'web').output).toContain('would stop Claude Code from reading ../AGENTS.md');
    expect([box.exists('repo/web/CLAUDE.md'), box.exists('repo/web/AGENTS.md')]).toEqual([false, true]);
  });

  test('a worktree is set up by itself', () => {
    const box = project({ 'AGENTS.md': 'text\n' });
    box.git('add .');
    box.git('commit --quiet -m start');
    box.git('worktree add --quiet ../tree');
    bootstrap(box, '', { cwd: 'tree' });
    expect(realpathSync(box.path('tree/CLAUDE.md'))).toBe(box.path('tree/AGENTS.md'));
    expect(box.exists('repo/CLAUDE.md')).toBe(false);
  });

  oneIn(2, test).each([
    ['your home folder', 'home', {}],
    ['holds your home folder', '.', {}],
    ['leads out of the project', 'repo', { '.claude': { link: '../outside' } }],
    ['leads out of the project', 'repo', { '.gitignore': { link: '../outside/file.md' } }],
    ['leads out of the project', 'repo', { 'CLAUDE.md': { link: '../outside/new.md' } }],
    ['leads out of the project', 'repo', { 'CLAUDE.md': { link: '../outside/file.md' }, 'AGENTS.md': 'ours' }],
  ])('refused: %s (%s, %j)', (reason, cwd, files) => {
    const box = project(files);
    box.write({ 'outside/file.md': 'theirs\n' });
    const before = box.snapshot();
    const { code, stderr } = box.dotrig('bootstrap --yes', { cwd });
    expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
    expect(box.snapshot()).toEqual(before);
  });

  test('text that names a file outside never becomes a link to it', () => {
    const box = project({ 'CLAUDE.md': '../outside.md' });
    box.write({ 'outside.md': 'private\n' });
    expectUntouched(box, ['CLAUDE.md']);
  });
});
