// Auto memory, rules that never match, an AGENTS.md that is hidden on purpose, and a layout that is far over budget.
import { describe, expect, test } from 'vitest';
import { skill, succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { DEAD_PATTERNS, found, many, ofSize, packages } from './support.ts';

function problems(box, command = 'doctor') {
  const findings = box.report(command).findings.filter(({ severity }) => severity !== 'info');
  return found(box, { findings });
}

describe('auto memory', () => {
  const FILE = 'repo/.claude/settings.local.json';
  const withFolder = (autoMemoryDirectory, more = {}) => ({ [FILE]: JSON.stringify({ autoMemoryDirectory, ...more }) });

  test.each([
    'notes',
    '.claude/memory',
    '../notes',
    '$HOME/notes',
    '${CLAUDE_PROJECT_DIR}/notes',
    '~',
    '~/',
    '~/../x',
    '/',
  ])('the folder %s is ignored', (folder) =>
    expect(problems(sandbox(withFolder(folder)), 'doctor --project')).toEqual([`auto-memory-folder-ignored ${FILE}:1`]),
  );

  test.each([['/srv/notes'], ['~/.notes/'], [''], ['notes', { autoMemoryEnabled: false }]])(
    '%s %j is tolerated',
    (...given) => {
      expect(problems(sandbox(withFolder(given[0], given[1])))).toEqual([]);
    },
  );

  test('--fix writes ~ for $HOME', () => {
    const box = sandbox(withFolder('${HOME}/notes'));
    succeed(box, 'doctor --fix --yes');
    expect(box.readJson(FILE)).toEqual({ autoMemoryDirectory: '~/notes' });
  });

  test.each([
    ['- note\r\n'.repeat(201), true],
    [`${'x'.repeat(600)}\n`.repeat(50), true],
    [`${'- note\n'.repeat(200)}\n\n`, false],
  ])('the index in the default folder (%#)', (text, isCut) => {
    const box = sandbox();
    const index = `home/.claude/projects/${box.repo.replace(/[^a-z0-9]/gi, '-')}/memory/MEMORY.md`;
    box.write({ [index]: text });
    expect(problems(box)).toEqual(isCut ? [`auto-memory-cut ${index}`] : []);
  });
});

describe('paths', () => {
  const rules = (patterns, folder = 'repo') =>
    many(patterns.length, (index) => [
      `${folder}/.claude/rules/${index}.md`,
      `---\npaths: ${JSON.stringify(patterns[index])}\n---\nText.\n`,
    ]);
  const allDead = (files) => Object.keys(files).map((path) => `rule-pattern-dead ${path}:2`);

  test('patterns that can never match', () => {
    const box = sandbox();
    const files = {
      ...rules([...DEAD_PATTERNS, `${box.repo}/src/**`]),
      ...rules(['apps/web/src/**'], 'repo/apps/web'),
    };
    box.write(files);
    expect(problems(box).sort()).toEqual(allDead(files).sort());
  });

  test('patterns that can', () => {
    const live = [
      'app/\\[id\\]/**',
      'app/(shop)/**',
      'routes/$id/*.tsx',
      'routes/$.tsx',
      '/src/**',
      'not-yet/**',
      '{a,b}/**/*.{c,h}',
      ['**/*.ts', '!**/*.test.ts'],
      '**/My Docs/**',
      '**/.*rc',
      'c++/**',
    ];
    const nested = { ...rules(['web/**'], 'repo/web'), 'repo/web/web/x': '' };
    expect(problems(sandbox({ ...rules(live), ...nested }))).toEqual([]);
  });
});

describe('a nested AGENTS.md that Claude Code does not load', () => {
  const layout = (root, path, more = {}) => sandbox(under('repo', { 'CLAUDE.md': root, [path]: 'Rules.\n', ...more }));

  test.each([
    'Read `apps/web/AGENTS.md` only for the hosted edition.',
    'Front end: [its rules](./apps/web/AGENTS.md)',
    'The web rules are in apps/web/AGENTS.md.',
    'Before you edit an app, read `apps/<name>/AGENTS.md`.',
    'See apps/**/AGENTS.md',
    'When working in `apps/web/`, first read the AGENTS.md there.',
    'Always read the nearest AGENTS.md before editing.',
  ])('is no fault after: %s', (line) => expect(problems(layout(`${line}\n`, 'apps/web/AGENTS.md'))).toEqual([]));

  test.each([
    'Nothing on the matter.',
    'Read `apps/api/AGENTS.md` first.',
    'Read AGENTS.md first.',
    'This file is also AGENTS.md. The site is in apps/web/.',
    'Each app has its own AGENTS.md.',
  ])('is a fault after: %s', (line) => {
    expect(problems(layout(`${line}\n`, 'apps/web/AGENTS.md'))).toEqual(['agents-md-hidden repo/apps/web/AGENTS.md']);
  });

  test('is no fault among assets, examples, fixtures and templates, or in a skill', () => {
    const folders = [
      'src/assets',
      'examples/basic',
      'test/__fixtures__/a',
      'pkg/testdata',
      'cli/template-react',
      'project_templates/go',
      'dot_codex',
      'skills/pdf',
    ];
    const more = {
      ...many(folders.length, (index) => [`${folders[index]}/AGENTS.md`, `${index}\n`]),
      'skills/pdf/SKILL.md': skill('pdf'),
    };
    const box = layout('Text.\n', 'templating/AGENTS.md', { ...more, 'new/AGENTS.md': '# {{ project_name }}\n' });
    expect(problems(box)).toEqual(['agents-md-hidden repo/templating/AGENTS.md']);
  });
});

test.each([
  ['far over', packages(64), /→ At 4 times the budget, trimming will not help/],
  ['a little over', packages(20), /→ To fit the folders, merge/],
  ['far over by one file', { 'repo/a/CLAUDE.md': ofSize(200_000) }, /→ To fit the bytes, trim a\/CLAUDE.md/],
])('a nested layout that is %s gets one piece of advice', (_name, files, advice) => {
  const { code, stdout } = sandbox(files).dotrig('memory');
  expect([code, stdout.match(/^ {2}→ (?:At|To fit).*/gm)]).toEqual([1, [expect.stringMatching(advice)]]);
});

test("a shell's variables do not switch off the check of a project", () => {
  const box = sandbox({ 'repo/CLAUDE.md': '@docs/gone.md' });
  const { findings } = box.report('doctor --project', { env: { CLAUDE_CODE_SIMPLE: '1' } });
  expect(found(box, { findings })).toContain('import-missing repo/CLAUDE.md:1');
});

test('each fallback name that Codex ignores is reported', () => {
  const box = sandbox({ 'home/.codex/config.toml': 'project_doc_fallback_filenames = [\n"a/A.md",\n"b/B.md",\n]' });
  expect(problems(box, 'memory')).toEqual(
    [2, 3].map((line) => `codex-fallback-ignored home/.codex/config.toml:${line}`),
  );
});

test("the target of the user's own linked instructions is no duplicate", () => {
  const box = sandbox({
    'home/dotfiles/claude/.claude/CLAUDE.md': 'Mine.\n\n@style.md',
    'home/dotfiles/claude/.claude/style.md': 'Style.',
    'home/.claude/CLAUDE.md': { link: '../dotfiles/claude/.claude/CLAUDE.md' },
  });
  expect(box.report('memory', { cwd: 'home' }).findings).toEqual([]);
});
