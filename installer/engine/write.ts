import * as fs from 'node:fs';
import type { Stat } from '../disk/stat.ts';
import { errorCode } from '../errors.ts';
import { childPath, splitPath } from '../paths.ts';
import type { Entry, FileEntry } from './entry.ts';

/**
 * Where the next entry of a folder is prepared. The name is fixed so that recovery can find what a killed run left,
 * which, with replacing a link rather than its target, is why write-file-atomic does not serve here.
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
}

/** Root editing another user's file must not take it from them. */
function keepOwner(original: string, replacement: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = fs.lstatSync(original);
  fs.lchownSync(replacement, uid, gid);
}

/** A folder that has gained something since the plan stays, with that in it. */
export function removeFolderIfEmpty(path: string): void {
  try {
    fs.rmdirSync(path);
  } catch (error) {
    if (!['ENOTEMPTY', 'EEXIST', 'ENOENT', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
  }
}

function renameIntoPlace(path: string, before: Stat, prepare: (staging: string) => void): void {
  const staging = stagingPath(path);
  try {
    prepare(staging);
    if (before.kind !== 'absent') keepOwner(path, staging);
    if (before.kind === 'folder') fs.rmdirSync(path);
    fs.renameSync(staging, path);
  } catch (error) {
    fs.rmSync(staging, { force: true });
    throw error;
  }
}

/** Replaces one entry. A reader sees the old one or the new one, but for a folder, which no rename can swap. */
export function writeEntry(path: string, before: Stat, after: Entry, durable = before.kind === 'file'): void {
  switch (after.kind) {
    case 'file':
      return renameIntoPlace(path, before, (staging) => createFile(staging, after, durable));
    case 'link':
      if (before.kind === 'absent') return fs.symlinkSync(after.target, path);
      return renameIntoPlace(path, before, (staging) => fs.symlinkSync(after.target, staging));
    case 'folder':
      if (before.kind !== 'absent') fs.unlinkSync(path);
      fs.mkdirSync(path, after.mode);
      // The umask applies to mkdir, and a folder that comes back must have the mode it had.
      if ((fs.lstatSync(path).mode & 0o777) !== (after.mode & 0o777)) fs.chmodSync(path, after.mode);
      return;
    default:
      return before.kind === 'folder' ? removeFolderIfEmpty(path) : fs.unlinkSync(path);
  }
}
