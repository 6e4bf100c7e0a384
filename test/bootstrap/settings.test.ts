import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { allowed } from './commands.ts';
import { bootstrap, packageJson, project } from './projects.ts';

const NODE = { 'package.json': packageJson({ scripts: { test: 'jest', lint: 'eslint .', build: 'tsc' } }) };

test("the project's settings keep their bytes and their decisions", () => {
  const settings =
    '\uFEFF{\r\n\t"model": "opus",\r\n\t"permissions": {\r\n\t\t"ask": ["Bash(npm test)", "Read(.env.staging)"]\r\n\t}\r\n}';
  const box = project({ ...NODE, '.claude/settings.json': settings });
  bootstrap(box);
  const { allow, deny } = box.readJson('repo/.claude/settings.json').permissions;
  expect(allow).toEqual(['Bash(npm run lint)']);
  expect(deny).toContain('Read(.env)');
  expect(deny).not.toContain('Read(.env.staging)');
  const text = box.read('repo/.claude/settings.json');
  expect(text.startsWith(settings.slice(0, settings.indexOf(']')))).toBe(true);
  expect(text).not.toMatch(/[^\r]\n/);
});

test.each(['{ "model": ', '{ "permissions": { "deny": "Read(.env)" } }'])('%s is refused by name', (settings) => {
  const box = project({ '.claude/settings.json': settings });
  const before = box.snapshot();
  const { code, stderr } = box.dotrig('bootstrap --yes');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*settings\.json/)]);
  expect(box.snapshot()).toEqual(before);
});

test.each([
  ['dist', 'dist\n\n# Personal Claude Code files\nCLAUDE.local.md\n.claude/settings.local.json\n'],
  ['*.local.md\r\n', '*.local.md\r\n\r\n# Personal Claude Code files\r\n.claude/settings.local.json\r\n'],
  ['*.local.*\n', '*.local.*\n'],
])('.gitignore %j gains what it lacks', (before, after) => {
  const box = project({ '.gitignore': before });
  bootstrap(box);
  expect(box.read('repo/.gitignore')).toBe(after);
});

test("the user's own excludes do not stand in for the project's", () => {
  const box = project({ '.git/info/exclude': 'CLAUDE.local.md\n' });
  bootstrap(box);
  expect(box.read('repo/.gitignore')).toContain('CLAUDE.local.md');
});

test('nothing written names the machine or dotrig, or configures Codex', () => {
  const box = project(NODE);
  bootstrap(box);
  const files = box.snapshot('repo', { skip: ['.git'] });
  expect(Object.keys(files).sort()).toEqual(
    ['.', '.claude', '.claude/settings.json', '.gitignore', 'AGENTS.md', 'CLAUDE.md', 'package.json'].sort(),
  );
  expect(JSON.stringify(files)).not.toMatch(new RegExp(`dotrig|${box.root}|~/`));
});

test('the skill offers the same rules as the command', () => {
  const read = (folder) => readFileSync(join(PACKAGE, folder, 'settings.json'), 'utf8');
  expect(read('claude/skills/bootstrap-agent-config')).toBe(read('templates'));
});

test("a kit's templates win by file, and an unknown field is named", () => {
  const box = project(NODE);
  box.write({
    'home/kit/claude/rules/team.md': 'rule\n',
    'home/kit/templates/project.md': '# {{name}}\r\n\r\n{{description}}\r\n\r\n## Review\r\n\r\nTwo approvals.\r\n',
  });
  expect(box.dotrig(['install', '--yes', '--from', box.path('home/kit')]).code).toBe(0);
  bootstrap(box);
  expect(box.read('repo/CLAUDE.md')).toBe('# app\n\n## Review\n\nTwo approvals.\n');
  expect(box.read('repo/.gitignore')).toContain('CLAUDE.local.md');

  box.remove('repo/CLAUDE.md');
  box.write({ 'home/kit/templates/project.md': '{{title}}\n' });
  expect(box.dotrig('bootstrap --yes').stderr).toContain('templates/project.md: {{title}} is not a field');
});

