import type { Place } from '../errors.ts';
import { ConfigError, type ConfigFormat, type KeyPath, type Table } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { toml } from '../formats/toml.ts';
import type { Code } from './codes.ts';
import { type Check, finding } from './diagnosis.ts';
import { type ReadOptions, readText } from './files.ts';
import { blanked, findSlips } from './json-slips.ts';

/** A JSON or TOML file that could be read. */
export interface Document {
  path: string;
  text: string;
  data: Table;
  /** The client cannot parse it: `data` is what it would hold without its comments and stray commas. */
  broken: boolean;
  /** It can be edited by key, once any stray commas are gone. */
  editable: boolean;
  at: (keys: KeyPath) => Place;
}

interface Expectation extends ReadOptions {
  code: Code;
  /** What the user is without when the file does not parse, given whatever could be made out of it. */
  loss: (data: Table) => string;
  /** Never mended, as a fix shows the file and backs it up. */
  secret?: boolean;
}

/** Finding a line scans the file, which would make a file of many thousand faults quadratic. */
const MAX_LINE_LOOKUPS = 200;

export function parsed(format: ConfigFormat, path: string, text: string): Document | ConfigError {
  let lookups = 0;
  const at = (keys: KeyPath): Place => ({
    path,
    line: lookups++ < MAX_LINE_LOOKUPS ? format.lineOf(text, keys) : undefined,
  });
  try {
    return { path, text, data: format.parse(text), broken: false, editable: true, at };
  } catch (error) {
    if (error instanceof ConfigError) return error;
    throw error;
  }
}

function syntaxMessage(error: ConfigError, loss: string): string {
  return `It is ${error.message.startsWith('not ') ? error.message : `unusable: ${error.message}`}. So ${loss}.`;
}

/** Reads on past comments and stray commas, so that one run shows every fault in the file. */
export function* readJson(path: string, { code, loss, maxBytes, secret }: Expectation): Check<Document | undefined> {
  const text = yield* readText(path, loss({}), { maxBytes });
  if (text === undefined) return undefined;
  const strict = parsed(json, path, text);
  if (!(strict instanceof ConfigError)) return strict;

  const { commas, comments } = findSlips(text);
  const lenient = parsed(json, path, blanked(text, [...commas, ...comments]));
  if (lenient instanceof ConfigError) {
    yield finding(code, { path, line: lenient.line }, syntaxMessage(lenient, loss({})), 'Correct the JSON.');
    return undefined;
  }
  const place = { path, line: strict.line };
  const message = syntaxMessage(strict, loss(lenient.data));
  const editable = comments.length === 0;
  if (editable) yield finding(code, place, message, 'Remove the comma.', secret ? undefined : { kind: 'stray-commas' });
  else yield finding(code, place, message, 'Remove every comment and stray comma. JSON has neither.');
  return { ...lenient, broken: true, editable };
}

export function* readToml(path: string, { code, loss, lossIfAbsent }: Expectation): Check<Document | undefined> {
  const text = yield* readText(path, loss({}), { lossIfAbsent });
  if (text === undefined) return undefined;
  const document = parsed(toml, path, text);
  if (!(document instanceof ConfigError)) return document;
  yield finding(code, { path, line: document.line }, syntaxMessage(document, loss({})), 'Correct the TOML.');
  return undefined;
}
