import { mkdirSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';
import { found, MIB, many, ofSize, packages, scoped } from './support.ts';

function measure(files, args = '') {
  const box = sandbox(files);
  const report = box.report(`memory ${args}`);
  const folders = report.nested.directories.map(({ path, bytes }) => [relative(box.repo, path), bytes]);
  return { ...report.nested, folders, code: report.code, findings: found(box, report) };
}

describe('the layout limits', () => {
  test('16 folders fit and 17 do not', () => {
    expect(measure(packages(16))).toMatchObject({ fits: true, code: 0, findings: [] });
    expect(measure(packages(17))).toMatchObject({ fits: false, code: 1, findings: ['memory-over-budget repo'] });
  });

  test('32,768 bytes fit and 32,769 do not, imports counted', () => {
    const ofTotal = (bytes) => ({ 'repo/a/CLAUDE.md': ofSize(768, '@../n.md\n'), 'repo/n.md': ofSize(bytes - 768) });
    expect(measure(ofTotal(32_768))).toMatchObject({ bytes: 32_768, fits: true, code: 0 });
    expect(measure(ofTotal(32_769))).toMatchObject({ bytes: 32_769, fits: false, code: 1 });
  });

  test('.dotrig.toml sets them, and flags win over it', () => {
    const files = { ...packages(3), 'repo/.dotrig.toml': '[memory]\nmax_dirs = 2\nmax_bytes = 40\n' };
    expect(measure(files)).toMatchObject({ fits: false, maxDirs: 2, maxBytes: 40 });
    expect(measure(files, '--max-dirs 3')).toMatchObject({ fits: true });
    expect(measure(files, '--max-dirs 3 --max-bytes 32')).toMatchObject({ fits: false });
  });
});

describe('what counts', () => {
  test('folders come shallowest first, by name; the start, dot-folders, node_modules and links are passed over', () => {
    const names = ['', 'b/', 'a/z/', 'a/.claude/', 'b/a/', '.github/', 'node_modules/x/', 'a/.claude/sub/'];
    const files = Object.fromEntries(names.map((name) => [`repo/${name}CLAUDE.md`, 'x']));
    const others = { 'repo/link': { link: 'b' }, 'repo/c/CLAUDE.local.md': 'x', 'repo/d/AGENTS.md': 'x' };
    expect(measure({ ...files, ...others }).folders.map(([path]) => path)).toEqual(['a', 'b', 'a/z', 'b/a']);
  });

  test('a scoped rule counts only for what it imports', () => {
    const { folders } = measure({
      'repo/alone/.claude/rules/r.md': scoped('*.ts'),
      'repo/dead/.claude/rules/r.md': scoped('*.ts', '@gone.md'),
      'repo/imports/.claude/rules/r.md': scoped('*.ts', '@../../n.md'),
      'repo/imports/n.md': ofSize(100),
      'repo/linked/.claude/rules': { link: '../../imports/.claude/rules' },
      'repo/plain/.claude/rules/deep/r.md': ofSize(50),
    });
    expect(Object.fromEntries(folders)).toEqual({ imports: 100, linked: 0, plain: 50 });
  });

  test('a shared import counts once, under any name', () => {
    const { folders } = measure({
      'repo/a/CLAUDE.md': ofSize(20, '@../n.md\n'),
      'repo/b/CLAUDE.md': ofSize(20, '@../link.md\n'),
      'repo/c/CLAUDE.md': { link: '../n.md' },
      'repo/link.md': { link: 'n.md' },
      'repo/n.md': ofSize(1000),
    });
    expect(Object.fromEntries(folders)).toEqual({ a: 1020, b: 20, c: 0 });
  });

  test('a shared import is resolved and read once', () => {
    // Read or followed for each folder, it would pass both the byte and the component limit.
    const result = measure({
      ...many(40, (index) => [`repo/p${index}/CLAUDE.md`, '@../1.md']),
      ...many(30, (hop) => [`repo/${hop}.md`, { link: `${'./'.repeat(480)}${'p0/../'.repeat(5)}${hop + 1}.md` }]),
      ...many(100, (index) => [`repo/q${index}/CLAUDE.md`, { link: '../0.md' }]),
      'repo/30.md': ofSize(2 * MIB),
    });
    expect(result).toMatchObject({ complete: true, bytes: 2 * MIB + 40 * 8 });
  });

  test('a rule linked into a sibling repository counts, and one linked out of the workspace does not', () => {
    const { folders, findings } = measure({
      'repo/one/.git': { folder: true },
      'repo/one/.claude/rules/r.md': { link: '../../../two/r.md' },
      'repo/two/.git': { folder: true },
      'repo/two/r.md': ofSize(70),
      'repo/three/.claude/rules/r.md': { link: '../../../../out.md' },
      'out.md': 'x',
    });
    expect([folders, findings]).toEqual([[['one', 70]], ['rule-link-outside repo/three/.claude/rules/r.md']]);
  });

  test('a folder whose memory links outside is left out by name, and the target is not opened', () => {
    const { folders, findings } = measure({
      'repo/a/CLAUDE.md': { link: '../../out/CLAUDE.md' },
      'repo/a/.claude/rules/r.md': 'x',
      'repo/b/.claude': { link: '../../out' },
      // Opened, it would be reported as UTF-16.
      'out/CLAUDE.md': Buffer.from('\uFEFFText', 'utf16le'),
    });
    expect(folders).toEqual([]);
    expect(findings).toEqual(['memory-link-outside repo/a/CLAUDE.md', 'memory-link-outside repo/b/.claude/CLAUDE.md']);
  });
});

describe('long frontmatter', () => {
  const rule = (filler, keys) => `---\nnote: ${'x'.repeat(filler)}\n${keys}---\nText.\n`;
  const counts = (content) => measure({ 'repo/a/.claude/rules/r.md': content }).folders.length === 1;

  test('is read on to a close past 4 KiB', () => {
    expect(counts(rule(5000, 'paths: "*.ts"\n'))).toBe(false);
    expect(counts(rule(5000, ''))).toBe(true);
  });

  test("is unscoped past the client's window", () => {
    expect(counts(rule(70_000, 'paths: "*.ts"\n'))).toBe(true);
  });

  test('is read on in a rule that is too large to read whole', () => {
    expect(counts(ofSize(5 * MIB, rule(5000, 'paths: "*.ts"\n')))).toBe(false);
    expect(counts(ofSize(5 * MIB, rule(5000, '')))).toBe(true);
  });

  test('leaves a rule unclassified if it does not close within 4 MiB', () => {
    const { folders, findings } = measure({ 'repo/a/.claude/rules/r.md': ofSize(4 * MIB + 1, '---\npaths: a\n') });
    expect(folders).toEqual([]);
    expect(findings).toContain('rule-unclassified repo/a/.claude/rules/r.md:1');
  });
});

describe('the work budget', () => {
  const around = { 'repo/CLAUDE.md': 'Root.', 'repo/a/CLAUDE.md': 'First.', 'repo/z/z/z/z/CLAUDE.md': 'Last.' };

  function expectStopAt(box, limit) {
    const { nested, findings, atStart, code } = box.report('memory');
    const stops = findings.filter((finding) => finding.code === 'memory-work-limit');
    expect(stops.map(({ message }) => message)).toEqual([expect.stringContaining(limit)]);
    expect([nested.complete, code]).toEqual([false, 1]);
    expect(nested.directories.map(({ path }) => path)).toEqual([box.path('repo/a')]);
    expect(atStart.map(({ path }) => path)).toEqual([box.path('repo/CLAUDE.md')]);
  }

  test('ends at 65,536 lookups, after the roots were checked', SWEEP, () => {
    const box = sandbox({ ...around, 'repo/z/y/x/w/CLAUDE.md': { link: '../../../../../out.md' }, 'out.md': 'x' });
    for (let index = 0; index < 65_536; index++)
      mkdirSync(box.path(`repo/m/${index >> 8}/${index}`), { recursive: true });
    expectStopAt(box, '65,536 lookups');

    const launch = box.report('run --dry-run --pin --repo z/z/z/z --repo z/y/x/w');
    expect(launch.args.slice(2)).toEqual(
      ['repo', 'repo/z/z/z/z', 'repo/a'].map((name) => `--add-dir=${box.path(name)}`),
    );
    expect(found(box, launch)).toEqual(['memory-work-limit repo', 'memory-link-outside repo/z/y/x/w/CLAUDE.md']);
  });

  test('ends at 1,048,576 path components', () => {
    const detour = { link: `${'./'.repeat(500)}gone.txt` };
    expectStopAt(sandbox({ ...around, ...many(2100, (n) => [`repo/m/.claude/rules/${n}`, detour]) }), '1,048,576 path');
  });

  test('ends at 64 MiB read', () => {
    const rules = many(16, (index) => [`repo/m/.claude/rules/${index}.md`, ofSize(4 * MIB, scoped('*.ts'))]);
    expectStopAt(sandbox({ ...around, ...rules }), '67,108,864 bytes');
  });
});
