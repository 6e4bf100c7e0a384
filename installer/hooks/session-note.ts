// The session note lists what was uncommitted when a session began. The start hook writes it. The guard reads it to
// tell the user's work from the files that the session made.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entriesIn, namesIn, realPath, statOf } from '../disk/real.ts';
import { submodulesOf, workTreeOf } from '../disk/repository.ts';
import { attempt } from '../errors.ts';
import { isTable, isTextList } from '../formats/config.ts';
import { dotrigFolder } from '../xdg.ts';
import type { GitCache } from './git-cache.ts';
import { isRebuildableOrTemporary } from './guard/rebuildable.ts';
import { type HookContext, textAt } from './io.ts';
import { sampleOf } from './line-sample.ts';
import { projectFolders } from './repository.ts';

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;
const MAX_LISTED = 5000;
const MAX_SAMPLED = 200;
/** Dot-folders and `Library` belong to tools, so their files are listed only if git names the folder. */
const NOT_LISTED = /^(\.|Library$)/;

export interface SessionNote {
  /** When the session began, in milliseconds. */
  time: number;
  /** The work tree, or outside git the folder in which the session began. */
  top: string;
  /** Relative to `top`, or absolute. */
  uncommitted: string[];
  /** The folders below `top` whose files were not listed. */
  unlisted: string[];
  /** Home and the parent of `top`. The files directly in them are in `uncommitted` too. */
  nearby: string[];
  /** Line checksums by file name, to recognise an uncommitted file after it is moved. */
  samples: Record<string, number[]>;
}

type Listing = Omit<SessionNote, 'time' | 'top'>;

export function notesFolder(context: HookContext): string {
  return join(dotrigFolder(context, 'state'), 'sessions');
}

function notePath(context: HookContext): string | undefined {
  const id = textAt(context.payload, 'session_id') ?? '';
  return /^[\w.-]{1,128}$/.test(id) ? join(notesFolder(context), `${id}.json`) : undefined;
}

function isSamples(value: unknown): value is SessionNote['samples'] {
  return isTable(value) && Object.values(value).every((sums) => Array.isArray(sums) && sums.every(Number.isInteger));
}

/** Undefined if the note is missing or damaged. All work then counts as the user's. */
export function readNote(context: HookContext): SessionNote | undefined {
  const path = notePath(context);
  const note: unknown = path && statOf(path)?.isFile() && attempt(() => JSON.parse(readFileSync(path, 'utf8')));
  if (!isTable(note)) return undefined;
  const { time, top, uncommitted, unlisted, nearby, samples } = note;
  if (typeof time !== 'number' || typeof top !== 'string' || !isSamples(samples)) return undefined;
  if (!isTextList(uncommitted) || !isTextList(unlisted) || !isTextList(nearby)) return undefined;
  return { time, top, uncommitted, unlisted, nearby, samples };
}

/** Lists folders that git does not look into, up to `MAX_LISTED` entries in all. */
function listFolders(top: string, starts: string[]): Listing {
  const listing: Listing = { uncommitted: [], unlisted: [], nearby: [], samples: {} };
  const folders = [...starts];
  let seen = 0;
  for (const [index, folder] of folders.entries()) {
    const isSkipped =
      isRebuildableOrTemporary(`${folder}/`) || (index >= starts.length && NOT_LISTED.test(basename(folder)));
    const entries = isSkipped || seen > MAX_LISTED ? undefined : entriesIn(join(top, folder));
    seen += entries?.length ?? 0;
    if (!entries || seen > MAX_LISTED) listing.unlisted.push(folder);
    else
      for (const entry of entries) (entry.isDirectory() ? folders : listing.uncommitted).push(join(folder, entry.name));
  }
  return listing;
}

function listWorkTree(git: GitCache, top: string): Listing {
  const status = git.status(top, top);
  const files = status.filter(({ name }) => !name.endsWith('/'));
  const folders = status.flatMap(({ name }) => (name.endsWith('/') ? name.slice(0, -1) : []));
  const { uncommitted, unlisted } = listFolders(top, [...folders, ...submodulesOf(top)]);
  // An ignored file may hold secrets, so the note keeps no checksums of its lines.
  const sampled = files.filter(({ code }) => code !== '!!').slice(0, MAX_SAMPLED);
  const samples = Object.fromEntries(sampled.map(({ name }) => [name, sampleOf(join(top, name))]));
  return { uncommitted: [...files.map(({ name }) => name), ...uncommitted], unlisted, nearby: [], samples };
}

/** Shell profiles lie in home, and scratch files land there and beside the project. */
function withNearbyFiles(listing: Listing, folders: string[]): Listing {
  for (const folder of new Set(folders)) {
    const entries = entriesIn(folder);
    if (!entries || entries.length > MAX_LISTED) continue;
    listing.nearby.push(folder);
    for (const entry of entries) if (!entry.isDirectory()) listing.uncommitted.push(join(folder, entry.name));
  }
  return listing;
}

/**
 * After a compaction the same work goes on, so the note stays. After a resume the note is written again, because the
 * user may have edited anything in between. If git or the disk fails, the session has no note.
 */
export function writeNote(context: HookContext, git: GitCache): void {
  const path = notePath(context);
  if (!path || (textAt(context.payload, 'source') === 'compact' && readNote(context))) return;
  const folder = dirname(path);
  attempt(() => {
    rmSync(path, { force: true });
    const top = realPath(projectFolders(context)[0] ?? context.cwd);
    const listing = workTreeOf(top) === top ? listWorkTree(git, top) : listFolders(top, ['']);
    const note: SessionNote = {
      ...withNearbyFiles(listing, [realPath(context.home), dirname(top)]),
      top,
      time: Date.now(),
    };
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(path, JSON.stringify(note), { mode: 0o600 });
    for (const other of namesIn(folder).map((name) => join(folder, name))) {
      if ((statOf(other)?.mtimeMs ?? note.time) < note.time - KEEP_MS) rmSync(other);
    }
  });
}
