import * as fs from 'node:fs';
import { isJunk } from '../disk/junk.ts';
import { namesIn } from '../disk/real.ts';
import type { Stat } from '../disk/stat.ts';
import { attempt, errorCode } from '../errors.ts';
import { childPath, splitPath } from '../paths.ts';
import type { Entry, FileEntry } from './entry.ts';
import { inheritOwner, inheritOwners } from './owner.ts';

/**
 * Where the next entry of a folder is prepared. The name is fixed, so that recovery can find what a killed run left.
 * write-file-atomic does not serve here: it picks random names, and it replaces a link's target instead of the link.
 */
export function stagingPath(path: string): string {
  return childPath(splitPath(path)[0], '.dotrig-tmp');
}

/** Creates a file that no one else can read until it is whole. `durable` waits for the disk. */
export function createFile(path: string, { content, mode }: Omit<FileEntry, 'kind'>, durable: boolean): void {
  const descriptor = fs.openSync(path, 'wx', 0o600);
  try {
    fs.writeFileSync(descriptor, content);
    fs.fchmodSync(descriptor, mode);
    if (durable) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  inheritOwner(path);
}

/** Creates a private folder with those above it. Returns the outermost one that was missing. */
export function createFolders(path: string): string | undefined {
  const outermost = fs.mkdirSync(path, { recursive: true, mode: 0o700 });
  if (outermost !== undefined) inheritOwners(outermost);
  return outermost;
}

/**
 * Nothing can be renamed over a file that is mounted by itself. One write covers all of the old text, padded if need be,
 * so that a kill before the truncation leaves a file that parses.
 */
function overwrite(path: string, content: Buffer): void {
  const original = fs.readFileSync(path);
  const put = (bytes: Buffer): void => {
    const padding = Buffer.alloc(Math.max(0, original.length - bytes.length), '\n');
    fs.writeFileSync(path, Buffer.concat([bytes, padding]), { flag: 'r+', flush: true });
    fs.truncateSync(path, bytes.length);
  };
  try {
    put(content);
  } catch (error) {
    attempt(() => put(original));
    throw error;
  }
}

function writeFile(path: string, before: Stat, file: FileEntry, durable: boolean): void {
  try {
    renameIntoPlace(path, before, (staging) => createFile(staging, file, durable));
  } catch (error) {
    if (errorCode(error) !== 'EBUSY' || before.kind !== 'file') throw error;
    overwrite(path, file.content);
    if (before.mode !== file.mode) fs.chmodSync(path, file.mode);
  }
}

function createLink(path: string, target: string): void {
  fs.symlinkSync(target, path);
  inheritOwner(path);
}

/** A folder that has gained something since the plan stays, with that in it. Junk does not count. */
export function removeFolderIfEmpty(path: string): void {
  try {
    const names = fs.lstatSync(path).isDirectory() ? namesIn(path) : [];
    if (names.every(isJunk)) for (const name of names) fs.rmSync(childPath(path, name), { recursive: true });
    fs.rmdirSync(path);
  } catch (error) {
    if (!['ENOTEMPTY', 'EEXIST', 'ENOENT', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
  }
}

function renameIntoPlace(path: string, before: Stat, prepare: (staging: string) => void): void {
  const staging = stagingPath(path);
  try {
    prepare(staging);
    if (before.kind !== 'absent') inheritOwner(staging, path);
    if (before.kind === 'folder') fs.rmdirSync(path);
    fs.renameSync(staging, path);
  } catch (error) {
    fs.rmSync(staging, { force: true });
    throw error;
  }
}

/** Replaces one entry atomically. The exception is a folder, which no rename can swap with a file or a link. */
export function writeEntry(path: string, before: Stat, after: Entry, durable = before.kind === 'file'): void {
  switch (after.kind) {
    case 'file':
      return writeFile(path, before, after, durable);
    case 'link':
      if (before.kind === 'absent') return createLink(path, after.target);
      return renameIntoPlace(path, before, (staging) => fs.symlinkSync(after.target, staging));
    case 'folder':
      if (before.kind !== 'absent') fs.unlinkSync(path);
      fs.mkdirSync(path, after.mode);
      // The umask applies to mkdir, and a folder that comes back must have the mode it had.
      if ((fs.lstatSync(path).mode & 0o777) !== (after.mode & 0o777)) fs.chmodSync(path, after.mode);
      return inheritOwner(path);
    default:
      return before.kind === 'folder' ? removeFolderIfEmpty(path) : fs.unlinkSync(path);
  }
}
