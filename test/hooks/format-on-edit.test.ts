import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';
import { patch, recorder, runHook, write } from './hook.ts';

const UNTIDY = 'const a   =  1\n';
const TIDY = 'const a = 1;\n';
const CONFIG = 'home/.config/dotrig/config.toml';

const real = (name) => ({ [`repo/node_modules/.bin/${name}`]: { link: join(PACKAGE, 'node_modules/.bin', name) } });
const BIOME = { ...real('biome'), 'repo/biome.json': '{}' };
const PRETTIER = { ...real('prettier'), 'repo/.prettierrc': '{}' };

function edit(box, payload, env = {}) {
  const result = runHook(box, 'format-on-edit', payload, {
    env: { PATH: `${box.path('bin')}:${box.env().PATH}`, ...env },
  });
  expect(result).toMatchObject({ code: 0, stdout: '' });
  return result;
}

describe('with a real formatter', () => {
  test('Prettier formats the edited file and no other, whatever its name', () => {
    const name = '-[id] $(x).js';
    const box = sandbox({ ...PRETTIER, [`repo/${name}`]: UNTIDY, 'repo/other.js': UNTIDY });
    edit(box, write(name));
    expect([box.read(`repo/${name}`), box.read('repo/other.js')]).toEqual([TIDY, UNTIDY]);
  });

  test('a patch has each of its files formatted, but for the ignored ones', () => {
    const names = ['a.js', 'moved.js', 'pkg/generated.js', 'built.js'];
    const box = sandbox({
      ...PRETTIER,
      ...Object.fromEntries(names.map((name) => [`repo/${name}`, UNTIDY])),
      'repo/pkg/package.json': '{"prettier": {}}',
      'repo/.prettierignore': 'pkg/generated.js\n',
      'repo/.gitignore': 'built.js\n',
    });
    const added = ['a.js', 'pkg/generated.js', 'built.js'].map((name) => `*** Add File: ${name}`);
    const moved = ['*** Update File: old.js', '*** Move to: moved.js', `+${UNTIDY.trimEnd()}`];
    edit(box, patch(...added, ...moved, '*** Delete File: gone.js'));
    expect(names.map((name) => box.read(`repo/${name}`))).toEqual([TIDY, TIDY, UNTIDY, UNTIDY]);
  });

  test('Biome formats what its configuration includes', () => {
    const box = sandbox({
      ...real('biome'),
      'repo/biome.json': { json: { files: { includes: ['**', '!b.ts'] } } },
      'repo/a.ts': UNTIDY,
      'repo/b.ts': UNTIDY,
    });
    expect(edit(box, patch('*** Add File: a.ts', '*** Add File: b.ts')).stderr).toBe('');
    expect([box.read('repo/a.ts'), box.read('repo/b.ts')]).toEqual([TIDY, UNTIDY]);
  });

  test('Prettier formats where Biome only lints', () => {
    const box = sandbox({
      ...PRETTIER,
      ...real('biome'),
      'repo/biome.jsonc': '// Lint only.\n{ "formatter": { "enabled": false }, }',
      'repo/a.js': UNTIDY,
    });
    edit(box, write('a.js'));
    expect(box.read('repo/a.js')).toBe(TIDY);
  });

  test('a file that does not parse is left alone, and nothing is blocked', () => {
    const box = sandbox({ ...PRETTIER, 'repo/a.js': 'const = (' });
    expect(edit(box, write('a.js')).stderr).toContain('not formatted');
    expect(box.read('repo/a.js')).toBe('const = (');
  });
});

