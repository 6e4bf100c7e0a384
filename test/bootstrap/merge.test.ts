import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeInstructions } from '../../installer/bootstrap/merge/merge.ts';

const FENCE = '```';
const block = (language, ...lines) => `${FENCE}${language}\n${lines.join('\n')}\n${FENCE}\n`;

test.each([
  ['unrelated lines', 'one\n', 'two\n', 'one\n\ntwo\n'],
  ['no final newline', 'one', 'two', 'one\n\ntwo\n'],
  ['a shared opening', '# A\n\nshared\n\nours\n', '# A\n\nshared\n\ntheirs\n', '# A\n\nshared\n\nours\n\ntheirs\n'],
  ['one list', '- a\n- b\n- d\n', '- a\n- c\n- d\n', '- a\n- b\n- c\n- d\n'],
  ['another bullet', '- a\n', '* a\n* b\n', '- a\n* b\n'],
  [
    'two titles',
    '# CLAUDE\n\n## X\n\n- a\n',
    '# AGENTS\n\n## X\n\n- b\n',
    '# CLAUDE\n\n# AGENTS\n\n## X\n\n- a\n- b\n',
  ],
  [
    'sections in another order',
    '## A\n- a\n\n## B\n- b\n',
    '## B\n- b\n- b2\n\n## A\n- a\n- a2\n',
    '## A\n- a\n- a2\n\n## B\n- b\n- b2\n',
  ],
  ['text above the first heading', '## A\na\n', 'intro\n\n## B\nb\n', 'intro\n\n## A\na\n\n## B\nb\n'],
  [
    'one subheading under two parents',
    '## Web\n### Tests\nweb\n',
    '## API\n### Tests\napi\n',
    '## Web\n### Tests\nweb\n\n## API\n### Tests\napi\n',
  ],
  ['a renamed section', '## Build\n\n- a\n- b\n', '## Making\n\n- a\n- b\n', '## Build\n\n## Making\n\n- a\n- b\n'],
  ['a line that moved', '## A\n- x\n', '## B\n- x\n- y\n', '## A\n- x\n\n## B\n- y\n'],
  [
    'an item stays under its lead-in',
    'Always:\n- test\n\nNever:\n- force-push\n',
    'Always:\n- test\n- lint\n',
    'Always:\n- test\n- lint\n\nNever:\n- force-push\n',
  ],
  ['a sub-item stays under its item', '- a\n- b\n', '- a\n  - detail\n', '- a\n  - detail\n- b\n'],
  [
    'table rows',
    '| k | v |\n|---|---|\n| a | 1 |\n',
    '| k | v |\n|---|---|\n| b | 2 |\n| a | 1 |\n',
    '| k | v |\n|---|---|\n| b | 2 |\n| a | 1 |\n',
  ],
  [
    'a block in tags that stands elsewhere',
    '## Mine\n\n<rules>\n# Shared\n- a\n</rules>\n',
    '<rules>\n# Shared\n- a\n- b\n</rules>\n',
    '## Mine\n\n<rules>\n# Shared\n- a\n- b\n</rules>\n',
  ],
  [
    'a new section within tags',
    '<r a="1">\n## A\na\n</r>\n',
    '<r a="1">\n## B\nb\n</r>\n',
    '<r a="1">\n## A\na\n\n## B\nb\n</r>\n',
  ],
  [
    'two examples',
    '<example>\na\n</example>\n',
    '<example>\nb\n</example>\n',
    '<example>\na\n</example>\n\n<example>\nb\n</example>\n',
  ],
  [
    'one tag in two sections',
    '## Web\n<rule>\na\n</rule>\n',
    '## API\n<rule>\nb\n</rule>\n',
    '## Web\n<rule>\na\n</rule>\n\n## API\n<rule>\nb\n</rule>\n',
  ],
  ['a section at another depth', '## A\n### T\n- a\n', '### T\n- a\n- b\n', '## A\n### T\n- a\n- b\n'],
  ['two code blocks', block('sh', 'a'), block('sh', 'b'), `${block('sh', 'a')}\n${block('sh', 'b')}`],
  ['two lists of commands', block('sh', 'a', 'b'), block('sh', 'a', 'c'), block('sh', 'a', 'b', 'c')],
  [
    'a block that was extended',
    block('js', '{', '}'),
    block('js', '{', '}', '{', '}'),
    block('js', '{', '}', '{', '}'),
  ],
  [
    'code that only looks alike',
    block('json', '{', '"a": 1', '}'),
    block('json', '{', '"b": 2', '}'),
    `${block('json', '{', '"a": 1', '}')}\n${block('json', '{', '"b": 2', '}')}`,
  ],
  ['two names for the shell', block('bash', 'a', 'c'), block('sh', 'a', 'b', 'c'), block('bash', 'a', 'b', 'c')],
  ['a paragraph wrapped anew', 'one two\nthree\n', 'one\ntwo three\n\nfour\n', 'one two\nthree\n\nfour\n'],
  ['an item wrapped anew', '- one two three\n', '- one two\n  three\n- four\n', '- one two three\n- four\n'],
  ['a step more', '1. a\n2. c\n', '1. a\n2. b\n3. c\n', '1. a\n2. b\n2. c\n'],
  ['one step in two procedures', '## A\n1. x\n', '## B\n1. y\n2. x\n', '## A\n1. x\n\n## B\n1. y\n2. x\n'],
  [
    'a heading spelt in two ways',
    '## Code style\n- a\n\n## C\n- c\n',
    '## Code Style:\n- b\n\n## C++\n- d\n',
    '## Code style\n\n## Code Style:\n- a\n- b\n\n## C\n- c\n\n## C++\n- d\n',
  ],
  [
    'the blank line above a line that moved',
    '## A\n- x\n',
    '## B\n| k |\n|---|\n| v |\n\n- x\n- y\n',
    '## A\n- x\n\n## B\n| k |\n|---|\n| v |\n\n- y\n',
  ],
  ['a fence left open', `${FENCE}\ncode\n`, 'text\n', `${block('', 'code')}\ntext\n`],
  ['a line that the base has only in a comment', '<!--\nrule\n-->\n', 'rule\n', '<!--\nrule\n-->\n\nrule\n'],
  ['an import that the base has only in code', block('', '@a.md'), '@a.md\n', `${block('', '@a.md')}\n@a.md\n`],
  ['frontmatter in the other', 'a\n', '---\nk: v\n---\nb\n', '---\nk: v\n---\n\na\n\nb\n'],
  ['frontmatter in both', '---\nk: v\n---\na\n', '---\nl: w\n---\na\n', '---\nk: v\nl: w\n---\na\n'],
  ['CRLF and a BOM in the base', '\uFEFF- a\r\n', '- a\n- b\n', '\uFEFF- a\r\n- b\r\n'],
  ['CRLF and a BOM in the other', '- a\n', '\uFEFF- a\r\n- b\r\n', '- a\n- b\n'],
  ['an empty base', '', '# A\n\nb\n', '# A\n\nb\n'],
  ['nothing new', '# A\nb\nc', 'c\n', '# A\nb\nc'],
])('%s', (_name, base, other, merged) => {
  expect(mergeInstructions(base, other)).toBe(merged);
});

