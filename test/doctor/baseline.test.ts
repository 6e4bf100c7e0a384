import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { found, ofSize } from '../memory/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { group, script } from './cases/build.ts';

const FILE = 'repo/known.json';
const WRITE = 'doctor --project --write-baseline known.json';
const CHECK = 'doctor --project --strict --baseline known.json';
const SKILL = '---\nname: s\ndescription: Does it.\n---\n';

describe('a baseline', () => {
  test('survives moved lines, a changed size and another checkout, and lets through what is new', () => {
    const box = sandbox({
      'repo/CLAUDE.md': '@docs/1.md\n\n@docs/2.md\n',
      'repo/AGENTS.md': ofSize(40_000),
      // The messages of these name a path.
      'repo/.claude/settings.json': {
        json: { statusLine: { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/${'a/'.repeat(30)}line.sh` } },
      },
      'repo/.agents/skills/s/SKILL.md': SKILL,
      'repo/.codex/skills/s/SKILL.md': `${SKILL}More.\n`,
    });
    expect(box.dotrig(WRITE).code).toBe(0);
    expect(box.read(FILE)).toMatch(/codex-skill-duplicate[^]*line\.sh/);
    box.write({ 'repo/CLAUDE.md': 'New.\n\n@docs/2.md\n\n@docs/1.md\n', 'repo/AGENTS.md': ofSize(41_000) });
    renameSync(box.repo, box.path('home/clone'));
    const there = { cwd: 'home/clone' };
    expect(box.dotrig(CHECK, there)).toMatchObject({ code: 0, stdout: expect.stringContaining('No new problems.') });

    box.write({ 'home/clone/CLAUDE.md': '@docs/1.md\n\n@docs/3.md\n' });
    const report = box.report(CHECK, there);
    expect(found(box, report)).toEqual(['import-missing home/clone/CLAUDE.md:3']);
    expect(report).toMatchObject({ code: 1, baseline: { fixed: 1 } });
  });

  test('survives a new item above the faulty one in a list', () => {
    const rules = (...allow) => ({ 'repo/.claude/settings.json': { json: { permissions: { allow } } } });
    const box = sandbox(rules(3));
    box.dotrig(WRITE);
    box.write(rules('Bash(ls)', 3));
    expect(box.report(CHECK)).toMatchObject({ findings: [], baseline: { known: 1 } });
  });

  test('survives a moved line that the message itself names', () => {
    const hooks = { Stop: [group({ command: './a.sh' }), group({ command: 'sh ./a.sh' })] };
    const text = JSON.stringify({ hooks }, null, 2);
    const box = sandbox({ 'repo/.claude/settings.json': text, 'repo/a.sh': script('#!/bin/sh\n') });
    box.dotrig(WRITE);
    expect(box.read(FILE)).toMatch(/settings\.json:\d/);
    box.write({ 'repo/.claude/settings.json': `\n\n${text}` });
    expect(box.report(CHECK)).toMatchObject({ findings: [], baseline: { known: 1 } });
  });

  const agent = (frontmatter) => ({ 'repo/.claude/agents/a.md': `---\n${frontmatter}\n---\nText.\n` });
  const servers = (name) => ({ 'repo/.mcp.json': { json: { mcpServers: { [name]: { command: 'node server.js' } } } } });
  const hook = (event) => ({
    'repo/.claude/settings.json': { json: { hooks: { [event]: [group({ command: './gone.sh' })] } } },
  });
  oneIn(2, test).each([
    [agent('name: a'), agent('description: Does it.')],
    [servers('a'), servers('b')],
    [hook('Stop'), hook('PreToolUse')],
    [{ 'repo/CLAUDE.md': '@docs/old-api.md' }, { 'repo/CLAUDE.md': '@api.md' }],
  ])('does not hide another fault of the same code that takes the place of a known one: %#', (known, other) => {
    const box = sandbox(known);
    box.dotrig(WRITE);
    box.write(other);
    expect(box.report(CHECK)).toMatchObject({ code: 1, baseline: { fixed: 1 } });
  });

  test('covers one finding with each entry', () => {
    const rules = (count) => ({
      'repo/.claude/settings.json': { json: { permissions: { deny: Array(count).fill('Write(.env)') } } },
    });
    const box = sandbox(rules(1));
    box.dotrig(WRITE);
    box.write(rules(2));
    expect(box.report(CHECK)).toMatchObject({ findings: [{ code: 'permission-path-tool' }], baseline: { known: 1 } });
  });

  test('is read with a BOM and CRLF, and rewritten after a merge conflict, which can be previewed and undone', () => {
    const box = sandbox({ 'repo/CLAUDE.md': '@./gone.md' });
    expect(box.report(WRITE).findings).not.toEqual([]);
    const saved = box.read(FILE).replaceAll('\n', '\r\n');
    box.write({ [FILE]: `\uFEFF${saved}` });
    expect(box.dotrig(CHECK).code).toBe(0);

    const conflicted = saved.replace('[\r\n', '[\r\n<<<<<<< HEAD\r\n');
    box.write({ [FILE]: conflicted });
    expect(box.dotrig(CHECK).stderr).toContain('known.json:5: not valid JSON');
    expect(box.dotrig(`${WRITE} --dry-run`).stdout).toContain('<<<<<<< HEAD');
    expect(box.read(FILE)).toBe(conflicted);
    box.dotrig(WRITE);
    expect(box.read(FILE)).toBe(saved);
    box.dotrig('undo --yes');
    expect(box.read(FILE)).toBe(conflicted);
  });

  oneIn(3, test).each([
    ['{ "name": "app" }', 'known.json: it is not a baseline'],
    ['{ "dotrigBaseline": 2, "findings": [] }', 'known.json: a newer dotrig'],
    [Buffer.from('\uFEFF{}', 'utf16le'), 'known.json: it cannot be read: it is binary, or UTF-16'],
    [{ folder: true }, 'known.json: it cannot be read: it is a folder'],
  ])('that is something else is named, and neither used nor replaced: %#', (content, words) => {
    const box = sandbox({ [FILE]: content });
    const before = box.snapshot();
    for (const args of [CHECK, WRITE]) {
      expect(box.dotrig(args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(words) });
    }
    expect(box.snapshot()).toEqual(before);
  });

  test('that is missing, or has a broken entry, is named', () => {
    const box = sandbox();
    expect(box.dotrig(CHECK)).toMatchObject({ code: 1, stderr: expect.stringContaining('known.json: there is no') });
    box.write({ [FILE]: '{ "dotrigBaseline": 1, "findings": [\n{ "path": "a" }\n] }' });
    expect(box.dotrig(CHECK).stderr).toContain('known.json:2: an entry');
  });

  test('is not named after the next flag', () => {
    expect(sandbox().dotrig('doctor --write-baseline --strict').code).toBe(2);
  });
});

describe('[ignore_paths]', () => {
  test('silences the codes that it names, in and below its paths', () => {
    const broken = ['a', 'ab', 'b/deep', 'c', '[id]'].map((folder) => [`repo/${folder}/CLAUDE.md`, '@./gone.md']);
    const lines = ['"/a/" = ["*"]', '"[id]" = ["*"]', '"**/deep/*.md" = ["import-missing"]', 'c = ["memory-cut"]'];
    const box = sandbox({
      ...Object.fromEntries(broken),
      'repo/.dotrig.toml': `\uFEFF[ignore_paths]\r\n${lines.join('\r\n')}`,
    });
    for (const command of ['doctor --project', 'memory']) {
      expect(found(box, box.report(command))).toEqual(
        ['ab', 'c'].map((name) => `import-missing repo/${name}/CLAUDE.md:1`),
      );
    }
  });

  oneIn(4, test).each([
    '[ignore_paths]\nignore = ["memory-cut"]',
    '\nignore_paths = ["docs"]',
    '[ignore_paths]\n"../docs" = ["*"]',
    '[ignore_paths]\ndocs = "*"',
  ])('is named at its line where it is malformed: %j', (text) => {
    const box = sandbox({ 'repo/.dotrig.toml': text });
    expect(found(box, box.report('doctor --project'))).toEqual(['options-invalid repo/.dotrig.toml:2']);
  });
});
