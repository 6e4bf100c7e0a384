import { lstatSync, readlinkSync } from 'node:fs';
import { errorCode, explained } from '../errors.ts';

/** What stands at a path itself. `special` is a pipe, socket or device, which dotrig never opens or replaces. */
export type Stat =
  | { kind: 'file'; mode: number; size?: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number }
  | { kind: 'absent' }
  | { kind: 'special' };

export function readStat(path: string): Stat {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return { kind: 'absent' };
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
    const mode = stats.mode & 0o7777;
    if (stats.isDirectory()) return { kind: 'folder', mode };
    return stats.isFile() ? { kind: 'file', mode, size: stats.size } : { kind: 'special' };
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return { kind: 'absent' };
    throw explained(error, path);
  }
}
