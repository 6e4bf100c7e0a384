import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { readStat, type Stat } from '../disk/stat.ts';
import { explained, Refusal } from '../errors.ts';
import { MAX_CONFIG_BYTES } from '../formats/config.ts';
import { mebibytes } from '../formats/printable.ts';

export interface FileEntry {
  kind: 'file';
  content: Buffer;
  mode: number;
}

/** What stands at one path, with a file's content. */
export type Entry = FileEntry | Exclude<Stat, { kind: 'file' }>;

export const ABSENT: Entry = { kind: 'absent' };

export function readEntry(path: string, stat: Stat = readStat(path), limit = MAX_CONFIG_BYTES): Entry {
  if (stat.kind !== 'file') return stat;
  try {
    if (stat.size !== undefined && stat.size > limit) {
      throw new Refusal(
        `this file is over the limit of ${mebibytes(limit)}`,
        'Make it smaller or move it away, then run again.',
        { path },
      );
    }
    return { kind: 'file', mode: stat.mode, content: readFileSync(path) };
  } catch (error) {
    throw explained(error, path);
  }
}

/** The bytes of the entry that `path` leads to. Undefined when nothing is there; refuses anything but a UTF-8 file. */
export function textContent(path: string, entry: Entry): Buffer | undefined {
  if (entry.kind === 'absent') return undefined;
  if (entry.kind === 'file' && isUtf8(entry.content)) return entry.content;
  if (entry.kind === 'file') throw new Refusal('this is not UTF-8 text', 'Save it as UTF-8, then run again.', { path });
  const problem = entry.kind === 'link' ? 'its links form a loop' : 'this is not a regular file';
  throw new Refusal(problem, 'Move it away, then run again.', { path });
}

/** A folder's mode is left out of the comparison: nothing is lost when it differs. */
export function sameEntry(a: Entry, b: Entry): boolean {
  if (a.kind === 'file' && b.kind === 'file') return a.mode === b.mode && a.content.equals(b.content);
  if (a.kind === 'link' && b.kind === 'link') return a.target === b.target;
  return a.kind === b.kind;
}

export function isExecutable(entry: Stat): boolean {
  return entry.kind === 'file' && (entry.mode & 0o100) !== 0;
}

/** An entry as a record holds it. */
export type StoredEntry = Exclude<Entry, FileEntry> | { kind: 'file'; base64: string; mode: number };

export function storeEntry(entry: Entry): StoredEntry {
  return entry.kind === 'file' ? { kind: 'file', base64: entry.content.toString('base64'), mode: entry.mode } : entry;
}

export function loadEntry(stored: StoredEntry): Entry {
  if (stored.kind !== 'file') return stored;
  return { kind: 'file', content: Buffer.from(stored.base64, 'base64'), mode: stored.mode };
}
