import { isTable, type Value, without } from '../formats/config.ts';
import { commandIn, maskedValue } from '../formats/secrets/values.ts';
import { isNamedSecret } from '../formats/secrets/words.ts';
import { findSecrets, looksSecret } from '../formats/secrets.ts';
import { describe, isServer, type Setting } from '../kit/setting.ts';

/** The tables of a server from which single secret entries can be left out. */
const DETACHABLE = ['env', 'headers', 'http_headers'];

/** In a list of arguments, a flag names the value after it. */
function flagBefore(list: Value[], index: number): string | undefined {
  const before = list[index - 1];
  return typeof before === 'string' && /^-[\w-]+$/.test(before) ? before.replace(/^-+/, '') : undefined;
}

export function holdsSecret(name: string | undefined, value: Value): boolean {
  if (typeof value === 'string') return looksSecret(name, value) || findSecrets(value).length > 0;
  if (findSecrets(commandIn(value).join(' ')).length > 0) return true;
  if (isTable(value)) return Object.entries(value).some(([key, item]) => holdsSecret(key, item));
  if (typeof value === 'number') return isNamedSecret(name ?? '', String(value));
  return Array.isArray(value) && value.some((item, index) => holdsSecret(flagBefore(value, index), item));
}

/** A server without those of its variables and headers that look like secrets, and their names. */
export function withoutSecrets(setting: Setting): { setting: Setting; names: string[] } {
  if (!isServer(setting) || !isTable(setting.value)) return { setting, names: [] };
  const value = { ...setting.value };
  const names: string[] = [];
  for (const key of DETACHABLE) {
    const table = value[key];
    if (!isTable(table)) continue;
    const secret = Object.entries(table).flatMap(([name, item]) => (holdsSecret(name, item) ? name : []));
    names.push(...secret);
    value[key] = without(table, secret);
  }
  return { setting: { ...setting, value }, names };
}

export function withMasks(setting: Setting): Setting {
  return { ...setting, value: maskedValue(setting.value, setting.key) };
}

/** One line that says what the setting does, without its secrets. */
export function masked(setting: Setting): string {
  return describe(withMasks(setting));
}
