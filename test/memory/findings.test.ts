import { truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';
import { found, MIB, many, ofSize, scoped } from './support.ts';

const RULE = 'repo/.claude/rules/r.md';
const link = (target) => ({ link: target });
const rule = (frontmatter) => ({ [RULE]: `---\n${frontmatter}\n---\nText.\n` });

function problems(box, options?) {
  const { findings } = box.report('memory', options);
  return found(box, { findings: findings.filter(({ severity }) => severity !== 'info') });
}

oneIn(2, test).each([
  ['import-missing repo/CLAUDE.md:3', { 'repo/CLAUDE.md': 'Text.\r\n\r\nSee @docs/gone.md.\r\n' }],
  ['import-missing repo/CLAUDE.md:1', { 'repo/CLAUDE.md': 'See @package.json.', 'repo/package.json': '{}' }],
  ['import-missing repo/CLAUDE.md:1', { 'repo/CLAUDE.md': '@docs/style', 'repo/docs/style.md': 'x' }],
  ['import-missing repo/CLAUDE.md:1', { 'repo/CLAUDE.md': '@docs/', 'repo/docs/style.md': 'x' }],
  ['import-missing repo/a/CLAUDE.md:1', { 'repo/a/CLAUDE.md': '@src/gone.ts', 'repo/a/src/x.ts': '' }],
  ['import-extension repo/CLAUDE.md:1', { 'repo/CLAUDE.md': '@db.prisma', 'repo/db.prisma': 'x' }],
  ['import-outside repo/CLAUDE.md:1', { 'repo/CLAUDE.md': '@~/mine.md', 'home/mine.md': 'x' }],
  ['import-too-deep repo/3.md:1', { 'repo/CLAUDE.md': '@0.md', ...many(5, (n) => [`repo/${n}.md`, `@${n + 1}.md`]) }],
  [`rule-frontmatter-lost ${RULE}:3`, rule('paths:\n  - **/*.ts')],
  [`rule-frontmatter-lost ${RULE}:2`, rule('note: a --- b\npaths: a')],
  [`rule-frontmatter-lost ${RULE}:2`, { [RULE]: `\n${scoped('a')}` }],
  [`rule-frontmatter-lost ${RULE}:1`, { [RULE]: '---\npaths: a\nText.' }],
  [`rule-unscoped ${RULE}:2`, rule('globs: "*.ts"')],
  [`rule-unscoped ${RULE}:2`, rule('paths: 5')],
  [`rule-frontmatter-lost ${RULE}:1`, { [RULE]: scoped('a').replaceAll('\n', '\r') }],
  [`rule-pattern-dead ${RULE}:2`, rule('paths: ./src/**')],
  [`rule-pattern-dead ${RULE}:2`, rule('paths: [**/*.ts]')],
  [`rule-pattern-dead ${RULE}:2`, rule('paths: a/** b/**')],
  [`rule-pattern-dead ${RULE}:2`, rule('paths: "app/[id]/**"')],
  [`rule-imports-unscoped ${RULE}:4`, { [RULE]: scoped('a', '@../../n.md'), 'repo/n.md': 'x' }],
  [`rule-link-outside ${RULE}`, { [RULE]: link('../../../out.md'), 'out.md': 'x' }],
  ['memory-loaded-twice repo/a/CLAUDE.md', { 'repo/CLAUDE.md': 'x', 'repo/a/CLAUDE.md': link('../CLAUDE.md') }],
  [
    'memory-loaded-twice repo/AGENTS.md',
    { 'repo/AGENTS.md': 'x', 'home/.codex/AGENTS.md': link('../../repo/AGENTS.md') },
  ],
  ['memory-link-broken home/.codex/AGENTS.md', { 'home/.codex/AGENTS.md': link('gone.md') }],
  ['memory-link-broken repo/.claude', { 'repo/.claude': link('gone') }],
  ['memory-link-as-text repo/AGENTS.md', { 'repo/AGENTS.md': 'CLAUDE.md', 'repo/CLAUDE.md': 'x' }],
  ['memory-utf16 repo/CLAUDE.md', { 'repo/CLAUDE.md': Buffer.from('\uFEFFText', 'utf16le') }],
  ['memory-name-near-miss repo/AGENT.md', { 'repo/AGENT.md': 'x' }],
  ['memory-name-near-miss repo/a/CLAUDE.md.txt', { 'repo/a/CLAUDE.md.txt': 'x' }],
  ['memory-name-near-miss repo/.claude/rules/r.mdc', { 'repo/.claude/rules/r.mdc': 'x' }],
  ['memory-name-near-miss home/.claude/CLAUDE.local.md', { 'home/.claude/CLAUDE.local.md': 'x' }],
  [`memory-cut ${RULE}`, { [RULE]: ofSize(160_000, scoped('a')) }],
  [
    'memory-exclude-dead repo/.claude/settings.json:2',
    { 'repo/.claude/settings.json': '{\n"claudeMdExcludes": ["a/CLAUDE.md"]\n}' },
  ],
  ['agents-md-hidden repo/a/AGENTS.md', { 'repo/CLAUDE.md': 'x', 'repo/a/AGENTS.md': 'y' }],
  ['agents-md-hidden repo/AGENTS.md', { 'repo/CLAUDE.local.md': 'x', 'repo/AGENTS.md': 'y' }],
  [
    'codex-fallback-ignored home/.codex/config.toml:1',
    { 'home/.codex/config.toml': 'project_doc_fallback_filenames = [".claude/CLAUDE.md"]' },
  ],
  ['codex-memory-cut repo/AGENTS.md', { 'repo/AGENTS.md': ofSize(32_769) }],
  ['codex-memory-hidden repo/AGENTS.override.md', { 'repo/AGENTS.md': 'x', 'repo/AGENTS.override.md': '' }],
  ['codex-import-unexpanded repo/AGENTS.md:1', { 'repo/AGENTS.md': '@n.md', 'repo/n.md': 'x' }],
])('%s (%#)', (expected, files) => {
  const box = sandbox(files);
  expect(problems(box)).toEqual([expected]);
});

oneIn(2, test).each([
  [
    'names in prose',
    { 'repo/CLAUDE.md': 'Use @types/node, @scope/pkg/tsconfig.json and @/lib/x. Ask @ann, @bo.li or a@b.md.' },
  ],
  ['decorators in an imported source file', { 'repo/CLAUDE.md': '@a.py', 'repo/a.py': '@app.json\n' }],
  ['an AGENTS.md at the limit', { 'repo/AGENTS.md': ofSize(32_768) }],
  ['a CLAUDE.md that imports AGENTS.md', { 'repo/CLAUDE.md': '@AGENTS.md', 'repo/AGENTS.md': 'x' }],
  [
    'a linked pair at each level',
    {
      'repo/CLAUDE.md': 'x',
      'repo/AGENTS.md': link('CLAUDE.md'),
      'repo/a/AGENTS.md': 'y',
      'repo/a/CLAUDE.md': link('AGENTS.md'),
    },
  ],
  [
    'one global file for both',
    { 'home/kit.md': 'x', 'home/.claude/CLAUDE.md': link('../kit.md'), 'home/.codex/AGENTS.md': link('../kit.md') },
  ],
  ['an empty global override', { 'home/.codex/AGENTS.md': 'x', 'home/.codex/AGENTS.override.md': '' }],
  ['a page about agents', { 'repo/docs/agents.md': 'x' }],
  ['tolerated frontmatter', rule('note: a: b\npaths: **/*.{ts,tsx}')],
  ['a rule that is meant to load always', rule('globs: "*"\nalwaysApply: true')],
  ['an ignored code', { 'repo/CLAUDE.md': '@gone.md', 'repo/.dotrig.toml': 'ignore = ["import-missing"]\n[guard]\n' }],
])('no error or warning for %s', (_name, files) => {
  expect(problems(sandbox(files))).toEqual([]);
});

oneIn(2, test).each([
  ['two texts', { 'CLAUDE.md': 'x', 'AGENTS.md': 'y' }, { 'CLAUDE.md': 'merge the two', 'AGENTS.md': 'merge the two' }],
  ['a copy', { 'CLAUDE.md': 'x', 'AGENTS.md': 'x' }, {}],
  ['no AGENTS.md', { 'CLAUDE.md': 'x' }, { 'CLAUDE.md': 'make AGENTS.md a link' }],
  ['an empty AGENTS.md', { 'CLAUDE.md': 'x', 'AGENTS.md': '' }, { 'CLAUDE.md': 'replace the empty AGENTS.md' }],
  [
    'an override over a linked pair',
    { 'CLAUDE.md': 'x', 'AGENTS.md': link('CLAUDE.md'), 'AGENTS.override.md': 'y' },
    { 'CLAUDE.md': 'merge AGENTS.override.md', 'AGENTS.override.md': 'import this file' },
  ],
  [
    'an override over AGENTS.md',
    { 'AGENTS.md': 'x', 'AGENTS.override.md': 'y' },
    { 'AGENTS.md': 'merge AGENTS.override.md', 'AGENTS.override.md': 'import this file' },
  ],
  ['an override that is imported', { 'CLAUDE.md': '@AGENTS.override.md', 'AGENTS.override.md': 'y' }, {}],
  ['an empty override', { 'CLAUDE.md': 'x', 'AGENTS.md': link('CLAUDE.md'), 'AGENTS.override.md': '' }, {}],
  ['AGENTS.md checked out as text', { 'CLAUDE.md': 'x', 'AGENTS.md': 'CLAUDE.md' }, {}],
  ['CLAUDE.md checked out as text', { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'x' }, {}],
])('what one client alone sees, with %s', (_name, files, fixes) => {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([name, content]) => [`repo/${name}`, content])));
  const notes = box.report('memory').findings.filter(({ code }) => code === 'memory-one-client');
  expect(notes.map(({ path, fix }) => [path, fix])).toEqual(
    Object.entries(fixes).map(([name, fix]) => [box.path('repo', name), expect.stringContaining(fix)]),
  );
});

