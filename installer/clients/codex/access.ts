// What Codex's sandbox lets a command do with one path. What holds only on Linux was not observed on macOS.

import { relative } from 'node:path';
import { followLinks } from '../../disk/real.ts';
import { linkAt, lookUp } from '../../disk/view.ts';
import { testGlob } from '../../formats/time-limit.ts';
import { ancestry, childPath, isInside } from '../../paths.ts';
import { names } from '../shape.ts';
import type { Start } from '../start.ts';
import type { Access, PathEntry, Sandbox } from './sandbox.ts';

/** These stay read-only at the top of each writable folder, unless an entry names them. */
const KEPT_READ_ONLY = names('.git .agents .codex .aws');
/** Of two entries for one path, the earlier here wins. */
const PRECEDENCE: readonly Access[] = ['deny', 'write', 'read'];

const matchers = new Map<string, (path: string) => boolean>();

function matchesGlob({ path: folder, glob }: PathEntry, path: string): boolean {
  if (glob === undefined || path === folder || !isInside(folder, path)) return false;
  const picomatch = require('picomatch') as typeof import('picomatch');
  const matches = matchers.get(glob) ?? picomatch(glob, { dot: true, posix: true, noextglob: true, nonegate: true });
  matchers.set(glob, matches);
  const test = (): boolean => matches(relative(folder, path));
  return testGlob(glob, test);
}

export type GlobMiss = 'link' | 'too-deep' | 'folder';

/** On Linux, Codex lists the regular files that a glob matches before each command, and hides only those. */
export function globMiss(start: Start, { scanDepth }: Sandbox, entry: PathEntry, path: string): GlobMiss | undefined {
  if (start.context.platform === 'darwin') return undefined;
  if (!matchesGlob(entry, path)) return seemsToCover(entry, path) ? 'folder' : undefined;
  if (linkAt(start.disk, path) !== undefined) return 'link';
  return relative(entry.path, path).split('/').length > scanDepth ? 'too-deep' : undefined;
}

/**
 * Whether a user would expect the entry to cover the path. A glob that ends in a plain name may be meant for a folder.
 */
export function seemsToCover(entry: PathEntry, path: string): boolean {
  if (entry.glob === undefined)
    return isInside(entry.path, path) || isInside(followLinks(entry.path), followLinks(path));
  return (/\/[^*?[\]/]+$/.test(entry.glob) ? ancestry(path) : [path]).some((one) => matchesGlob(entry, one));
}

interface PathAccess {
  access: Access;
  /** Undefined if no entry covers the path. */
  entry?: PathEntry;
  /** The folder, such as `.git`, that stays read-only although `entry` grants writing. */
  kept?: string;
}

export function accessTo(start: Start, sandbox: Sandbox, named: string): PathAccess {
  const { entries } = sandbox;
  const path = followLinks(named);
  const glob = entries.find((one) => matchesGlob(one, path) && !globMiss(start, sandbox, one, path));
  if (glob) return { access: 'deny', entry: glob };
  const above = entries
    .flatMap((entry) => (entry.glob ? [] : { entry, real: followLinks(entry.path) }))
    .filter(({ real }) => isInside(real, path))
    .sort(
      (a, b) =>
        b.real.length - a.real.length || PRECEDENCE.indexOf(a.entry.access) - PRECEDENCE.indexOf(b.entry.access),
    );
  const [nearest] = above;
  if (!nearest) return { access: 'deny' };
  const { entry, real } = nearest;
  // On Linux a denied folder is covered over, and only a writable one is mounted again inside it.
  const cover = above.find((one) => one.entry.access !== 'read' && one.real !== '/')?.entry;
  if (entry.access === 'read' && cover?.access === 'deny' && start.context.platform !== 'darwin') {
    return { access: 'deny', entry: cover };
  }
  const isFullAccess = real === '/' && entries.every((one) => one.access === 'write');
  const tops =
    entry.access === 'write' && !isFullAccess ? [real, ...(isInside(real, start.folder) ? [start.folder] : [])] : [];
  const kept = KEPT_READ_ONLY.find((name) => tops.some((top) => isInside(childPath(top, name), path)));
  return { access: kept ? 'read' : entry.access, entry, kept };
}

/** Why, on Linux, the sandbox cannot be set up with this entry. Then no command runs. */
export function mountProblem(start: Start, sandbox: Sandbox, entry: PathEntry): 'file' | 'link' | undefined {
  const { context, disk } = start;
  if (entry.glob || context.platform === 'darwin') return undefined;
  if (entry.access === 'write') return lookUp(disk, entry.path).kind === 'file' ? 'file' : undefined;
  const isWritableLink = (path: string): boolean =>
    linkAt(disk, path) !== undefined && accessTo(start, sandbox, ancestry(path)[1] ?? '/').access === 'write';
  return ancestry(entry.path).some(isWritableLink) ? 'link' : undefined;
}

/** Whether the sandbox lets a command start the shell at all. */
export function opensPrograms(start: Start, sandbox: Sandbox): boolean {
  return ['/bin/sh', '/usr/bin/env'].some((path) => accessTo(start, sandbox, path).access !== 'deny');
}
