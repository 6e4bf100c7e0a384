// Text files and trees in a view, with the reason when one cannot be read.

import { childPath } from '../paths.ts';
import { type FileView, type LookupFailure, linkAt, lookUp, namesOf, readStart } from './view.ts';

export type Unreadable =
  | { why: 'dangling'; target: string }
  | { why: 'too-large'; limit: number }
  | { why: 'denied' | 'loop' | 'folder' | 'not-a-folder' | 'special' | 'binary' | 'too-many-folders' };

export interface FolderEntry {
  name: string;
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

/** What a folder holds, with links followed, and the paths that could not be read. */
export interface Contents {
  entries: FolderEntry[];
  problems: { path: string; problem: Unreadable }[];
}

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_FOLDERS = 10_000;
export const NEVER_WALKED = ['.git', 'node_modules'];

export function pathExists(disk: FileView, path: string): boolean {
  return lookUp(disk, path).real !== undefined;
}

/** The path with its links followed, where they lead to something. */
export function realOf(disk: FileView, path: string): string {
  return lookUp(disk, path).real ?? path;
}

/** A path that is simply not there is no problem. */
function problemAt(disk: FileView, path: string, { kind }: LookupFailure): Unreadable | undefined {
  if (kind === 'denied' || kind === 'loop') return { why: kind };
  const target = linkAt(disk, path);
  return target === undefined ? undefined : { why: 'dangling', target };
}

export function readFile(disk: FileView, path: string, limit = MAX_FILE_BYTES): string | Unreadable | undefined {
  const entry = lookUp(disk, path);
  if (entry.real === undefined) return problemAt(disk, path, entry);
  // A link to a device such as /dev/null is a common way to blank a file.
  if (entry.kind === 'special' && entry.real.startsWith('/dev/')) return undefined;
  if (entry.kind !== 'file') return { why: entry.kind };
  if (entry.size > limit) return { why: 'too-large', limit };
  const text = readStart(disk, entry, limit)?.toString();
  if (text === undefined) return { why: 'denied' };
  return text.includes('\0') ? { why: 'binary' } : text;
}

/** The text, or undefined if the file cannot be read for any reason. */
export function fileText(disk: FileView, path: string, limit?: number): string | undefined {
  const text = readFile(disk, path, limit);
  return typeof text === 'string' ? text : undefined;
}

/** The entries come sorted by name. */
export function readFolder(disk: FileView, folder: string): Contents {
  const contents: Contents = { entries: [], problems: [] };
  const note = (path: string, problem: Unreadable | undefined): void => {
    if (problem) contents.problems.push({ path, problem });
  };
  const found = lookUp(disk, folder);
  const names = found.kind === 'folder' ? namesOf(disk, found) : undefined;
  if (found.real === undefined) note(folder, problemAt(disk, folder, found));
  else if (!names) note(folder, { why: found.kind === 'folder' ? 'denied' : 'not-a-folder' });
  for (const name of names ?? []) {
    const path = childPath(folder, name);
    const entry = lookUp(disk, path);
    if (entry.real === undefined) note(path, problemAt(disk, path, entry));
    else contents.entries.push({ name, path, isFolder: entry.kind === 'folder', isLink: !!linkAt(disk, path) });
  }
  return contents;
}

/** Every file below a folder, breadth first and through links. A real folder is entered once. */
export function walkFiles(
  disk: FileView,
  root: string,
  enters = (_folder: FolderEntry) => true,
  { skipped = NEVER_WALKED, mostFolders = MAX_FOLDERS } = {},
): Contents {
  const files: Contents = { entries: [], problems: [] };
  const seen = new Set<string>();
  const queue = [root];
  for (const folder of queue) {
    if (seen.has(realOf(disk, folder))) continue;
    if (seen.add(realOf(disk, folder)).size > mostFolders) {
      files.problems.push({ path: root, problem: { why: 'too-many-folders' } });
      break;
    }
    const { entries, problems } = readFolder(disk, folder);
    for (const problem of problems) files.problems.push(problem);
    for (const entry of entries) {
      if (!entry.isFolder) files.entries.push(entry);
      else if (!skipped.includes(entry.name) && enters(entry)) queue.push(entry.path);
    }
  }
  return files;
}
