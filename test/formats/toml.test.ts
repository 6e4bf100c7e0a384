import { describe, expect, test } from 'vitest';
import { toml } from '../../installer/formats/toml.ts';

describe('parse', () => {
  test('reads TOML 1.1, a BOM and large integers', () => {
    const text = '\uFEFFa = {\r\n  b = 9223372036854775807, # most\r\n}';
    expect(toml.parse(text)).toEqual({ a: { b: 9223372036854775807n } });
  });

  test.each([
    ['a = 1\nb = hunter2', 2, 'text needs quotes'],
    ['a = 1\na = "hunter2"', 2, 'defined twice'],
    ['a =\u00a0"hunter2"', 1, 'invisible character'],
    ['a\u00a0= "hunter2"', 1, 'invisible character'],
    ['\uFEFF\uFEFF[a]', 1, 'invisible character'],
    ['\nhunter2\n', 2, 'key = value'],
    ['a = "x" hunter2', 1, 'more text after a value'],
    ['\r\na = "hunter2\r\n', 2, 'closing quote'],
  ])('refuses %j without quoting it', (text, line, words) => {
    const message = expect.toSatisfy((said) => said.includes(words) && !said.includes('hunter2'));
    expect(() => toml.parse(text)).toThrow(expect.objectContaining({ line, message }));
  });

  test('refuses very deep nesting', () => {
    expect(() => toml.parse(`a = ${'['.repeat(100_000)}`)).toThrow(/nested/);
    expect(() => toml.parse(`${'a.'.repeat(200_000)}a = 1`)).toThrow(/nested/);
  });
});

test.each([
  ['# about t\n[t]\n', ['m'], 'x', 'm = "x"\n\n# about t\n[t]\n'],
  ['# mine\n\n# about t\n[t]', ['m'], 'x', '# mine\nm = "x"\n\n# about t\n[t]'],
  ['#:schema url\n[t]\n', ['m'], 'x', '#:schema url\nm = "x"\n[t]\n'],
  ['\uFEFFa = 1 # why\r\n\r\n[t]', ['m'], 'x', '\uFEFFa = 1 # why\r\nm = "x"\r\n\r\n[t]'],
  ['[t]\n\ta = 1', ['t', 'b c'], [1, 2], '[t]\n\ta = 1\n\t"b c" = [1, 2]'],
  ['t.a = 1\nz = 2\n', ['t', 'b'], true, 't.a = 1\nt.b = true\nz = 2\n'],
  ['t = { a = 1 }\n', ['t', 'b'], { c: 2 }, 't = { a = 1, b = { c = 2 } }\n'],
  ['[t.sub]\n\n[z]\n', ['t', 'b'], 1, '[t.sub]\n\n[t]\nb = 1\n\n[z]\n'],
  ['# only\n', ['s'], { x: { env: { A: '1' }, url: 'u' } }, '# only\n\n[s.x]\nurl = "u"\n\n[s.x.env]\nA = "1"\n'],
  ['[[h]]\n\n[[h]]\n', ['h', 0, 'in'], [{ a: 1 }], '[[h]]\n\n[[h.in]]\na = 1\n\n[[h]]\n'],
  ['a = [\n  1, # one\n]\n', ['a', 1], 2, 'a = [\n  1, # one\n  2,\n]\n'],
])('adds to %j, and takes it back', (before, path, value, after) => {
  expect(toml.set(before, path, value)).toBe(after);
  expect(toml.remove(after, path)).toBe(before);
});

test.each([
  ['# above\na = 1 # beside\nb = 2\n', ['a'], '# above\n# beside\nb = 2\n'],
  ['x = 1\n\n[t]\n# inside\na = 1\n\n# about z\n[z]\n\n[t.sub]\nb = 1\n', ['t'], 'x = 1\n\n# about z\n[z]\n'],
  ['t = { a.x = 1, b = 2, a.y = 3 }', ['t', 'a'], 't = { b = 2 }'],
  ['a = [\n  1, # one\n  2,\n]', ['a', 0], 'a = [\n  # one\n  2,\n]'],
])('removing from %j keeps what is around it', (before, path, after) => {
  expect(toml.remove(before, path)).toBe(after);
});

test.each([
  ["a  =  'old' # why\n", 'new'],
  ['a = [\r\n\t"x",\r\n\t"y",\r\n]', ['z']],
  ['a = [\n  "x", # why\n  "y",\n]', ['z', 'y', 'w']],
  ['a = { b = 1 }\n', false],
  ['[a]\n# why\nb = 1\n', { b: 2, c: 3 }],
])('%j comes back after a replacement', (text, value) => {
  expect(toml.set(toml.set(text, ['a'], value), ['a'], toml.parse(text).a)).toBe(text);
});

test('tables that Codex adds in between stay', () => {
  const trust = '\n[projects."/work/app"]\ntrust_level = "trusted"\n';
  const installed = toml.set(toml.set('# mine\n', ['model'], 'm'), ['tui', 'status_line'], ['x']);
  expect(toml.remove(toml.remove(installed + trust, ['tui']), ['model'])).toBe(`# mine\n${trust}`);
});

test('a value that TOML cannot hold is refused', () => {
  expect(() => toml.set('a = 1', ['b'], [null])).toThrow('cannot change b: TOML has no null');
});

test('lineOf finds keys, items and headers', () => {
  const text = 'a = [\n1,\n{ b = 2 }]\n[t.u]\nv.w = 1\n[[h]]\n[[h]]\nk = 1';
  const paths = [['a', 1, 'b'], ['t'], ['t', 'u', 'v'], ['t', 'u', 'gone'], ['h', 1], ['h', 1, 'k']];
  expect(paths.map((path) => toml.lineOf(text, path))).toEqual([3, 4, 5, 4, 7, 8]);
});

test('a large file is edited like a small one', () => {
  const tables = (name) => Array.from({ length: 2000 }, (_, index) => `[${name}."/${index}"]\nk = 1\n`).join('\n');
  const before = `# about p\n${tables('p')}\n["tui"]\na = 1\n\n${tables('q')}`;
  const after = toml.set(toml.set(toml.set(before, ['m'], 1), ['tui', 'b'], 2), ['z'], {});
  expect(after === `m = 1\n\n${before.replace('a = 1\n', 'a = 1\nb = 2\n')}\n[z]\n`).toBe(true);
  expect(toml.remove(toml.remove(toml.remove(after, ['m']), ['tui', 'b']), ['z']) === before).toBe(true);
});
