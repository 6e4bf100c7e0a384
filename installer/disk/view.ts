// A disk for reading: the real one, or a draft. Each path is looked up once, and nothing throws but a work budget.
// Links are followed here and not by the system, which would walk a long chain again for every path behind it.

import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt, errorCode } from '../errors.ts';
import { childPath, splitPath } from '../paths.ts';
import { MAX_LINK_HOPS } from './real.ts';
import { type StoredName, storedNames } from './spelling.ts';
import { readStat, type Stat } from './stat.ts';
import { newWork, spend, type Work } from './work.ts';

export interface FolderNode {
  kind: 'folder';
  real: string;
  parent: FolderNode | undefined;
  children: Map<string, Lookup | Link>;
  names?: string[];
}

export interface FileNode {
  kind: 'file';
  real: string;
  size: number;
}

export interface LookupFailure {
  /** `blocked`: a file stands where a folder is needed. */
  kind: 'missing' | 'dangling' | 'loop' | 'blocked' | 'denied';
  real?: undefined;
  /** The start of the path, up to the name that failed. */
  at?: string;
}

export type Lookup = FolderNode | FileNode | { kind: 'special'; real: string } | LookupFailure;

interface Link {
  kind: 'link';
  target: string;
  end?: { entry: Lookup; hops: number };
  /** Following this link is known to exceed the limit on hops, if this many have been made before it. */
  failsAfter: number;
}

export type Listing = readonly Pick<fs.Dirent, 'name' | 'isDirectory'>[];

/** What a view reads from. Paths are free of links, but for the last name given to `stat`. Each method may throw. */
interface FileSource {
  stat(path: string): Stat;
  storedName: StoredName;
  list(folder: string): Listing;
  read(file: string, length: number): Buffer;
}

export interface FileView {
  source: FileSource;
  work: Work;
  top: FolderNode;
  resolved: Map<string, Lookup>;
}

/** Linux's limit. */
const MAX_PATH_LENGTH = 4096;

const MISSING: LookupFailure = { kind: 'missing' };

const REAL_DISK: Omit<FileSource, 'storedName'> = {
  stat: readStat,
  list: (folder) => fs.readdirSync(folder, { withFileTypes: true }),
  read(file, length) {
    // Not blocking, in case a pipe has taken the file's place since the lookup.
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, fs.readSync(descriptor, bytes));
    } finally {
      fs.closeSync(descriptor);
    }
  },
};

/** A `limited` view charges the work budget, so it is read inside `untilWorkLimit`. */
export function openView({ source = { ...REAL_DISK, storedName: storedNames() }, limited = false } = {}): FileView {
  const top: FolderNode = { kind: 'folder', real: '/', parent: undefined, children: new Map() };
  return { source, work: newWork(limited), top, resolved: new Map([['/', top]]) };
}

function nodeOf(parent: FolderNode, real: string, stat: Exclude<Stat, { kind: 'absent' }>): Lookup | Link {
  if (stat.kind === 'link') return { kind: 'link', target: stat.target, end: undefined, failsAfter: MAX_LINK_HOPS };
  if (stat.kind === 'folder') return { kind: 'folder', real, parent, children: new Map() };
  return stat.kind === 'file' ? { kind: 'file', real, size: stat.size ?? 0 } : { kind: 'special', real };
}

/** Every spelling of a name gets the same node, whose real path is spelt as the disk has it. */
function inspect({ source }: FileView, parent: FolderNode, name: string): Lookup | Link {
  const path = childPath(parent.real, name);
  try {
    const stat = source.stat(path);
    if (stat.kind === 'absent') return MISSING;
    const stored = source.storedName(path);
    if (stored === name) return nodeOf(parent, path, stat);
    const node = parent.children.get(stored) ?? nodeOf(parent, childPath(parent.real, stored), stat);
    parent.children.set(stored, node);
    return node;
  } catch (error) {
    return error instanceof Error && errorCode(error.cause) === 'EACCES' ? { kind: 'denied' } : MISSING;
  }
}

