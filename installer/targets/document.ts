import { type ConfigFormat, isTable, type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { type Setting, ShapeError } from '../kit/setting.ts';

/** A config file's text under edit. */
export interface Document {
  text(): string;
  data(): Table;
  set(path: KeyPath, value: Value): void;
  remove(path: KeyPath): void;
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

/** `into` with the setting at `path` below it. */
function grown(into: Value | undefined, [name, ...rest]: readonly string[], setting: Setting): Value {
  if (name !== undefined) return { ...(isTable(into) && into), [name]: grown(valueAt(into, [name]), rest, setting) };
  return setting.kind === 'key' ? setting.value : [...(Array.isArray(into) ? into : []), setting.value];
}

export function openDocument(format: ConfigFormat, original: string): Document {
  let text = original;
  let data: Table | undefined = format.parse(text);
  const current = (): Table => (data ??= format.parse(text));
  const edited = (next: string): void => {
    text = next;
    data = undefined;
  };
  return {
    text: () => text,
    data: current,
    set: (path, value) => edited(format.set(text, path, value)),
    remove: (path) => edited(format.remove(text, path)),
    add(settings) {
      const before = current();
      const made = new Map<string, string[]>();
      // All that goes below one missing key is written in one edit, as each edit parses the whole file.
      const branches = new Map<string, { path: string[]; value: Value }>();
      for (const setting of settings) {
        const { kind, key } = setting;
        const depth = existingDepth(before, setting);
        if (depth === key.length) {
          edited(format.append(text, key, setting.value));
          continue;
        }
        const path = key.slice(0, depth + 1);
        const id = JSON.stringify(path);
        branches.set(id, { path, value: grown(branches.get(id)?.value, key.slice(depth + 1), setting) });
        for (let end = depth + 1; end <= key.length - (kind === 'key' ? 1 : 0); end++) {
          made.set(JSON.stringify(key.slice(0, end)), key.slice(0, end));
        }
      }
      for (const { path, value } of branches.values()) edited(format.set(text, path, value));
      return [...made.values()];
    },
  };
}
