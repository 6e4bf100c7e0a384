// Uncached reads of the real disk. A path that cannot be read, for whatever reason, counts as absent.
import {
  accessSync,
  constants,
  type Dirent,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { attempt } from '../errors.ts';
import { ancestry, childPath } from '../paths.ts';
import { storedNames } from './spelling.ts';

const MAX_TEXT_BYTES = 1024 * 1024;
/** Linux's limit. */
export const MAX_LINK_HOPS = 40;

export function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? [];
}

/** With their kinds. Undefined for a folder that cannot be listed. */
export function entriesIn(folder: string): Dirent[] | undefined {
  return attempt(() => readdirSync(folder, { withFileTypes: true }));
}

/** The text of a small regular file. Reading a pipe or a device instead could take for ever. */
export function readText(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_TEXT_BYTES) return undefined;
  return attempt(() => new TextDecoder().decode(readFileSync(path)));
}

export function linkTarget(path: string): string | undefined {
  return attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined));
}

/** With links followed, and each name as the disk has it. realpath does both on macOS, and only the first on Linux. */
export function realPath(path: string): string {
  const real = attempt(() => realpathSync.native(path));
  if (real === undefined || process.platform === 'darwin') return real ?? path;
  return ancestry(real).reverse().map(storedNames()).reduce(childPath, '/');
}

/**
 * Where a write to a path would land. Unlike `realpath`, it takes missing files and dangling links, and a loop ends
 * at one of its links. A relative path starts from `realFolder`. With `targetOf`, the links need not be the disk's.
 * `spelt` may give each path on the way in another spelling.
 */
export function followLinks(
  path: string,
  realFolder = '/',
  targetOf = linkTarget,
  spelt = (next: string) => next,
): string {
  const pending = path.split('/').reverse();
  let reached = realFolder;
  let hops = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    const next = name === '..' ? dirname(reached) : spelt(childPath(reached, name));
    const target = targetOf(next);
    if (target === undefined) {
      reached = next;
      continue;
    }
    if (++hops > MAX_LINK_HOPS) return next;
    if (isAbsolute(target)) reached = '/';
    pending.push(...target.split('/').reverse());
  }
  return reached;
}

export function mayAccess(path: string, mode: 'W_OK' | 'X_OK'): boolean {
  return attempt(() => accessSync(path, constants[mode]) === undefined) ?? false;
}

/** Whether something is mounted at a real path, as a container mounts a single file. Only Linux can do that. */
export function isMountPoint(path: string): boolean {
  const escaped = path.replace(
    /[ \t\n\\]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  const mounts = attempt(() => readFileSync('/proc/self/mountinfo', 'utf8')) ?? '';
  return mounts.split('\n').some((line) => line.split(' ')[4] === escaped);
}