function follow(disk: FileView, folder: FolderNode, link: Link, trip: { hops: number }): Lookup {
  const before = trip.hops;
  if (before >= link.failsAfter) return { kind: 'loop' };
  if (link.end) {
    trip.hops += link.end.hops;
    return trip.hops > MAX_LINK_HOPS ? { kind: 'loop' } : link.end.entry;
  }
  trip.hops++;
  const names = link.target.split('/');
  spend(disk.work, 'components', names.length);
  let entry: Lookup = link.target.startsWith('/') ? disk.top : folder;
  for (const name of names) entry = step(disk, entry, name, trip);
  if (entry.kind === 'missing') entry = { kind: 'dangling' };
  if (entry.kind === 'loop') link.failsAfter = before;
  else link.end = { entry, hops: trip.hops - before };
  return entry;
}

function step(disk: FileView, from: Lookup, name: string, trip: { hops: number }): Lookup {
  if (from.kind !== 'folder') return from.real === undefined ? from : { kind: 'blocked' };
  if (name === '..') return from.parent ?? from;
  if (name === '.' || name === '') return from;
  let child = from.children.get(name);
  if (!child) {
    spend(disk.work, 'lookups');
    child = inspect(disk, from, name);
    from.children.set(name, child);
  }
  return child.kind === 'link' ? follow(disk, from, child, trip) : child;
}

/** What an absolute, normalised path leads to. Nothing is opened. */
export function lookUp(disk: FileView, path: string): Lookup {
  const known = disk.resolved.get(path);
  if (known) return known;
  if (path.length > MAX_PATH_LENGTH) return MISSING;
  spend(disk.work, 'components');
  const [folder, name] = splitPath(path);
  const parent = lookUp(disk, folder);
  if (parent.real === undefined) return parent;
  const found = parent.kind === 'folder' ? step(disk, parent, name, { hops: 0 }) : MISSING;
  const entry = found.real === undefined ? { kind: found.kind, at: path } : found;
  disk.resolved.set(path, entry);
  return entry;
}

/** The target, as written, of the link at a path. */
export function linkAt(disk: FileView, path: string): string | undefined {
  const [folder, name] = splitPath(path);
  const parent = lookUp(disk, folder);
  lookUp(disk, path);
  const child = parent.kind === 'folder' ? parent.children.get(name) : undefined;
  return child?.kind === 'link' ? child.target : undefined;
}

function knownFolder(disk: FileView, real: string): FolderNode {
  const known = disk.resolved.get(real);
  if (known?.kind === 'folder') return known;
  const parent = knownFolder(disk, dirname(real));
  const folder: FolderNode = { kind: 'folder', real, parent, children: new Map() };
  parent.children.set(basename(real), folder);
  disk.resolved.set(real, folder);
  return folder;
}

/** Records what a listing has shown, so that it costs no further lookup: a real folder, and names that it lacks. */
export function noteListing(disk: FileView, real: string, absent: readonly string[]): void {
  const { children } = knownFolder(disk, real);
  for (const name of absent) children.set(name, MISSING);
}

/** Nothing, if the folder cannot be read. */
export function listFolder(disk: FileView, real: string): Listing | undefined {
  spend(disk.work, 'lookups');
  return attempt(() => disk.source.list(real));
}

/** A sorted listing that is kept, for a folder to which many links may lead. */
export function namesOf(disk: FileView, folder: FolderNode): string[] | undefined {
  folder.names ??= listFolder(disk, folder.real)
    ?.map(({ name }) => name)
    .sort();
  return folder.names;
}

/** The first `limit` bytes, or nothing if the file cannot be read. */
export function readStart(disk: FileView, { real, size }: FileNode, limit: number): Buffer | undefined {
  const length = Math.min(size, limit);
  spend(disk.work, 'bytes', length);
  return attempt(() => disk.source.read(real, length));
}
