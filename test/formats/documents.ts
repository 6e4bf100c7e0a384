// Generators of documents as people and programs really lay them out.
import fc from 'fast-check';
import { parse } from 'smol-toml';

const oneOf = fc.constantFrom;
const few = (item, maxLength = 3) => fc.array(item, { maxLength });

export const key = oneOf('a', 'b', 'c', 'new', 'x-y', 'with space', 'dot.ted', '__proto__', '', 'é"#');
const scalar = oneOf(1, -2.5, true, 'text', '', 'a "b" \\ # ] }', "it's\n\t\u007f", '😀');
export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    scalar,
    few(tie('value'), 2),
    few(fc.tuple(key, tie('value')), 2).map(Object.fromEntries),
  ),
}));

/** With or without a BOM, and with LF, CRLF or a mixture. */
function asSaved(documents) {
  const breaks = oneOf(['\n'], ['\r\n'], ['\n', '\r\n', '\r\n']);
  return fc.tuple(oneOf('', '\uFEFF'), documents, breaks).map(([bom, text, cycle]) => {
    let count = 0;
    return bom + text.replaceAll('\n', () => cycle[count++ % cycle.length]);
  });
}

function bracketed(open, close, item, gap, lastComma = fc.constant('')) {
  const padded = fc.tuple(gap, item, gap).map((parts) => parts.join(''));
  return fc
    .tuple(few(padded), lastComma, gap)
    .map(([items, comma, end]) => open + items.join(',') + (items.length > 0 ? comma : '') + end + close);
}

const jsonGap = oneOf('', '', ' ', '\n', '\n  ', '\n\t', ' \n\n    ');
const jsonKey = oneOf('"a"', '"b"', '"\\u0063"', '"__proto__"', '"x:]\'#"');
const jsonScalar = oneOf('1', '1.0', '12345678901234567890', 'null', '""', '"\\\\"', '"#\\"}"', '"\'"');
const { object } = fc.letrec((tie) => ({
  any: fc.oneof({ maxDepth: 2 }, jsonScalar, bracketed('[', ']', tie('any'), jsonGap), tie('object')),
  object: bracketed(
    '{',
    '}',
    fc.tuple(jsonKey, oneOf(':', ': ', ' : '), tie('any')).map((parts) => parts.join('')),
    jsonGap,
  ),
}));
export const jsonDocument = asSaved(fc.tuple(jsonGap, object, jsonGap).map((parts) => parts.join('')));

const tomlGap = oneOf('', '', '', ' ', ' ', '\n', '\n  ', ' # it\'s ], "odd"\n  ');
const tomlKey = fc
  .array(oneOf('a', 'b', 'c', '"a"', "'b'", '"dot.ted"', '"=]#"', '__proto__'), { minLength: 1, maxLength: 2 })
  .chain((keys) => oneOf(keys.join('.'), keys.join(' . ')));
const tomlScalar = oneOf(
  '1',
  '0x1F',
  '1.0',
  'inf',
  '9223372036854775807',
  'true',
  '1979-05-27 07:32:00Z',
  '07:32:00',
  '""',
  "'\\'",
  '"#\\""',
  '"""\n[a]\n# text\n\\""""',
  "'''\n\nb = 1''''",
);
const { entry } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 2 },
    tomlScalar,
    bracketed('[', ']', tie('any'), tomlGap, oneOf('', ',')),
    bracketed('{', '}', tie('entry'), tomlGap, oneOf('', ',')),
  ),
  entry: fc.tuple(tomlKey, oneOf(' = ', '='), tie('any')).map((parts) => parts.join('')),
}));
const header = tomlKey.chain((keys) => oneOf(`[${keys}]`, `[ ${keys} ]`, `[[${keys}]]`));
const tomlLine = fc
  .tuple(
    oneOf('', '', '\t'),
    fc.oneof(entry, header, oneOf('', '# [note]', '#:schema x')),
    oneOf('', '', ' ', ' # why'),
  )
  .map((parts) => parts.join(''));

function parses(text) {
  try {
    parse(text, { integersAsBigInt: true });
    return text.trim() !== '';
  } catch {
    return false;
  }
}

export const tomlDocument = asSaved(
  fc
    .tuple(few(tomlLine, 8), oneOf('', '\n'))
    .map(([lines, end]) => lines.join('\n') + end)
    .filter(parses),
);
