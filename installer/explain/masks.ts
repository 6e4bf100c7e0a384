import { entriesOf, isTable, type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { isNamedSecret } from '../formats/secrets/words.ts';
import { MASK, redact } from '../formats/secrets.ts';

/** Tables whose values are often credentials, under names and in forms that give nothing away. */
const CREDENTIAL_TABLES = /^(?:headers|http_headers|query_params)$/;

function maskedText(text: string, name: string): string {
  return isNamedSecret(name, text) ? MASK : redact(text);
}

/** `names` are the keys above the value. */
function masked(value: Value, names: readonly string[]): Value {
  const name = names.at(-1) ?? '';
  if (isTable(value)) {
    return Object.fromEntries(entriesOf(value).map(([key, inner]) => [redact(key), masked(inner, [...names, key])]));
  }
  if (Array.isArray(value)) {
    // In a list of arguments, a flag names the value after it.
    const flagBefore = (index: number): string[] =>
      value
        .slice(Math.max(index - 1, 0), index)
        .flatMap((item) => (typeof item === 'string' && /^-/.test(item) ? item : []));
    return value.map((item, index) => masked(item, [...names, ...flagBefore(index)]));
  }
  if (value === null || typeof value === 'boolean' || value instanceof Date) return value;
  if (CREDENTIAL_TABLES.test(names.at(-2) ?? '')) return MASK;
  const text = maskedText(String(value), name);
  return typeof value === 'number' && text === String(value) ? value : text;
}

/** The value at a key of a file, made safe to print. An item of a list is judged beside the items around it. */
export function maskedAt(value: Value, key: KeyPath, data: Table): Value {
  const index = key.findIndex((step) => typeof step === 'number');
  if (index === -1) return masked(value, key.map(String));
  const list = key.slice(0, index);
  return valueAt(masked(valueAt(data, list) ?? null, list.map(String)), key.slice(index)) ?? MASK;
}
