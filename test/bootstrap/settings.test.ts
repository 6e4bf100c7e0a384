import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE } from '../support/sandbox.ts';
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