describe('two files drawn from the same passages', () => {
  const forms = [
    (id) => `## heading ${id}\n`,
    (id) => `### heading ${id}\n`,
    (id) => `- item ${id}\n`,
    (id) => `text ${id}\n`,
    (id) => `\n${block('sh', `command ${id}`)}`,
    (id) => `\nlead ${id}:\n`,
    () => '\n',
    () => '\n***\n',
  ];
  const pool = Array.from({ length: 40 }, (_, id) => forms[id % forms.length](`#${id}.`));
  const file = fc.shuffledSubarray(pool).map((passages) => passages.join(''));
  const linesOf = (text) => text.split('\n').filter(Boolean);
  const check = (property) => fc.assert(fc.property(file, file, property), { seed: 6, numRuns: 400 });

  test('lose no line, and repeat none that is not a heading or a lead-in', () =>
    check((base, other) => {
      const merged = linesOf(mergeInstructions(base, other));
      expect(merged).toEqual(expect.arrayContaining(linesOf(base + other)));
      const statements = merged.filter((line) => /^(- item|text|command)/.test(line));
      expect(statements).toEqual([...new Set(statements)]);
    }));

  test("keep the base's order, and every fence around its code", () =>
    check((base, other) => {
      const merged = mergeInstructions(base, other);
      const wanted = linesOf(base);
      for (const line of linesOf(merged)) if (line === wanted[0]) wanted.shift();
      expect(wanted).toEqual([]);
      expect(merged.replace(/```sh\ncommand .*\n```\n/g, '')).not.toMatch(/```|command/);
    }));

  test('a file merged with itself is unchanged', () =>
    check((base) => {
      expect(mergeInstructions(base, base.replaceAll('\n', '\r\n'))).toBe(base);
    }));
});
