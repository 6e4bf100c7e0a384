import { bomOf, withoutBom } from '../bom.ts';
import { ConfigError, type ConfigFormat, type KeyPath, sameValue, type Table, type Value, valueAt } from '../config.ts';
import { existingDepth, isEmpty, nested, pathDeeperThan, shownKeyPath, withValue } from './data.ts';
import { LONG, whileFolded } from './fold.ts';
import type { Span } from './splice.ts';
import { lineNumber } from './text.ts';

/** What differs between formats. The text has no BOM, and all but `parse` are given only text that parses. */
interface Syntax {
  parse(text: string): Table;
  /** The last key of the path is new, and all above it exists. */
  add(text: string, path: KeyPath, value: Value): string;
  replace(text: string, path: KeyPath, value: Value, old: Value): string;
  remove(text: string, path: KeyPath): string;
  /** The path exists. */
  offsetOf(text: string, path: KeyPath): number | undefined;
  /** Long stretches that have no bearing on an edit at the path. */
  foldable(text: string, path: KeyPath): Span[];
  /** Stands in for one of them. */
  stub: (name: string) => string;
}

/** Far past any real file, and shallow enough for code that recurses. */
const MAX_DEPTH = 500;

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
  let knownToParse: string | undefined;

  function lineAt(text: string, path: KeyPath): number | undefined {
    const offset = syntax.offsetOf(text, path);
    return offset === undefined ? undefined : lineNumber(text, offset);
  }

  function parse(text: string): Table {
    const data = syntax.parse(text);
    const deep = pathDeeperThan(data, MAX_DEPTH);
    if (deep) throw new ConfigError(`values are nested more than ${MAX_DEPTH} deep`, lineAt(text, deep.slice(0, 1)));
    knownToParse = text;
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
    if (value === undefined) return syntax.remove(text, path);
    if (old !== undefined) return syntax.replace(text, path, value, old);
    const depth = existingDepth(data, path) + 1;
    return syntax.add(text, path.slice(0, depth), nested(path.slice(depth), value));
  }

  /** Sets a value, or removes it if it is undefined. */
  function put(text: string, path: KeyPath, value: Value | undefined): string {
    if (sameValue(valueAt(dataOf(text), path), value)) return text;
    const wanted = withValue(dataOf(text), path, value);
    const result = rewrite(text, path, value);
    const actual = dataOf(result);
    const expected = value === undefined ? withoutVanishedTables(wanted, actual, path) : wanted;
    if (!sameValue(expected, actual)) throw new ConfigError('the result would not hold the intended values');
    return result;
  }

  function append(text: string, path: KeyPath, item: Value): string {
    const items = valueAt(dataOf(text), path);
    if (items === undefined) return put(text, path, [item]);
    if (!Array.isArray(items)) throw new ConfigError('it is not a list');
    return put(text, [...path, items.length], item);
  }

  function edit(file: string, path: KeyPath, change: (text: string) => string): string {
    const text = withoutBom(file);
    if (text !== knownToParse) dataOf(text);
    try {
      const result = whileFolded(text, text.length > LONG ? syntax.foldable(text, path) : [], syntax.stub, change);
      knownToParse = result;
      return bomOf(file) + result;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      throw new ConfigError(`cannot change ${shownKeyPath(path)}: ${error.message}`, lineOf(text, path));
    }
  }

  return {
    parse: (file) => parse(withoutBom(file)),
    set: (file, path, value) => edit(file, path, (text) => put(text, path, value)),
    append: (file, path, item) => edit(file, path, (text) => append(text, path, item)),
    remove: (file, path) => edit(file, path, (text) => put(text, path, undefined)),
    lineOf: (file, path) => lineOf(withoutBom(file), path),
  };
}
