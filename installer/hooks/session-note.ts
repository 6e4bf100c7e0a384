// What was uncommitted when a session began. The start hook writes it, and the guard tells the user's work by it.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { namesIn, realPath, statOf } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import { attempt } from '../errors.ts';
import { isTable } from '../formats/config.ts';
import { dotrigFolder, type HookContext, textAt } from './io.ts';
import { projectFolders } from './repository.ts';
import { filtersOff, readStatus } from './status.ts';

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;
const MAX_LISTED = 5000;

export interface SessionNote {
  /** When the session began, in milliseconds. */
  time: number;
  /** The work tree, or outside git the folder in which the session began. */
  top: string;
  /** Below `top`. */
  uncommitted: string[];
}

function notePath(context: HookContext): string | undefined {
  const id = textAt(context.payload, 'session_id') ?? '';
  return /^[\w.-]{1,128}$/.test(id) ? join(dotrigFolder(context, 'state'), 'sessions', `${id}.json`) : undefined;
}

/** A note that is missing or damaged is none, and then all work counts as the user's. */
export function readNote(context: HookContext): SessionNote | undefined {
  const path = notePath(context);
  const note: unknown = path && statOf(path)?.isFile() && attempt(() => JSON.parse(readFileSync(path, 'utf8')));
  if (!isTable(note)) return undefined;
  const { time, top, uncommitted } = note;
  if (typeof time !== 'number' || typeof top !== 'string' || !Array.isArray(uncommitted)) return undefined;
  return uncommitted.every((name) => typeof name === 'string') ? { time, top, uncommitted } : undefined;
}

/** Outside git nothing is committed, so the files are listed as far as that is quick. */
function filesBelow(top: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_LISTED) break;
    for (const entry of attempt(() => readdirSync(join(top, folder), { withFileTypes: true })) ?? []) {
      if (!entry.isDirectory()) files.push(join(folder, entry.name));
      else if (!/^(\.|node_modules$|Library$)/.test(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  return files;
}

/** What is in an ignored folder is told by its age alone. */
function uncommittedIn({ env }: HookContext, top: string): string[] {
  const status = readStatus(env, top, filtersOff(env, top));
  return status.flatMap(({ code, name }) => (code === '!!' && name.endsWith('/') ? [] : name.replace(/\/$/, '')));
}

/**
 * The start hook also runs after a compaction, which goes on with the same work and keeps its note, and on a resume,
 * before which the user may have edited anything. Where git or the disk fails there is no note.
 */
export function writeNote(context: HookContext): void {
  const path = notePath(context);
  if (!path || (textAt(context.payload, 'source') === 'compact' && readNote(context))) return;
  const folder = dirname(path);
  attempt(() => {
    rmSync(path, { force: true });
    const top = realPath(projectFolders(context)[0] ?? context.cwd);
    const uncommitted = workTreeOf(top) === top ? uncommittedIn(context, top) : filesBelow(top);
    const note: SessionNote = { time: Date.now(), top, uncommitted };
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify(note), { mode: 0o600 });
    for (const other of namesIn(folder).map((name) => join(folder, name))) {
      if ((statOf(other)?.mtimeMs ?? note.time) < note.time - KEEP_MS) rmSync(other);
    }
  });
}
