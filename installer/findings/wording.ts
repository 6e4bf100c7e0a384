// Names in messages: how they are shown, and which one was probably meant.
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

function bare(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}

/** Whether at most `edits` insertions, deletions, substitutions or swaps turn one text into the other. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (edits === 0 || Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (inA: number, inB: number): boolean => isWithin(a.slice(same + inA), b.slice(same + inB), edits - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

/** The known name that differs in case, hyphens or underscores alone. */
export function respelling(name: string, known: readonly string[]): string | undefined {
  return known.find((candidate) => bare(candidate) === bare(name));
}

/** The known name that was probably meant. Short names get less slack, as any two of them are close. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  const typed = bare(name);
  const slack = typed.length >= 9 ? 2 : Number(typed.length >= 4);
  for (let edits = 0; edits <= slack; edits++) {
    const match = known.find((candidate) => isWithin(typed, bare(candidate), edits));
    if (match !== undefined) return match;
  }
  return undefined;
}

/** JSON has no comments, so people write them as keys. */
export function isCommentKey(key: string): boolean {
  return /^(?:[_$#]|\/\/|comment)/i.test(key);
}
