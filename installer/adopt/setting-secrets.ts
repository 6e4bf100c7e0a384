import { isTable, type Value } from '../formats/config.ts';
import { isNamedSecret } from '../formats/secrets/words.ts';
import { findSecrets, looksSecret, MASK, redact } from '../formats/secrets.ts';
import { describe, isServer, type Setting } from '../kit/setting.ts';

/** The tables of a server whose entries can stay behind one by one. */
const DETACHABLE = ['env', 'headers', 'http_headers'];

/** In a list of arguments, a flag names the value after it. */
function flagBefore(list: Value[], index: number): string | undefined {
  const before = list[index - 1];
  return typeof before === 'string' && /^-[\w-]+$/.test(before) ? before.replace(/^-+/, '') : undefined;
}

export function holdsSecret(name: string | undefined, value: Value): boolean {
  if (typeof value === 'string') return looksSecret(name, value) || findSecrets(value).length > 0;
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
    value[key] = Object.fromEntries(Object.entries(table).filter(([name]) => !secret.includes(name)));
  }
  return { setting: { ...setting, value }, names };
}

function withMasks(name: string | undefined, value: Value): Value {
  if (isTable(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withMasks(key, item)]));
  if (Array.isArray(value)) return value.map((item, index) => withMasks(flagBefore(value, index), item));
  if (!holdsSecret(name, value)) return value;
  // A command or a rule is worth reading around its secret, where that can be told from the rest.
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return isNamedSecret(name ?? '', text) || redact(text) === text ? MASK : redact(text);
}

/** One line that says what the setting does, without its secrets. */
export function masked(setting: Setting): string {
  return describe({ ...setting, value: maskedValue(setting) });
}

export function maskedValue({ kind, key, value }: Setting): Value {
  return withMasks(kind === 'key' ? key.at(-1) : undefined, value);
}