describe('a file is formatted only if it was before the edit', () => {
  const NEW = 'const b   =  2\n';
  const edited = (originalFile) => ({ ...write('a.js'), tool_name: 'Edit', tool_response: { originalFile } });
  const update = (...lines) => patch('*** Update File: a.js', ...lines);
  const adding = `+${NEW.trimEnd()}`;

  test.each([
    ['an edit of a formatted file', TIDY + NEW, edited(TIDY), true],
    ['an edit of an unformatted file', UNTIDY + NEW, edited(UNTIDY), false],
    ['a patch of an unformatted file', UNTIDY + NEW, update('@@', adding, '*** End of File'), false],
    ['a patch that replaces the unformatted line', TIDY + NEW, update('@@', '-let b  = 2', adding), false],
    ['a patch without context', TIDY + NEW, update(adding), true],
    [
      'a patch of several hunks, which moves the file',
      `${NEW}\nfunction f() {\n\treturn   2\n}\n`,
      patch(
        '*** Update File: old.js\n*** Move to: a.js',
        `@@\n-${TIDY}${adding}\n`,
        '@@ function f() {\n-\treturn 1;\n+\treturn   2\n   }',
        '*** Delete File: gone.js',
      ),
      true,
    ],
  ])('%s', (_name, text, payload, isFormatted) => {
    const box = sandbox({ ...BIOME, 'repo/a.js': text });
    expect(edit(box, payload).stderr).toBe('');
    expect(box.read('repo/a.js') !== text).toBe(isFormatted);
  });

  test('with CRLF, which Claude Code does not report', () => {
    const box = sandbox({
      ...BIOME,
      'repo/biome.json': { json: { formatter: { lineEnding: 'crlf' } } },
      'repo/a.js': (TIDY + NEW).replaceAll('\n', '\r\n'),
    });
    edit(box, edited(TIDY));
    expect(box.read('repo/a.js')).toBe('const a = 1;\r\nconst b = 2;\r\n');
  });

  test.each([TIDY, UNTIDY])('the last commit, %j, decides for a broken or an overwritten file', (committed) => {
    const box = sandbox({ ...BIOME, 'repo/a.js': committed, 'repo/src/b.js': committed });
    box.git('add a.js src');
    box.git('commit -m Start');
    box.write({ 'repo/a.js': NEW, 'repo/src/b.js': NEW });
    edit(box, edited('const = ('));
    edit(box, patch('*** Add File: src/b.js', adding));
    const expected = committed === TIDY ? 'const b = 2;\n' : NEW;
    expect([box.read('repo/a.js'), box.read('repo/src/b.js')]).toEqual([expected, expected]);
  });
});

