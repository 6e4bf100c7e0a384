import { parse, TomlError } from 'smol-toml';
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

export function parseToml(text: string): Table {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' }) as Table;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which can hold secrets.
    const reason = error.message.slice(0, error.message.indexOf('\n')).replace('Invalid TOML document: ', '');
    const problem = PLAINER.find(([pattern]) => pattern.test(reason))?.[1] ?? reason;
    throw new ConfigError(`not valid TOML: ${problem}`, error.line);
  }
}
