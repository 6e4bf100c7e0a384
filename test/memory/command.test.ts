import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { EXCLUDING_SETTINGS, ofSize, packages, scoped } from './support.ts';

const LAYOUT = {
  'home/.codex/AGENTS.md': ofSize(400),
  'repo/CLAUDE.md': '@AGENTS.md\n',
  'repo/AGENTS.md': ofSize(40_000),
  'repo/.claude/rules/ts.md': scoped('*.ts'),
  'repo/api/CLAUDE.md': ofSize(8192),
  'repo/web/AGENTS.md': ofSize(100),
};

test('the text shows both clients, what loads later, what never does, and the budget', () => {
  const box = sandbox(LAYOUT);
  const before = box.snapshot('.', { times: true });
  const { stdout, code } = box.dotrig('memory');
  expect(stdout.split('\n\n').slice(1, 5).join('\n\n')).toMatchInlineSnapshot(`
    "At start                              bytes ~tokens  Claude Code  Codex
      user     ~/.codex/AGENTS.md           400     100  -            loads
      project  CLAUDE.md                     11       3  loads        -
               └ AGENTS.md               40,000  10,000  loads        cut
      Claude Code starts with 2 files, 40,011 bytes, about 10,003 tokens.
      Codex starts with 2 files, 33,168 bytes, about 8,292 tokens.

    Later, in Claude Code                 bytes ~tokens  on touching
      rule     .claude/rules/ts.md           28       7  *.ts
      nested   api/CLAUDE.md              8,192   2,048  api/

    Never loads                           bytes ~tokens  why
      claude   web/AGENTS.md                100      25  hidden by CLAUDE.md

    Nested memory: fits (dotrig's budget, not a limit of the client)
      folders  ██░░░░░░░░░░░░░░░░░░░░░░  1 of 16
      bytes    ██████░░░░░░░░░░░░░░░░░░  8,192 of 32,768
      largest  8,192  api/CLAUDE.md"
  `);
  expect(code).toBe(0);
  expect(box.snapshot('.', { times: true })).toEqual(before);
});

test('90 folders fit a screen, with what to change', () => {
  const { stdout, code } = sandbox(packages(90)).dotrig('memory');
  expect(stdout.split('\n').length).toBeLessThan(40);
  expect(stdout).toContain('At 6 times the budget');
  expect(code).toBe(1);
});

test('the document says how much of a cut file Codex sends, and what loads on touch', () => {
  const box = sandbox(LAYOUT);
  expect(box.report('memory --client codex').atStart[1]).toMatchObject({ bytes: 32_768, cutFrom: 40_000 });
  expect(box.report('memory')).toMatchObject({
    client: 'claude',
    onTouch: [{ patterns: ['*.ts'] }, { folder: box.path('repo/api') }],
    skipped: [{ path: box.path('repo/web/AGENTS.md'), reason: 'hidden' }],
  });
});

test('for Codex, a nested AGENTS.md is listed as one that never loads', () => {
  const box = sandbox(LAYOUT);
  expect(box.dotrig('memory --client codex').stdout).toMatch(/web\/AGENTS\.md .* below this folder/);
  expect(box.report('memory --client codex').skipped).toEqual([
    { path: box.path('repo/web/AGENTS.md'), reason: 'below-start' },
  ]);
});

test('a folder and a file may be named through a link', () => {
  const box = sandbox({ ...LAYOUT, link: { link: 'repo' } });
  const { afterRead } = box.report('memory link --read link/api/new.py', { cwd: '.' });
  expect(afterRead.map(({ path }) => path)).toEqual([box.path('repo/api/CLAUDE.md')]);
});

test.each(EXCLUDING_SETTINGS)('settings with $more count only if the client takes them', ({ settings, loads }) => {
  for (const file of ['home/.claude/settings.json', 'repo/.claude/settings.local.json']) {
    const { atStart } = sandbox({ 'repo/CLAUDE.md': 'x', [file]: { json: settings } }).report('memory');
    expect(atStart).toHaveLength(loads ? 1 : 0);
  }
});

test.each(['gone', 'CLAUDE.md'])('%s is refused as a folder', (name) => {
  const { code, stderr } = sandbox(LAYOUT).dotrig(['memory', name]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`repo/${name}`)]);
});

test.each([
  ['[memory]\nmax_dirs = "8"', ':2: max_dirs is not a whole number'],
  ['[memory]\nmax_bytes = -1', ':2: max_bytes is not a whole number'],
  ['[memory]\nmax_dir = 8', ':2: [memory] has no key max_dir'],
  ['ignore = "import-missing"', ':1: ignore is not a list'],
  ['\n[memory', ':2: '],
])('.dotrig.toml of %j is refused, from a subfolder too', (text, problem) => {
  const { code, stderr } = sandbox({ ...LAYOUT, 'repo/.dotrig.toml': text }).dotrig('memory api');
  expect([code, stderr]).toEqual([1, expect.stringContaining(`.dotrig.toml${problem}`)]);
});

test('install ends with the verdict for the repository around it, and still exits 0', () => {
  const box = sandbox(packages(17));
  const { stdout, code } = box.dotrig('install --yes', { cwd: 'repo/p0' });
  expect([code, stdout.trimEnd().split('\n').at(-1)]).toEqual([
    0,
    expect.stringMatching(/over budget \(17 of 16 .*dotrig memory/),
  ]);
  expect(box.dotrig('install --yes', { cwd: 'home' }).stdout).not.toContain('Nested memory');
  expect(box.report('memory --max-dirs 17').findings).toEqual([]);
});
