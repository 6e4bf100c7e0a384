// Tells the session's own files from the user's, by the note of the start hook. Without a note, all are the user's.

import { lstatSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { statOf } from '../../disk/real.ts';
import { attempt } from '../../errors.ts';
import { once } from '../../once.ts';
import { isInside, within } from '../../paths.ts';
import type { HookContext } from '../io.ts';
import { fitsSample } from '../line-sample.ts';
import { readNote, type SessionNote } from '../session-note.ts';

export interface SessionFiles {
  /** The file had no uncommitted edits when the session began, and no file of the user's has been moved there. */
  wasClean: (path: string, top: string | undefined) => boolean;
  /** The session created it, and it is neither a replacement for a file of the user's nor a moved one. */
  isNew: (path: string) => boolean;
}

/** A move keeps the birth time. On a disk without birth times, a file's mtime is used and a folder counts as old. */
function madeAt(path: string): number {
  const stats = attempt(() => lstatSync(path));
  if (!stats) return 0;
  return stats.birthtimeMs || (stats.isDirectory() ? 0 : stats.mtimeMs);
}

function sessionFilesBy(note: SessionNote): SessionFiles {
  const pathOf = (name: string): string => resolve(note.top, name);
  const isListed = within(note.uncommitted.map(pathOf));
  const isUnlisted = within(note.unlisted.map(pathOf));
  const wouldBeListed = (path: string): boolean =>
    note.nearby.includes(dirname(path)) || (isInside(note.top, path) && !isUnlisted(path));
  const vanished = Object.entries(note.samples).flatMap(([name, sample]) => (statOf(pathOf(name)) ? [] : [sample]));
  const isUsers = (path: string): boolean => isListed(path) || fitsSample(path, vanished);
  const isYoung = (path: string): boolean => madeAt(path) > note.time;
  return {
    wasClean: (path, top) => top === note.top && wouldBeListed(path) && !isUsers(path),
    // `sed -i` and most editors put a new file in the old one's place, so a file's age alone proves nothing.
    isNew: (path) =>
      isYoung(path) && (wouldBeListed(path) || isYoung(dirname(path)) || !statOf(path)?.isFile()) && !isUsers(path),
  };
}

/** The note is read when first needed. */
export function readSessionFiles(context: HookContext): SessionFiles {
  const files = once(() => {
    const note = readNote(context);
    return note && sessionFilesBy(note);
  });
  return {
    wasClean: (path, top) => files()?.wasClean(path, top) ?? false,
    isNew: (path) => files()?.isNew(path) ?? false,
  };
}
