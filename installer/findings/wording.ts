import type { KeyPath } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';

const LONGEST_QUOTE = 80;
const MOST_LISTED = 5;

/** The user's own text inside a message. Secrets go before it is cut, as half a secret is not recognised. */
export function quoted(text: string): string {
  const safe = redact(text.slice(0, 4096));
  return `\`${safe.length > LONGEST_QUOTE ? `${safe.slice(0, LONGEST_QUOTE)}…` : safe}\``;
}

export function keyName(path: KeyPath): string {
  const parts = path.map((key, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`));
  return quoted(parts.join(''));
}

/** "a, b and c" */
export function listed(items: readonly string[], joiner = 'and', most = MOST_LISTED): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}
