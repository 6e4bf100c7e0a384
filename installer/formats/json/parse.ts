import { ConfigError, isTable, type Table } from '../config.ts';
import { lineNumber } from '../edit/text.ts';

const PROBLEMS: Record<string, string> = {
  InvalidSymbol: 'a key or a text value needs double quotes',
  InvalidNumberFormat: 'a number is malformed',
  UnexpectedEndOfNumber: 'a number is malformed',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing after a key',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end',
  InvalidCommentToken: 'comments are not allowed',
  UnexpectedEndOfComment: 'comments are not allowed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidUnicode: 'a \\u escape is malformed',
  InvalidEscapeCharacter: 'a backslash must be written twice',
  InvalidCharacter: 'a string holds a tab or another control character',
};

function invalid(problem: string, line: number): ConfigError {
  return new ConfigError(`not valid JSON: ${problem}`, line);
}

function faultAt(text: string, offset: number, code: string): ConfigError {
  const before = text.slice(0, offset).trimEnd();
  const character = text.charAt(offset);
  if (before.endsWith(',') && (character === '}' || character === ']')) {
    return invalid(`a comma is not allowed before ${character}`, lineNumber(text, before.length));
  }
  if (character === '') return invalid('the file ends too early', lineNumber(text, before.length));
  if (/[\s\p{C}]/u.test(character)) return invalid('there is an invisible character', lineNumber(text, offset));
  return invalid(PROBLEMS[code] ?? 'unexpected text', lineNumber(text, offset));
}

/** The message of `JSON.parse` quotes the file, which can hold secrets, and often names no position. */
function firstFault(text: string): ConfigError {
  const { printParseErrorCode, visit } = require('jsonc-parser') as typeof import('jsonc-parser');
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
    throw faultAt(text, offset, printParseErrorCode(code));
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    if (error instanceof ConfigError) return error;
    if (error instanceof RangeError) return invalid('values are nested too deep', 1);
    throw error;
  }
  return invalid('unexpected text', 1);
}

export function parseJson(text: string): Table {
  if (text.trim() === '') return {};
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw firstFault(text);
  }
  if (isTable(data)) return data;
  throw new ConfigError('the file must hold one JSON object, in { }', lineNumber(text, text.search(/\S/)));
}
