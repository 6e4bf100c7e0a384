import { parseConfig } from '../clients/layer.ts';
import { type ConfigFormat, isTable, type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { appendAll, removeAll } from '../formats/json/lists.ts';
import { groupBy } from '../group-by.ts';
import { type Setting, ShapeError } from '../kit/setting.ts';

/** A config file's text under edit. */
export interface Document {
  text(): string;
  data(): Table;
  set(path: KeyPath, value: Value): void;
  /** The paths are all taken from the data as it is now. */
  remove(paths: readonly KeyPath[]): void;
  /** Adds settings that are not there yet. Returns the tables and lists that had to be made for them. */
  add(settings: readonly Setting[]): string[][];
}

/** How much of the setting's key exists. Refuses a file whose shape leaves no place for the setting. */
function existingDepth(data: Table, { kind, key }: Setting): number {
  for (let depth = 0; depth < key.length; depth++) {
    const path = key.slice(0, depth + 1);
    const value = valueAt(data, path);
    const isList = kind !== 'key' && path.length === key.length;
    if (value === undefined) return depth;
    if (isList ? !Array.isArray(value) : !isTable(value)) throw new ShapeError(path, isList ? 'a list' : 'an object');
  }
  return key.length;
}

/** The value that holds the settings, for the place `depth` keys down their common path. */
function branchOf(settings: readonly [Setting, ...Setting[]], depth: number): Value {
  const [{ kind, key, value }] = settings;
  if (depth === key.length) return kind === 'key' ? value : settings.map((setting) => setting.value);
  const byName = groupBy(settings, (setting) => setting.key[depth]);
  return Object.fromEntries([...byName].map(([name, group]) => [name, branchOf(group, depth + 1)]));
}

/** The tables and the list above the setting, from `depth` keys down. */
function containersOf({ kind, key }: Setting, depth: number): string[][] {
  const innermost = kind === 'key' ? key.slice(0, -1) : key;
  return innermost.map((_, index) => innermost.slice(0, index + 1)).slice(depth);
}

/** Each edit parses the whole file, so all that goes into one list, or below one missing key, is a single edit. */
function withSettings(format: ConfigFormat, original: string, data: Table, settings: readonly Setting[]): string {
  let text = original;
  const placeOf = (setting: Setting): string[] => setting.key.slice(0, existingDepth(data, setting) + 1);
  for (const group of groupBy(settings, (setting) => JSON.stringify(placeOf(setting))).values()) {
    const path = placeOf(group[0]);
    const values = group.map(({ value }) => value);
    // Rules and hooks, the only settings that join a list, are written to JSON files alone.
    if (valueAt(data, path) === undefined) text = format.set(text, path, branchOf(group, path.length));
    else text = appendAll(text, path, values);
  }
  return text;
}

/** The longest paths go first, as a removal moves the items after it. */
function withoutPaths(format: ConfigFormat, original: string, paths: readonly KeyPath[]): string {
  let text = original;
  const longestFirst = paths.toSorted((a, b) => b.length - a.length);
  for (const siblings of groupBy(longestFirst, (path) => JSON.stringify(path.slice(0, -1))).values()) {
    const indexes = siblings.map((path) => path.at(-1)).filter((last) => typeof last === 'number');
    if (indexes.length > 0) text = removeAll(text, siblings[0].slice(0, -1), new Set(indexes));
    else for (const path of siblings) text = format.remove(text, path);
  }
  return text;
}

export function openDocument(format: ConfigFormat, original: string): Document {
  let text = original;
  let data: Table | undefined = parseConfig(format, original);
  const current = (): Table => (data ??= format.parse(text));
  const edited = (next: string): void => {
    if (next !== text) data = undefined;
    text = next;
  };
  return {
    text: () => text,
    data: current,
    set: (path, value) => edited(format.set(text, path, value)),
    remove: (paths) => edited(withoutPaths(format, text, paths)),
    add(settings) {
      const before = current();
      edited(withSettings(format, text, before, settings));
      return settings.flatMap((setting) => containersOf(setting, existingDepth(before, setting)));
    },
  };
}
