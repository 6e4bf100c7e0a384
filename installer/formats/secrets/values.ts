// Masks for parsed config, where a value's place tells more than its text.

import { entriesOf, isTable, itemsOf, type KeyPath, type Table, textsOf, type Value, valueAt } from '../config.ts';
import { MASK, redact, secretsIn } from '../secrets.ts';
import { isHex, isIdentifierName, isNamedSecret } from './words.ts';

/** Tables whose values are often credentials, under names and in forms that give nothing away. */
const CREDENTIAL_TABLES = /^(?:headers|http_headers|query_params)$/;

/** Where any word that looks like a password is taken for one. */
const OFTEN_SECRET = /^(?:env|environment|set|args)$|Helper$/;
/** These take the name of a variable, and are often given its value. */
const NAMES_A_VARIABLE = /^env_key$|_env_var$/;
const OPAQUE = /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,})\b/gi;

function isLikeAPassword(word: string): boolean {
  const isMixed = /[!#%^&*]/.test(word) || (/[a-z]/.test(word) && /[A-Z]/.test(word) && !word.includes('.'));
  return word.length >= 8 && /\d/.test(word) && /[a-z]/i.test(word) && isMixed && !/[/$]|^-/.test(word);
}

function maskedText(text: string, names: readonly string[]): string {
  const name = names.at(-1) ?? '';
  if (isNamedSecret(name, text) || (NAMES_A_VARIABLE.test(name) && !/^\$?\{?[A-Z_][A-Z\d_]*\}?$/.test(text)))
    return MASK;
  if (isIdentifierName(name)) return isHex(text) ? text : redact(text);
  const shown = redact(text).replace(OPAQUE, MASK);
  return names.some((one) => OFTEN_SECRET.test(one))
    ? shown.replace(/[^\s"'=]+/g, (word) => (isLikeAPassword(word) ? MASK : word))
    : shown;
}

/** The words of a command that only the words before them show to be secrets, as after `--token` or `-u`. */
export function secretWords(words: readonly string[]): string[] {
  const secrets = secretsIn(words.join(' '));
  let [end, next] = [-1, 0];
  return words.filter((word) => {
    const start = end + 1;
    end = start + word.length;
    while ((secrets[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    return (secrets[next]?.start ?? Number.POSITIVE_INFINITY) < end;
  });
}

/** The words of a list, or of a table that has a `command` and its `args`. */
export function commandIn(value: Value): string[] {
  return isTable(value) ? textsOf([value.command ?? null, ...itemsOf(value.args)]) : textsOf(value);
}

/** `names` are the keys above the value, and `command` is the words that a list is part of. */
export function maskedValue(value: Value, names: readonly string[], command = commandIn(value)): Value {
  if (isTable(value)) {
    return Object.fromEntries(
      entriesOf(value).map(([key, inner]) => [
        redact(key),
        maskedValue(inner, [...names, key], key === 'args' ? command : undefined),
      ]),
    );
  }
  if (Array.isArray(value)) {
    const hidden = secretWords(command);
    return value.map((item) => {
      const shown = maskedValue(item, names);
      return typeof shown === 'string' && hidden.includes(shown) ? MASK : shown;
    });
  }
  if (value === null || typeof value === 'boolean' || value instanceof Date) return value;
  if (CREDENTIAL_TABLES.test(names.at(-2) ?? '')) return MASK;
  const text = maskedText(String(value), names);
  return typeof value === 'number' && text === String(value) ? value : text;
}

/** The value at a key of a file, made safe to print. An item of a list is judged beside the others, and `args` beside its program. */
export function maskedAt(value: Value, key: KeyPath, data: Table): Value {
  const index = key.findIndex((step) => typeof step === 'number' || step === 'args');
  if (index === -1) return maskedValue(value, key.map(String));
  const list = key.slice(0, index);
  return valueAt(maskedValue(valueAt(data, list) ?? null, list.map(String)), key.slice(index)) ?? MASK;
}

/** Each text in a config file that holds a secret, with what to show in its place. */
export function masksIn(value: Value, shown: Value = maskedValue(value, [])): [text: string, shown: string][] {
  if (typeof value === 'string') return typeof shown === 'string' && shown !== value ? [[value, shown]] : [];
  if (!isTable(value) && !Array.isArray(value)) return [];
  const inner = Object.values(isTable(shown) || Array.isArray(shown) ? shown : {});
  return Object.values(value).flatMap((item, index) => masksIn(item, inner[index] ?? MASK));
}
