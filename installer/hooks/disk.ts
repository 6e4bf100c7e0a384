import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';

// A hook looks at paths that a model made up. Whatever keeps one from being read, it counts as absent.

const MAX_TEXT_BYTES = 1024 * 1024;
const MAX_LINKS = 40;

function orAbsent<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function statOf(path: string): Stats | undefined {
  return orAbsent(() => statSync(path, { throwIfNoEntry: false }));
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function namesIn(folder: string): string[] {
  return orAbsent(() => readdirSync(folder)) ?? [];
}

/** The text of a small regular file. Reading a pipe or a device instead could take for ever. */
export function readText(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_TEXT_BYTES) return undefined;
  return orAbsent(() => new TextDecoder().decode(readFileSync(path)));
}

function linkTarget(path: string): string | undefined {
  return orAbsent(() =>
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined,
  );
}

/**
 * Where a write to a path would land. Unlike `realpath`, it takes missing files and dangling links.
 * A relative path starts from `realFolder`.
 */
export function followLinks(path: string, realFolder = '/'): string {
  const pending = path.split('/').reverse();
  let reached = realFolder;
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    const next = name === '..' ? dirname(reached) : `${reached === '/' ? '' : reached}/${name}`;
    const target = links < MAX_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) {
      reached = next;
      continue;
    }
    links++;
    if (isAbsolute(target)) reached = '/';
    pending.push(...target.split('/').reverse());
  }
  return reached;
}
