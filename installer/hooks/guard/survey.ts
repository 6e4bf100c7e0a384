// What the guard learns from git and the session's note. Each is read when first needed, and once.
import { lstatSync } from 'node:fs';
import { join, relative } from 'node:path';
import { attempt } from '../../errors.ts';
import { isInside, within } from '../../paths.ts';
import { GitFailure, type GitSettings, readGit } from '../git.ts';
import type { HookContext } from '../io.ts';
import { readNote, type SessionNote } from '../session-note.ts';
import { filtersOff, readStatus, type StatusEntry } from '../status.ts';

/** Asking about one path is faster in a large repository, but not for each of many. */
const NARROW_QUESTIONS = 2;

export interface Survey {
  /** The entries at, below and above a path of a work tree. Throws a `GitFailure`, as `names` does. */
  status: (top: string, path: string) => StatusEntry[];
  /** The names that a git command prints with `-z`. */
  names: (top: string, args: string[]) => string[];
  /** The session's note has the path's work tree, and does not list the path. */
  wasClean: (path: string, top: string | undefined) => boolean;
  /** It was made after the session began, and not in place of something that was uncommitted then. */
  isNew: (path: string) => boolean;
}

/** A move keeps the time of birth. Where the disk has none, the last change of content has to do. */
function madeAt(path: string): number {
  const stats = attempt(() => lstatSync(path));
  if (!stats) return 0;
  return stats.birthtimeMs > 0 ? stats.birthtimeMs : stats.mtimeMs;
}

export function startSurvey(context: HookContext): Survey {
  const { env } = context;
  const trees = new Map<string, { settings: GitSettings; answers: Map<string, StatusEntry[]> }>();
  let failure: GitFailure | undefined;
  let noted: { note: SessionNote | undefined; lists: (path: string) => boolean } | undefined;

  /** A git that hangs is waited for only once. */
  function unlessFailed<Result>(ask: () => Result): Result {
    if (failure) throw failure;
    try {
      return ask();
    } catch (error) {
      if (error instanceof GitFailure) failure = error;
      throw error;
    }
  }

  function status(top: string, path: string): StatusEntry[] {
    const tree = trees.get(top) ?? { settings: filtersOff(env, top), answers: new Map<string, StatusEntry[]>() };
    trees.set(top, tree);
    const name = relative(top, path);
    const only = tree.answers.has(name) || tree.answers.size < NARROW_QUESTIONS ? name : '';
    const entries = tree.answers.get('') ?? tree.answers.get(only) ?? readStatus(env, top, tree.settings, only);
    if (!tree.answers.has('')) tree.answers.set(only, entries);
    if (name === '') return entries;
    return entries.filter((entry) => isInside(name, entry.name) || isInside(entry.name, name));
  }

  function session(): NonNullable<typeof noted> {
    if (noted) return noted;
    const note = readNote(context);
    noted = { note, lists: within(note?.uncommitted.map((name) => join(note.top, name)) ?? []) };
    return noted;
  }

  return {
    status: (top, path) => unlessFailed(() => status(top, path)),
    names: (top, args) => unlessFailed(() => readGit(env, top, args).split('\0').filter(Boolean)),
    wasClean: (path, top) => top !== undefined && session().note?.top === top && !session().lists(path),
    isNew: (path) => madeAt(path) > (session().note?.time ?? Number.POSITIVE_INFINITY) && !session().lists(path),
  };
}
