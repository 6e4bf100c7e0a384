// A throwaway copy of parts of the disk. Each file keeps its whole path below the copy's root, and each link stays a
// link, so that imports, relative paths and the clients' rules about links work as they do on the real thing.
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { followLinks, linkTarget, realPath } from '../../disk/real.ts';
import { errorCode, Refusal } from '../../errors.ts';

export interface Mirror {
  /** Where the copy of a path is. */
  pathOf(original: string): string;
  /** Copies a file or a whole folder, and whatever their links lead to. What is absent or unreadable is left out. */
  copy(original: string): void;
  /** Creates the folder alone. */
  makeFolder(original: string): void;
  /** Gives a file other content. Call it before anything could copy that file. */
  replace(original: string, text: string): void;
}

const MAX_BYTES = 512 * 1024 * 1024;
const MAX_ENTRIES = 100_000;
const NEVER_COPIED = ['.git', '.credentials.json', 'auth.json', '.claude.json', '.mcp.json', '.env'];

export function openMirror(root: string, leavesOut: (real: string) => boolean): Mirror {
  const pathOf = (original: string): string => join(root, original);
  const done = new Set<string>();
  let bytes = 0;

  /** Recreates the links on the way to a path, and returns where they lead. No link in the copy leads out of it. */
  function follow(path: string): string {
    return followLinks(path, '/', (located) => {
      const written = linkTarget(located);
      const target = written && resolve(dirname(located), written);
      if (target && !fs.lstatSync(pathOf(located), { throwIfNoEntry: false })) {
        fs.mkdirSync(dirname(pathOf(located)), { recursive: true });
        fs.symlinkSync(pathOf(target), pathOf(located));
      }
      return target;
    });
  }

  function copyEntry(original: string): void {
    const real = follow(original);
    if (done.has(real) || NEVER_COPIED.includes(basename(real)) || leavesOut(real)) return;
    const stats = fs.statSync(real);
    bytes += stats.size;
    if (done.add(real).size > MAX_ENTRIES || bytes > MAX_BYTES) {
      throw new Refusal('the configuration is too large to copy', 'Look for a link to a large folder.', {
        path: original,
      });
    }
    fs.mkdirSync(stats.isDirectory() ? pathOf(real) : dirname(pathOf(real)), { recursive: true });
    if (stats.isFile()) fs.copyFileSync(real, pathOf(real), fs.constants.COPYFILE_FICLONE);
    if (stats.isDirectory()) for (const name of fs.readdirSync(real)) copy(join(real, name));
  }

  function copy(original: string): void {
    try {
      copyEntry(original);
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'].includes(errorCode(error) ?? '')) throw error;
    }
  }

  function makeFolder(original: string): void {
    fs.mkdirSync(pathOf(follow(original)), { recursive: true });
  }

  function replace(original: string, text: string): void {
    const real = follow(original);
    done.add(real).add(realPath(original));
    makeFolder(dirname(real));
    fs.writeFileSync(pathOf(real), text);
  }

  return { pathOf, copy, makeFolder, replace };
}
