import { ConfigError, type ConfigFormat, type KeyPath, sameValue, type Table, type Value, valueAt } from '../config.ts';
import { existingDepth, isEmpty, nested, pathDeeperThan, shownKeyPath, withValue } from './data.ts';
import { lineNumber } from './text.ts';

/** What differs between formats. The text has no BOM, and all but `parse` are given only text that parses. */
export interface Syntax {
  parse(text: string): Table;
  /** The last key of the path is new, and all above it exists. */
  add(text: string, path: KeyPath, value: Value): string;
  replace(text: string, path: KeyPath, value: Value, old: Value): string;
  remove(text: string, path: KeyPath): string;
  /** The path exists. */
  offsetOf(text: string, path: KeyPath): number | undefined;
}

const BOM = '\uFEFF';
/** Far past any real file, and shallow enough for code that recurses. */
const MAX_DEPTH = 500;

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** A TOML table without a header of its own exists only through its keys, and goes with the last of them. */
function withoutVanishedTables(expected: Value | undefined, actual: Table, removed: KeyPath): Value | undefined {
  let result = expected;
  for (let depth = removed.length - 1; depth > 0; depth--) {
    const above = removed.slice(0, depth);
    if (!isEmpty(valueAt(result, above)) || valueAt(actual, above) !== undefined) break;
    result = withValue(result, above, undefined);
  }
  return result;
}

/** Makes a format whose every edit is parsed again, and compared with the data that it should hold. */
export function verifiedFormat(syntax: Syntax): ConfigFormat {
  // Edits come in runs, each on the result of the one before. This data never reaches a caller, who might change it.
  let latest: { text: string; data: Table } | undefined;

  function lineAt(text: string, path: KeyPath): number | undefined {
    const body = withoutBom(text);
    const offset = syntax.offsetOf(body, path);
    return offset === undefined ? undefined : lineNumber(body, offset);
  }

  function parse(text: string): Table {
    const data = syntax.parse(withoutBom(text));
    const deep = pathDeeperThan(data, MAX_DEPTH);
    if (deep) throw new ConfigError(`values are nested more than ${MAX_DEPTH} deep`, lineAt(text, deep.slice(0, 1)));
    return data;
  }

  function dataOf(text: string): Table {
    if (latest?.text !== text) latest = { text, data: parse(text) };
    return latest.data;
  }

  function lineOf(text: string, path: KeyPath): number | undefined {
    return lineAt(text, path.slice(0, existingDepth(dataOf(text), path)));
  }

  function rewrite(text: string, path: KeyPath, value: Value | undefined): string {
    const data = dataOf(text);
    const old = valueAt(data, path);
    if (value === undefined) return syntax.remove(withoutBom(text), path);
    if (old !== undefined) return syntax.replace(withoutBom(text), path, value, old);
    const depth = existingDepth(data, path) + 1;
    return syntax.add(withoutBom(text), path.slice(0, depth), nested(path.slice(depth), value));
  }

  function checkedRewrite(text: string, path: KeyPath, value: Value | undefined): string {
    const wanted = withValue(dataOf(text), path, value);
    const result = (text.startsWith(BOM) ? BOM : '') + rewrite(text, path, value);
    const actual = dataOf(result);
    const expected = value === undefined ? withoutVanishedTables(wanted, actual, path) : wanted;
    if (!sameValue(expected, actual)) throw new ConfigError('the result would not hold the intended values');
    return result;
  }

  function edit(text: string, path: KeyPath, value: Value | undefined): string {
    if (sameValue(valueAt(dataOf(text), path), value)) return text;
    try {
      return checkedRewrite(text, path, value);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      throw new ConfigError(`cannot change ${shownKeyPath(path)}: ${error.message}`, lineOf(text, path));
    }
  }

  function append(text: string, path: KeyPath, item: Value): string {
    const items = valueAt(dataOf(text), path);
    if (items === undefined) return edit(text, path, [item]);
    if (Array.isArray(items)) return edit(text, [...path, items.length], item);
    throw new ConfigError(`${shownKeyPath(path)} must be a list`, lineOf(text, path));
  }

  return { parse, set: edit, append, remove: (text, path) => edit(text, path, undefined), lineOf };
}
