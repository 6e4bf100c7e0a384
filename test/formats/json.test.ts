import { describe, expect, test } from 'vitest';
import { ConfigError } from '../../installer/formats/config.ts';
import { json } from '../../installer/formats/json.ts';

describe('parse', () => {
  test.each([
    ['', {}],
    ['\uFEFF \r\n', {}],
    ['\uFEFF{"a": 1,\r\n"a": 2}', { a: 2 }],
  ])('reads %j', (text, data) => {
    expect(json.parse(text)).toEqual(data);
  });

  test.each([
    ['{\n"a": "hunter2",\n}', 2, 'a comma is not allowed before }'],
    ['{\n// hunter2\n}', 2, 'comments are not allowed'],
    ['{\n"a": hunter2\n}', 2, 'needs double quotes'],
    ['{\r\n"a": 1\r\n"b": "hunter2"}', 3, 'a comma is missing'],
    ['{\n"a": "C:\\hunter2"}', 2, 'a backslash must be written twice'],
    ['{\n\u00a0"a": 1}', 2, 'invisible character'],
    ['{\n"a": ["hunter2"\n\n', 2, 'ends too early'],
    ['{}\n{}', 2, 'more text after the end'],
    ['\n["hunter2"]', 2, 'one JSON object'],
  ])('refuses %j without quoting it', (text, line, words) => {
    const message = expect.toSatisfy((said) => said.includes(words) && !said.includes('hunter2'));
    expect(() => json.parse(text)).toThrow(expect.objectContaining({ line, message }));
    expect(() => json.set(text, ['b'], 1)).toThrow(ConfigError);
  });

  test.each([0, 100_000])('refuses very deep nesting, closed %i times', (closed) => {
    expect(() => json.parse(`{"a":${'['.repeat(100_000)}${']'.repeat(closed)}}`)).toThrow(/nested/);
  });
});

test.each([
  ['', '{\n  "p": {\n    "allow": [\n      "x"\n    ]\n  }\n}\n'],
  ['{\r\n\t"a": 1.0\r\n}', '{\r\n\t"a": 1.0,\r\n\t"p": {\r\n\t\t"allow": [\r\n\t\t\t"x"\r\n\t\t]\r\n\t}\r\n}'],
  ['\uFEFF{"a":1}', '\uFEFF{"a":1,"p":{"allow":["x"]}}'],
  ['{\n    "p": { "allow": ["a", "b"] }\n}\n', '{\n    "p": { "allow": ["a", "b", "x"] }\n}\n'],
  ['{"p": {"allow": []}, "p": {"allow": []}}', '{"p": {"allow": []}, "p": {"allow": ["x"]}}'],
])('an addition to %j follows its style', (before, after) => {
  expect(json.append(before, ['p', 'allow'], 'x')).toBe(after);
});

test.each([
  ['{"a": [1, 22]}', ['a', 1], '{"a": [1]}'],
  ['{"a": 1, "b": 2, "a": 3}', ['a'], '{"b": 2}'],
  ['{"a": 1}', ['a', 'b'], '{"a": 1}'],
  ['{"a": 1}', ['toString'], '{"a": 1}'],
])('removing from %j', (before, path, after) => {
  expect(json.remove(before, path)).toBe(after);
});

test.each(['"old"', '["a", "b"]', '{\n    "x": [\n      1\n    ]\n  }'])('%j comes back after a replacement', (old) => {
  const text = `{\n  "a": ${old},\n  "b": 1\n}\n`;
  expect(json.set(json.set(text, ['a'], ['new']), ['a'], JSON.parse(old))).toBe(text);
});

test('a value of the wrong kind is not overwritten', () => {
  const refusal = expect.objectContaining({ line: 2, message: expect.stringContaining('cannot change a') });
  expect(() => json.append('{\n"a": null}', ['a'], 1)).toThrow(refusal);
  expect(() => json.set('{\n"a": "text"}', ['a', 'b'], 1)).toThrow(refusal);
});

test('lineOf falls back to the nearest thing above', () => {
  const text = '\uFEFF{\r\n"a": {\r\n"b": [1,\r\n2]}}';
  expect([['a', 'b', 1], ['a', 'b', 9], ['a', 'z'], ['z']].map((path) => json.lineOf(text, path))).toEqual([
    4, 3, 2, 1,
  ]);
});

test.each(['rule', 'dotrig-folded-0'])('a large file, holding %s, is edited like a small one', (rule) => {
  const long = Array.from({ length: 5000 }, (_, index) => `rule ${index}`);
  const write = (deny) => JSON.stringify({ rule, env: long, p: { allow: long, deny } }, null, 2);
  expect(json.append(write(long), ['p', 'deny'], 'x') === write([...long, 'x'])).toBe(true);
  expect(json.remove(write(long), ['p', 'deny']) === write(undefined)).toBe(true);
});