test("a `!` line in a kit's gitignore template is added once", () => {
  const box = project(NODE);
  box.write({ 'home/kit/claude/rules/team.md': 'rule\n', 'home/kit/templates/gitignore': '*.local\n!team.local\n' });
  expect(box.dotrig(['install', '--yes', '--from', box.path('home/kit')]).code).toBe(0);
  bootstrap(box);
  bootstrap(box);
  expect(box.read('repo/.gitignore')).toBe('*.local\n!team.local\n');
});

test('a finding code in .dotrig.toml that dotrig does not know is named, and stops nothing', () => {
  const lines = ['ignore = ["import-missing", "from-a-newer-dotrig"]', '[ignore_paths]', 'a = ["*", "import-mising"]'];
  const { output } = bootstrap(project({ '.dotrig.toml': lines.join('\n') }));
  expect(output.match(/\.dotrig\.toml:\d \[[\w-]+\]/g).sort()).toEqual([
    '.dotrig.toml:1 [key-unknown]',
    '.dotrig.toml:3 [key-misspelt]',
  ]);
  expect(output).toContain('Change it to `import-missing`.');
});

test('no rule is added that a wider one covers', () => {
  const permissions = { allow: ['Bash(npm run:*)', 'Read(id_*)'], ask: ['Bash(npm t*)'], deny: ['Read(.env*)'] };
  const box = project({ ...NODE, '.claude/settings.json': { json: { permissions } } });
  bootstrap(box);
  expect(box.readJson('repo/.claude/settings.json').permissions).toEqual({
    ...permissions,
    deny: ['Read(.env*)', 'Read(.dev.vars)', 'Read(id_rsa)', 'Read(id_ecdsa)', 'Read(id_ed25519)'],
  });
});

const scripts = (more) => ({ 'package.json': packageJson({ scripts: { test: 'jest', ...more } }) });

oneIn(4, test).each([
  ['a script file', { ...scripts({ lint: 'sh scripts/lint.sh' }), 'scripts/lint.sh': 'eslint . \\\n  --fix\n' }],
  ['a pattern of scripts', scripts({ check: 'run-p "style:*"', 'style:css': 'stylelint --fix' })],
  ['another runner', { ...scripts({ tidy: 'prettier -w .' }), justfile: 'lint:\n    npm run tidy\n' }],
  ['a variable', { ...scripts(), Makefile: 'FLAGS = -A\nlint:\n\trubocop $(FLAGS)\n' }],
  [
    'a package',
    {
      ...scripts({ lint: 'turbo run lint' }),
      'pnpm-workspace.yaml': 'packages: [a]',
      'a/package.json': packageJson({ scripts: { lint: 'biome check --write' } }),
    },
  ],
  ['an unknown formatter', scripts({ check: 'npm run format', format: 'house-style src' })],
  ["the linter's config", { ...scripts({ lint: 'ruff check' }), 'ruff.toml': 'fix = true\n' }],
  ['an import', { ...scripts(), justfile: "import 'a.just'\nlint: tidy\n", 'a.just': 'tidy:\n    mix format\n' }],
])('a check that rewrites files through %s is listed and not allowed', (_way, files) => {
  const box = project(files);
  bootstrap(box);
  expect(box.read('repo/CLAUDE.md')).toMatch(/^- (?:Lint|Check): /m);
  expect(allowed(box)).toEqual([expect.stringMatching(/^p?npm test$/)]);
});

test.each(['Read(.env)', 'Read(.env*)'])("the project's own %s gets no exception", (rule) => {
  const box = project({ '.claude/settings.json': { json: { permissions: { deny: [rule] } } } });
  bootstrap(box);
  const { deny } = box.readJson('repo/.claude/settings.json').permissions;
  expect(deny.filter((one) => /!|\.env\//.test(one))).toEqual([]);
  expect(deny).toContain('Read(id_rsa)');
});
