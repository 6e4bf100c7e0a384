import { entriesOf, isTable, type KeyPath, type Table, textsOf, type Value, valueAt } from '../formats/config.ts';
import { isNamedSecret } from '../formats/secrets/words.ts';
import { MASK, redact } from '../formats/secrets.ts';

/** Tables whose values are often credentials, under names and in forms that give nothing away. */
const CREDENTIAL_TABLES = /^(?:headers|http_headers|query_params)$/;

function maskedText(text: string, name: string): string {
  return isNamedSecret(name, text) ? MASK : redact(text);
}

/** The words of a command that only the words before them show to be secrets, as after `--token` or `-u`. */
export function secretWords(words: readonly string[]): string[] {
  const kept = redact(words.join(' '));
  return kept.includes(MASK) ? words.filter((word) => !kept.includes(word)) : [];
}

/** `names` are the keys above the value. */
function masked(value: Value, names: readonly string[]): Value {
  const name = names.at(-1) ?? '';
  if (isTable(value)) {
    return Object.fromEntries(entriesOf(value).map(([key, inner]) => [redact(key), masked(inner, [...names, key])]));
  }
  if (Array.isArray(value)) {
    const hidden = secretWords(textsOf(value));
    return value.map((item) => {
      const shown = masked(item, names);
      return typeof shown === 'string' && hidden.includes(shown) ? MASK : shown;
    });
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