describe('the choice of formatter', () => {
  const programs = ['ruff', 'black', 'gofmt', 'rustfmt', 'shfmt', 'prettier'];
  const onPath = Object.fromEntries(programs.map((name) => [`bin/${name}`, recorder]));
  const [ON, OFF] = [true, false].map((enabled) => ({ formatter: { enabled } }));
  const beside = (json) => ({ 'biome.json': { json }, '.prettierrc': '{}' });

  test.each([
    ['a.ts', { '.biome.json': '{}' }, 'biome'],
    ['a.ts', beside({ ...OFF, javascript: ON }), 'biome'],
    ['a.css', beside({ ...OFF, javascript: ON }), 'prettier'],
    ['a.css', beside({ css: OFF }), 'prettier'],
    ['a.html', beside(ON), 'prettier'],
    ['a.html', beside({ html: ON }), 'biome'],
    ['src/a.ts', beside({ ...OFF, overrides: [{ includes: ['src/**'], ...ON }] }), 'biome'],
    ['src/a.ts', beside({ ...OFF, overrides: [{ includes: ['**', '!src/**'], ...ON }] }), 'prettier'],
    ['a.ts', { 'package.yaml': 'name: a\nprettier:\n  semi: false\n' }, 'prettier'],
    ['a.ts', { 'package.yaml': 'devDependencies:\n  prettier: 3.0.0\n' }, undefined],
  ])('%s with %j: the installed %s', (file, settings, expected) => {
    const installed = { 'node_modules/.bin/biome': recorder, 'node_modules/.bin/prettier': recorder };
    const files = Object.entries({ [file]: 'text', ...installed, ...settings });
    const box = sandbox(Object.fromEntries(files.map(([name, text]) => [`repo/${name}`, text])));
    edit(box, write(file));
    const ran = ['biome', 'prettier'].find((name) => box.exists(`repo/node_modules/.bin/${name}.log`));
    expect(ran).toBe(expected);
  });

  test('a shfmt without --apply-ignore formats all but the files that it leaves out of its list', () => {
    const text =
      '#!/bin/sh\ncase $1 in -h) ;; -f) echo "$2" | grep -v /gen/ ;; -w) echo tidy >"$2" ;; *) exit 2 ;; esac\n';
    const box = sandbox({
      'bin/shfmt': { text, mode: '755' },
      'repo/.editorconfig': '[*.sh]\n',
      'repo/a.sh': 'text',
      'repo/gen/a.sh': 'text',
    });
    expect(edit(box, patch('*** Add File: a.sh', '*** Add File: gen/a.sh')).stderr).toBe('');
    expect([box.read('repo/a.sh'), box.read('repo/gen/a.sh')]).toEqual(['tidy\n', 'text']);
  });

  test.each([
    ['a.py', { 'ruff.toml': '' }, 'ruff'],
    ['a.py', { 'pyproject.toml': '[tool.ruff]\n[tool.black]\n' }, 'black'],
    ['a.py', { 'pyproject.toml': '\uFEFF[tool.ruff.format]\r\n[tool.black]' }, 'ruff'],
    ['a.py', { 'pyproject.toml': '[project]\n' }, undefined],
    ['sub/a.go', { 'go.mod': '' }, 'gofmt'],
    ['vendor/a.go', { 'go.mod': '' }, undefined],
    ['a.go', {}, undefined],
    ['a.rs', { 'Cargo.toml': '' }, 'rustfmt'],
    ['gen/a.rs', { 'rustfmt.toml': 'ignore = ["gen"]' }, undefined],
    ['a.sh', { '.editorconfig': '[*.sh]\nindent_size = 2\n' }, 'shfmt'],
    ['a.sh', { '.editorconfig': '[*]\nindent_size = 2\n' }, undefined],
    ['a.js', { '.prettierrc': '{}' }, undefined],
  ])('%s with %j: %s', (file, settings, expected) => {
    const files = Object.entries({ [file]: 'text', ...settings }).map(([name, text]) => [`repo/${name}`, text]);
    const box = sandbox({ ...onPath, ...Object.fromEntries(files) });
    edit(box, write(file));
    expect(programs.filter((name) => box.exists(`bin/${name}.log`))).toEqual(expected ? [expected] : []);
  });

  test('rustfmt is given the text and the edition, and no path to follow modules from', () => {
    const box = sandbox({
      'bin/rustfmt': { text: '#!/bin/sh\necho "$*"; cat\n', mode: '755' },
      'repo/Cargo.toml': '[workspace.package]\nedition = "2021"\n',
      'repo/a/Cargo.toml': '[package]\nedition.workspace = true\n',
      'repo/a/lib.rs': 'mod b;\n',
    });
    edit(box, write('a/lib.rs'));
    expect(box.read('repo/a/lib.rs')).toBe('--edition 2021\nmod b;\n');
  });
});

describe("the project's code", () => {
  const project = { 'repo/node_modules/.bin/prettier': recorder, 'repo/.prettierrc': '{}', 'repo/src/a.js': UNTIDY };
  const ran = (box) => box.exists('repo/node_modules/.bin/prettier.log');

  test.each([
    ['runs as a rule', {}, {}, true],
    ['does not run under dotrig run --pin', {}, { DOTRIG_PINNED: '1' }, false],
    ['does not run when switched off', { [CONFIG]: '[format]\nenabled = false' }, {}, false],
    ['does not run in a skipped path', { [CONFIG]: '[format]\nskip_paths = ["src/*.js"]' }, {}, false],
    ['does not run while the options are unreadable', { [CONFIG]: '[format' }, {}, false],
  ])('%s', (_name, files, env, expected) => {
    const box = sandbox({ ...project, ...files });
    edit(box, write('src/a.js'), env);
    expect(ran(box)).toBe(expected);
  });

  test('does not run for a session in another project', () => {
    const box = sandbox({ ...project, 'other/link.js': { link: '../repo/src/a.js' } });
    expect(runHook(box, 'format-on-edit', write('link.js'), { cwd: 'other' }).code).toBe(0);
    expect(ran(box)).toBe(false);
  });

  test('is stopped at the time limit', SWEEP, () => {
    const box = sandbox({
      ...project,
      'repo/node_modules/.bin/prettier': { text: '#!/bin/sh\nsleep 200\n', mode: '755' },
    });
    expect(edit(box, write('src/a.js')).stderr).toContain('ran out of time');
  });
});

test.each(['', '{', '[]', '{"tool_name":"Write"}'])('the input %j blocks nothing', (input) => {
  expect(edit(sandbox(), input).stderr).toContain('not formatted');
});
