import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

const SCHEMA = `${PACKAGE}/node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json`;
const ODD_FOLDER = 'a,b::c %0A#\n::error::é';
const PROJECT = {
  'repo/.dotrig.toml': 'ignore = ["bootstrap-not-shared"]',
  'repo/AGENTS.md': 'Text.\n\n@docs/gone.md\n',
  'repo/CLAUDE.md': { link: 'AGENTS.md' },
  'repo/.claude/settings.json': '{\n"claudeMdExcludes": ["x\\n::add-mask::%0A [a](b) {0}"],\n"novelKey": 1\n}',
  [`repo/${ODD_FOLDER}/CLAUDE.md`]: '@./gone.md',
  'repo/.claude/skills': { link: '../shared' },
  'repo/shared/s/SKILL.md': '\n---\ndescription: Late.\n---\n',
};

describe('--format github', () => {
  test("annotates each finding at the path that git knows, and a project's text stays text", () => {
    const box = sandbox(PROJECT);
    const { code, stdout } = box.dotrig('doctor --project --format github');
    const lines = stdout.trimEnd().split('\n');
    const odd = 'a%2Cb%3A%3Ac %250A#\\u000a%3A%3Aerror%3A%3Aé/CLAUDE.md';
    expect(lines.pop()).toMatch(/^1 error, 4 warnings, 2 notes\. /);
    expect(lines.map((line) => line.split('::')[1]).sort()).toEqual([
      'error file=shared/s/SKILL.md,line=2,title=dotrig frontmatter-lost',
      'notice file=.claude/settings.json,line=3,title=dotrig key-unknown',
      `notice file=${odd},title=dotrig memory-one-client`,
      'warning file=.claude/settings.json,line=2,title=dotrig memory-exclude-dead',
      'warning file=AGENTS.md,line=3,title=dotrig import-missing',
      `warning file=${odd},line=1,title=dotrig import-missing`,
      `warning file=${odd},title=dotrig memory-name-unprintable`,
    ]);
    expect(stdout).toContain('"x\\u000a::add-mask::%250A [a](b) {0}"');
    expect(code).toBe(1);
  });
});

describe('--format sarif', () => {
  const ajv = addFormats(new Ajv2020({ strict: false }));
  const validate = ajv.compile(JSON.parse(readFileSync(SCHEMA, 'utf8')));

  function run(box, args, options?) {
    const { code, stdout } = box.dotrig(`doctor --format sarif ${args}`, options);
    const log = JSON.parse(stdout);
    expect(validate(log), ajv.errorsText(validate.errors)).toBe(true);
    const [{ tool, results }] = log.runs;
    const places = results.map(
      ({ locations: [{ physicalLocation: at }] }) => `${at.artifactLocation.uri}:${at.region.startLine}`,
    );
    return { code, rules: tool.driver.rules, results, places };
  }

  test('is valid, with paths from the root wherever it runs', () => {
    const box = sandbox(PROJECT);
    const { code, rules, results, places } = run(box, '--project repo', { cwd: '.' });
    expect(code).toBe(1);
    expect(places).toContain('AGENTS.md:3');
    expect(places.map(decodeURIComponent)).toContain(`${ODD_FOLDER}/CLAUDE.md:1`);
    expect([...new Set(results.map(({ level }) => level))]).toEqual(['error', 'warning', 'note']);
    expect(results.map(({ ruleIndex }) => rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
    expect(results.find(({ ruleId }) => ruleId === 'memory-exclude-dead').message.text).toContain('\\[a\\](b) {{0}}');
  });

  test('is valid with no finding, and with one outside the project', () => {
    const box = sandbox({ 'home/.claude/settings.json': '{' });
    expect(run(box, '--project')).toMatchObject({ code: 0, results: [] });
    expect(run(box, '').places).toContain(`${pathToFileURL(box.path('home/.claude/settings.json')).href}:1`);
  });
});

test('--format json is --json, and no other format goes with that', () => {
  const box = sandbox(PROJECT);
  expect(box.dotrig('doctor --format json').stdout).toBe(box.dotrig('doctor --json').stdout);
  expect(box.dotrig('doctor --json --format sarif')).toMatchObject({ code: 2, stdout: '' });
});
