// Root writing in someone else's folder, as under sudo, must leave nothing there that they cannot change.
import { lchownSync, lstatSync, readdirSync } from 'node:fs';
import { childPath, splitPath } from '../paths.ts';

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Gives a new entry the owner of the one that it replaces, or else of its folder. */
export function inheritOwner(path: string, from = splitPath(path)[0]): void {
  if (!isRoot()) return;
  const { uid, gid } = lstatSync(from);
  if (uid !== 0 || from !== splitPath(path)[0]) lchownSync(path, uid, gid);
}

/** The same for all that root owns at and below `path`, for what git or a copy has made. No link is followed. */
export function inheritOwners(path: string, from = splitPath(path)[0]): void {
  if (!isRoot() || lstatSync(from).uid === 0) return;
  const stats = lstatSync(path);
  if (stats.uid === 0) inheritOwner(path, from);
  if (stats.isDirectory()) for (const name of readdirSync(path)) inheritOwners(childPath(path, name), path);
}