test('an import of AGENTS.md that is dropped in a subfolder is one finding', () => {
  const box = sandbox({ 'repo/CLAUDE.md': '@AGENTS.md', 'repo/AGENTS.md': 'x', 'repo/a/x': '' });
  expect(found(box, box.report('memory a'))).toEqual(['import-outside repo/CLAUDE.md:1']);
});

describe('a hostile tree gives a finding, and no hang or crash', () => {
  test('link loops', () => {
    const box = sandbox({
      'repo/AGENTS.md': link('AGENTS.md'),
      'repo/a/CLAUDE.md': link('../0'),
      ...many(5000, (hop) => [`repo/${hop}`, link(`${hop + 1}`)]),
      'repo/.claude/rules/up': link('.'),
    });
    expect(problems(box)).toEqual(['memory-link-broken repo/AGENTS.md', 'memory-link-broken repo/a/CLAUDE.md']);
  });

  test('pipes under the names of memory and of settings', () => {
    const box = sandbox({ 'repo/a/.claude/rules': { folder: true }, 'repo/.claude': { folder: true } });
    const pipes = ['CLAUDE.md', 'a/CLAUDE.md', 'a/.claude/rules/r.md'];
    expect(box.spawn('mkfifo', [...pipes, '.claude/settings.json']).code).toBe(0);
    expect(problems(box)).toEqual(pipes.map((name) => `memory-unreadable repo/${name}`));
  });

  test('a folder and a file that cannot be read', () => {
    const box = sandbox({ 'repo/a': { folder: true, mode: '000' }, 'repo/CLAUDE.md': { text: 'x', mode: '000' } });
    // Nothing is unreadable to root.
    const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
    expect(found(box, box.report('memory', user))).toEqual([
      'memory-unreadable repo/CLAUDE.md',
      'memory-folder-unreadable repo/a',
    ]);
  });

  test('files of 1 GB', () => {
    const box = sandbox({ 'repo/AGENTS.md': 'x', 'repo/a/CLAUDE.md': 'x' });
    for (const name of ['repo/AGENTS.md', 'repo/a/CLAUDE.md']) truncateSync(box.path(name), 1024 * MIB);
    expect(problems(box)).toEqual([
      'codex-memory-cut repo/AGENTS.md',
      'memory-too-large repo/AGENTS.md',
      'memory-too-large repo/a/CLAUDE.md',
      'memory-over-budget repo',
    ]);
  });

  test('braces that explode', () => {
    const box = sandbox({ [RULE]: scoped(`${'{a,b}'.repeat(500)}/**`) });
    const report = box.report(['memory', '--read', `${'a'.repeat(200)}/x`]);
    expect([report.afterRead, found(box, report)]).toEqual([[], [`rule-pattern-dead ${RULE}:2`]]);
  });

  oneIn(2, test).each([
    ['a rule', { [RULE]: scoped(`${'**/a/'.repeat(30)}b`) }],
    ['settings', { 'repo/.claude/settings.json': { json: { claudeMdExcludes: [`${'**/a/'.repeat(30)}b`] } } }],
  ])('stars that backtrack, in %s', (_name, files) => {
    const name = `${'a/'.repeat(60)}CLAUDE.md`;
    const box = sandbox({ ...files, [`repo/${name}`]: 'x' });
    expect(found(box, box.report(['memory', '--read', name], { timeout: 30_000 }))).toEqual(['memory-work-limit repo']);
  });

  test('Markdown that is slow to parse, in many files', SWEEP, () => {
    const box = sandbox(many(12, (index) => [`repo/p${index}/CLAUDE.md`, `@ann ${'_a*'.repeat(40_000)}`]));
    expect(problems(box)).toEqual(['memory-work-limit repo', 'memory-over-budget repo']);
  });

  test('control characters in names', () => {
    const box = sandbox({ 'repo/a\u001b[2J\n/CLAUDE.md': '@b\u0007.md', [RULE]: scoped('\\e[2J') });
    expect(problems(box)).toContain('memory-name-unprintable repo/a\u001b[2J\n/CLAUDE.md');
    for (const args of ['memory --max-dirs 0', 'run --dry-run']) {
      expect(box.dotrig(args).output).toContain('a\\u001b[2J\\u000a');
      expect(box.dotrig(args).output).not.toMatch(/[\u0000-\u0009\u000b-\u001f]/);
    }
  });
});
