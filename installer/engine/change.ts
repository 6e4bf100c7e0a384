import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import { readStat } from '../disk/stat.ts';
import { attempt, explained } from '../errors.ts';
import { inConfigFile, type KeyPath, sameValue, valueAt } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { ABSENT, type Entry, readEntry, sameEntry } from './entry.ts';
import { isTooLarge, readKeyFile } from './key-file.ts';
import type { Change, EntryChange, KeyChange } from './plan.ts';
import { writeEntry } from './write.ts';

/** Which side of a change the disk is on. `other` means that someone else has written there. */
export type Side = 'before' | 'after' | 'other';

/** Nothing is read through a link in the parents: what lies there belongs to another path. */
function actualEntry(path: string): Entry {
  // Most changes add something, and this is far cheaper than a `realpath` that fails.
  if (attempt(() => readStat(path).kind) === 'absent') return ABSENT;
  return attempt(() => realpathSync.native(dirname(path))) === dirname(path) ? readEntry(path) : ABSENT;
}

function sideOfEntry({ path, before, after }: EntryChange): Side {
  const actual = actualEntry(path);
  if (sameEntry(actual, before)) return 'before';
  return sameEntry(actual, after) ? 'after' : 'other';
}

function sideOfKey({ path, key, before, after }: KeyChange): Side {
  if (isTooLarge(path)) return 'other';
  const actual = inConfigFile(path, () => valueAt(json.parse(readKeyFile(path, String(key[0]))?.text ?? ''), key));
  if (sameValue(actual, before)) return 'before';
  return sameValue(actual, after) ? 'after' : 'other';
}

export async function sideOf(context: Context, change: Change): Promise<Side> {
  if (change.kind === 'entry') return sideOfEntry(change);
  if (change.kind === 'key') return sideOfKey(change);
  const head = (await import('./checkout.ts')).headOf(context, change.path);
  if (head === change.before) return 'before';
  return head === change.after ? 'after' : 'other';
}

function isEmptyAt(text: string, key: KeyPath): boolean {
  return sameValue(valueAt(json.parse(text), key), {});
}

/** Also removes what was made to hold the key, once that is empty. Undefined stands for no file. */
function withoutKey(original: string, { key, existingDepth }: KeyChange): string | undefined {
  let text = json.remove(original, key);
  for (let depth = key.length - 1; depth > existingDepth && isEmptyAt(text, key.slice(0, depth)); depth--) {
    if (depth === 0) return undefined;
    text = json.remove(text, key.slice(0, depth));
  }
  return text;
}

/** The file is read at the last moment, as the client rewrites it all the time. */
function writeKey(change: KeyChange): void {
  const { path, key, after } = change;
  const [actual, excerpt] = [readStat(path), readKeyFile(path, String(key[0]))];
  const content = inConfigFile(path, () => {
    const original = excerpt?.text ?? '';
    const text = after === undefined ? withoutKey(original, change) : json.set(original, key, after);
    return text === undefined ? undefined : (excerpt?.whole(text) ?? Buffer.from(text));
  });
  const mode = actual.kind === 'file' ? actual.mode : 0o600;
  writeEntry(path, actual, content ? { kind: 'file', content, mode } : ABSENT);
}

export async function perform(context: Context, change: Change): Promise<void> {
  try {
    if (change.kind === 'entry') writeEntry(change.path, change.before, change.after);
    else if (change.kind === 'key') writeKey(change);
    else (await import('./checkout.ts')).moveCheckout(context, change);
  } catch (error) {
    throw explained(error, change.path);
  }
}
