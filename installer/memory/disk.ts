// The disk as this folder's modules see it: every lookup is made once and charged to the work budget. Links are
// followed here and not by the system, which would walk a long chain again for every path behind it, uncounted.

import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { errorCode } from '../errors.ts';
import { childPath } from '../paths.ts';
import { noWork, spend, type Work } from './work.ts';

export interface Folder {
  kind: 'folder';
  real: string;
  parent: Folder | undefined;
  children: Map<string, Entry | Link>;
  names?: string[];
}

export interface File {
  kind: 'file';
  real: string;
  size: number;
}

export interface Failure {
  /** `blocked`: a file stands where a folder is needed. */
  kind: 'missing' | 'dangling' | 'loop' | 'blocked' | 'denied';
  real?: undefined;
  /** The start of the path, up to the name that failed. */
  at?: string;
}

export type Entry = Folder | File | { kind: 'special'; real: string } | Failure;

interface Link {
  kind: 'link';
  target: string;
  end?: { entry: Entry; hops: number };
  /** Entered after this many hops, the link ran out of them. */
  failsAfter: number;
}

export interface Disk {
  work: Work;
  top: Folder;
  resolved: Map<string, Entry>;
}

/** Linux's limits. */
const MAX_LINK_HOPS = 40;
const MAX_PATH_LENGTH = 4096;

const MISSING: Failure = { kind: 'missing' };

export function openDisk(): Disk {
  const top: Folder = { kind: 'folder', real: '/', parent: undefined, children: new Map() };
  return { work: noWork(), top, resolved: new Map([['/', top]]) };
}

function inspect(parent: Folder, name: string): Entry | Link {
  const real = childPath(parent.real, name);
  try {
    const stats = fs.lstatSync(real, { throwIfNoEntry: false });
    if (!stats) return MISSING;
    if (stats.isSymbolicLink()) return { kind: 'link', target: fs.readlinkSync(real), failsAfter: MAX_LINK_HOPS };
    if (stats.isDirectory()) return { kind: 'folder', real, parent, children: new Map() };
    return stats.isFile() ? { kind: 'file', real, size: stats.size } : { kind: 'special', real };
  } catch (error) {
    return errorCode(error) === 'EACCES' ? { kind: 'denied' } : MISSING;
  }
}

function follow(disk: Disk, folder: Folder, link: Link, trip: { hops: number }): Entry {
  const before = trip.hops;
  if (before >= link.failsAfter) return { kind: 'loop' };
  if (link.end) {
    trip.hops += link.end.hops;
    return trip.hops > MAX_LINK_HOPS ? { kind: 'loop' } : link.end.entry;
  }
  trip.hops++;
  const names = link.target.split('/');
  spend(disk.work, 'components', names.length);
  let entry: Entry = link.target.startsWith('/') ? disk.top : folder;
  for (const name of names) entry = step(disk, entry, name, trip);
  if (entry.kind === 'missing') entry = { kind: 'dangling' };
  if (entry.kind === 'loop') link.failsAfter = before;
  else link.end = { entry, hops: trip.hops - before };
  return entry;
}

function step(disk: Disk, from: Entry, name: string, trip: { hops: number }): Entry {
  if (from.kind !== 'folder') return from.real === undefined ? from : { kind: 'blocked' };
  if (name === '..') return from.parent ?? from;
  if (name === '.' || name === '') return from;
  let child = from.children.get(name);
  if (!child) {
    spend(disk.work, 'lookups');
    child = inspect(from, name);
    from.children.set(name, child);
  }
  return child.kind === 'link' ? follow(disk, from, child, trip) : child;
}

/** What an absolute, normalised path leads to. Nothing is opened. */
export function lookUp(disk: Disk, path: string): Entry {
  const known = disk.resolved.get(path);
  if (known) return known;
  if (path.length > MAX_PATH_LENGTH) return MISSING;
  spend(disk.work, 'components');
  const parent = lookUp(disk, dirname(path));
  if (parent.real === undefined) return parent;
  const found = parent.kind === 'folder' ? step(disk, parent, basename(path), { hops: 0 }) : MISSING;
  const entry = found.real === undefined ? { kind: found.kind, at: path } : found;
  disk.resolved.set(path, entry);
  return entry;
}

function knownFolder(disk: Disk, real: string): Folder {
  const known = disk.resolved.get(real);
  if (known?.kind === 'folder') return known;
  const parent = knownFolder(disk, dirname(real));
  const folder: Folder = { kind: 'folder', real, parent, children: new Map() };
  parent.children.set(basename(real), folder);
  disk.resolved.set(real, folder);
  return folder;
}

/** Records what a listing has shown, so that it costs no further lookup: a real folder, and names that it lacks. */
export function noteListing(disk: Disk, real: string, absent: readonly string[]): void {
  const { children } = knownFolder(disk, real);
  for (const name of absent) children.set(name, MISSING);
}

/** Nothing, if the folder cannot be read. */
export function listFolder(disk: Disk, real: string): fs.Dirent[] | undefined {
  spend(disk.work, 'lookups');
  try {
    return fs.readdirSync(real, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** A sorted listing that is kept, for a folder to which many links may lead. */
export function namesIn(disk: Disk, folder: Folder): string[] | undefined {
  folder.names ??= listFolder(disk, folder.real)
    ?.map(({ name }) => name)
    .sort();
  return folder.names;
}

/** The first `limit` bytes, or nothing if the file cannot be read. */
export function readStart(disk: Disk, { real, size }: File, limit: number): Buffer | undefined {
  const length = Math.min(size, limit);
  spend(disk.work, 'bytes', length);
  let descriptor: number | undefined;
  try {
    // Not blocking, in case a pipe has taken the file's place since the lookup.
    descriptor = fs.openSync(real, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, fs.readSync(descriptor, bytes));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The text of a regular file of at most `limit` bytes. */
export function readText(disk: Disk, path: string, limit: number): string | undefined {
  const entry = lookUp(disk, path);
  return entry.kind === 'file' && entry.size <= limit ? readStart(disk, entry, limit)?.toString() : undefined;
}
