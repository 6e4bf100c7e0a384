import { parse, TomlError } from 'smol-toml';
import { BOM } from '../bom.ts';
import { ConfigError, type Table } from '../config.ts';

const PLAINER: [RegExp, string][] = [
  [/redefine/, 'a key or a table is defined twice'],
  [/followed by an end-of-line/, 'there is more text after a value'],
  [
    /control characters .* strings|unfinished string/,
    'a closing quote is missing, or a string holds a control character',
  ],
  [/unrecognised escape/, 'a backslash in double quotes must be written twice'],
  [/expected comma/, 'a comma or a closing bracket is missing'],
  [/excessively nested/, 'values are nested too deep'],
  [/^invalid value/, 'a value is malformed; text needs quotes'],
  [/^incomplete key-value|illegal character in key/, 'a line must be `key = value`, a [table] or a # comment'],
];

/** As pasted from a web page: no-break and zero-width spaces, and a second BOM. */
const INVISIBLE = /[\u00a0\u2000-\u200f\u202f\u2060\u3000\ufeff]/;

function problemOf(error: TomlError, text: string): string {
  const line = text.split('\n', error.line).at(-1) ?? '';
  if (INVISIBLE.test(line.slice(Math.max(0, error.column - 2), error.column + 1)))
    return 'there is an invisible character';
  // The rest of the message quotes the file, which can hold secrets.
  const reason = error.message.slice(0, error.message.indexOf('\n')).replace('Invalid TOML document: ', '');
  return PLAINER.find(([pattern]) => pattern.test(reason))?.[1] ?? reason;
}

export function parseToml(text: string): Table {
  // The file's own BOM is gone by now. The parser would skip another, and an edit would take it for a key.
  if (text.startsWith(BOM)) throw new ConfigError('not valid TOML: there is an invisible character', 1);
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' }) as Table;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new ConfigError(`not valid TOML: ${problemOf(error, text)}`, error.line);
  }
}

/** For text that is known to parse. Every integer is a bigint here, which tells `1` from `1.0`. */
export function parseExactly(text: string): Table {
  return parse(text, { integersAsBigInt: true }) as Table;
}
