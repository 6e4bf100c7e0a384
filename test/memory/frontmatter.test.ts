import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontmatter } from '../../installer/formats/frontmatter.ts';
import { sweep } from '../support/sweeps.ts';

const fenced = (yaml) => `---\n${yaml}\n---\nbody\n`;

test.each([
  ['description: Use when: asked', { description: 'Use when: asked' }],
  ['description: `code` first', { description: '`code` first' }],
  ['argument-hint: [a] [b]', { 'argument-hint': '[a] [b]' }],
  ['tools:\n\t- Read', { tools: ['Read'] }],
  ['name: a\nname: b', { name: 'b' }],
  ['name: a #b', { name: 'a' }],
  ['paths: **/*.ts', { paths: '**/*.ts' }],
  ['paths: [**/*.ts]', { paths: '[**/*.ts]' }],
  ['note: a: b\npaths: ["a/**"]', { note: 'a: b', paths: ['a/**'] }],
  ['note: a: b\npaths: "a/**" # why', { note: 'a: b', paths: 'a/**' }],
  ['name: a --- b\npaths: c', { name: 'a' }],
])('%j is read, with a BOM and CRLF too', (yaml, fields) => {
  expect(readFrontmatter(fenced(yaml)).fields).toEqual(fields);
  expect(readFrontmatter(`\uFEFF${fenced(yaml).replaceAll('\n', '\r\n')}`).fields).toEqual(fields);
});

test.each([
  [`\n${fenced('name: a')}`, 'not-on-first-line', 2],
  [`<!-- note -->\n${fenced('name: a')}`, 'not-on-first-line', 2],
  ['---\nname: a\n...\n', 'never-closed', 1],
  [fenced('name: a\nnote: "Word" more'), 'unparsable', 3],
  [fenced("note: 'it's'"), 'unparsable', 2],
  [fenced('note: one\ntwo\nname: a'), 'unparsable', 3],
  [fenced('paths:\n  - "a"\n  - *.ts'), 'unparsable', 4],
  [fenced('name:a'), 'not-a-map', 2],
])('%j loses every field', (text, kind, line) => {
  const { fields, problem } = readFrontmatter(text);
  expect([fields, problem]).toEqual([{}, { kind, line }]);
});

test('65,536 characters between the fences are read; more are only stripped', () => {
  const ofLength = (length) => readFrontmatter(fenced('a: '.padEnd(length - 1, 'x')));
  expect(ofLength(65_536).fields).toHaveProperty('a');
  expect(ofLength(65_537)).toMatchObject({ body: 'body\n', problem: { kind: 'too-long' } });
});

sweep('plain lines are read as the YAML parser reads them', { full: 3000, sample: 300 }, (numRuns) => {
  const word = fc.constantFrom(
    'a',
    'Read',
    'true',
    'Null',
    'FALSE',
    'e1',
    'no',
    'é',
    '1',
    'constructor',
    'NaN',
    'tRue',
    '<a',
  );
  const mark = fc.constantFrom(...' ,.-?\'"[]{}*&!|>%@`\\~=<\t\u00a0\u0085\u2028#:'.split(''));
  const value = fc.tuple(word, fc.array(fc.oneof(word, mark), { maxLength: 4 })).map((parts) => parts.flat().join(''));
  const pair = fc.tuple(word, fc.constantFrom(': ', ':  '), value).map((parts) => parts.join(''));
  const line = fc.oneof(
    pair,
    word.map((key) => `${key}:`),
    value.map((item) => `  - ${item}`),
  );
  const agree = (lines) => {
    // A comment is never a plain line, so it sends the same fields through the parser.
    const parsed = readFrontmatter(fenced([...lines, '# comment'].join('\n')));
    expect(readFrontmatter(fenced(lines.join('\n'))).fields).toEqual(parsed.fields);
  };
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), agree), { seed: 1, numRuns });
});

test('any text is read without a crash, and a problem always means no fields', () => {
  const piece = fc.constantFrom(
    '---',
    '\n',
    '\r\n',
    'paths',
    ': ',
    '- ',
    '\t',
    '"',
    "'",
    '*a',
    '&a',
    '<<',
    '[',
    '{',
    '|',
  );
  const holds = (pieces) => {
    const text = `---\n${pieces.join('')}`;
    const { fields, body, problem } = readFrontmatter(text);
    expect(text.endsWith(body)).toBe(true);
    if (!problem) return;
    expect(fields).toEqual({});
    expect(problem.line).toBeLessThanOrEqual(text.split('\n').length);
  };
  fc.assert(
    fc.property(fc.array(fc.oneof(piece, fc.string({ maxLength: 3 })), { maxLength: 30, size: 'max' }), holds),
    {
      seed: 2,
      numRuns: 3000,
    },
  );
});
