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
  /** It held nothing uncommitted when the session began, and nothing of the user's has been moved there. */
  wasClean: (path: string, top: string | undefined) => boolean;
  /** The session made it, and neither in place of something of the user's nor out of it. */
  isNew: (path: string) => boolean;
}

const ALL_THE_USERS: SessionFiles = { wasClean: () => false, isNew: () => false };

/** A move keeps the time of birth. Where the disk has none, a file's last change has to do, and a folder counts as old. */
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
  const session = once(() => {
    const note = readNote(context);
    return note ? sessionFilesBy(note) : ALL_THE_USERS;
  });
  return {
    wasClean: (path, top) => session().wasClean(path, top),
    isNew: (path) => session().isNew(path),
  };
}
