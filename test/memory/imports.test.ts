import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findImports } from '../../installer/formats/imports.ts';

const paths = (text) => findImports(text).map(({ path }) => path);

test.each([
  ['@a\\ b.md', ['a b.md']],
  ['@a.md#part. @b.md.#part', ['a.md', 'b.md']],
  ['![@a.md](x) [@b.md](@c.md)', ['b.md']],
  ['- `see @a.md too`', ['a.md']],
  ['---\nnote: see @a.md\n---\n@b.md', ['b.md']],
  ['@~/a.md @~b.md @/ @/c.md', ['~/a.md', '/c.md']],
])('%j imports %j', (text, expected) => {
  expect(paths(text)).toEqual(expected);
});

test('each import is listed once, with its line', () => {
  const text = '\uFEFF---\r\na: b\r\n---\r\n\r\n@a.md\r\n\r\n- @b.md\r\n- @a.md';
  expect(findImports(text)).toEqual([
    { path: 'a.md', line: 5 },
    { path: 'b.md', line: 7 },
  ]);
});

test.each([
  ['a long list', '- item\n'.repeat(500_000)],
  ['a deep quote', '>'.repeat(200_000)],
  ['emphasis that never closes', '_a*'.repeat(80_000)],
  ['a long quote', '> a\nb\n'.repeat(40_000)],
])('%s is too much to parse, and is still searched, outside fences and comments', (_name, filler) => {
  expect(paths(`${filler}\n\n@a.md\n\`\`\`\n@b.md\n\`\`\`\n<!-- @c.md -->\n@d.md`)).toEqual(['a.md', 'd.md']);
});

test('any text is read without a crash, and each import stands on the line that is given for it', () => {
  const piece = fc.constantFrom(
    '@',
    '@a.md',
    ' ',
    '\n',
    '\n\n',
    '- ',
    '> ',
    '`',
    '```',
    '<!--',
    '-->',
    '*',
    '[',
    '](',
    '---',
    '#',
  );
  const holds = (pieces) => {
    const text = pieces.join('');
    for (const { line } of findImports(text)) expect(text.split('\n')[line - 1]).toContain('@');
  };
  const pieces = fc.array(fc.oneof(piece, piece, fc.string({ maxLength: 2 })), { maxLength: 40, size: 'max' });
  fc.assert(fc.property(pieces, holds), { seed: 3, numRuns: 3000 });
});
