import { posix, relative } from 'node:path';
import picomatch from 'picomatch';
import { testGlob } from '../../formats/time-limit.ts';
import { isVendored } from '../../source-folders/folders.ts';
import type { Folder } from './folder.ts';

/** How far `**` reaches. Packages lie near the top, and the sources below them can be vast. */
const GLOBSTAR_DEPTH = 4;
const MAX_PATTERN_LENGTH = 200;

function children(folder: Folder, matches: (name: string) => boolean): Folder[] {
  const names = folder.folders.filter((name) => !name.startsWith('.') && !isVendored(name) && matches(name));
  return names.flatMap((name) => folder.at(name) ?? []);
}

function within(folder: Folder, depth: number): Folder[] {
  if (depth === 0) return [folder];
  return [folder, ...children(folder, () => true).flatMap((child) => within(child, depth - 1))];
}

/** The project chooses its globs, and one with many stars can take exponential time. */
function matcher(glob: string): (path: string) => boolean {
  const matches = picomatch(glob);
  return (path) => testGlob(glob, () => matches(path));
}

function step(folder: Folder, segment: string): Folder[] {
  if (segment === '**') return within(folder, GLOBSTAR_DEPTH);
  if (/[*?[{]/.test(segment)) return children(folder, matcher(segment));
  return [folder.at(segment) ?? []].flat();
}

function expand(root: Folder, pattern: string): Folder[] {
  let found = [root];
  for (const segment of pattern.split('/')) found = [...new Set(found.flatMap((folder) => step(folder, segment)))];
  return found;
}

function tidied(patterns: readonly string[]): string[] {
  return patterns
    .filter((pattern) => pattern.length <= MAX_PATTERN_LENGTH)
    .map((pattern) => posix.normalize(pattern).replace(/(?<=.)\/$/, ''));
}

/** The folders that hold `manifest` and that a workspace's globs select. A leading `!` excludes. */
export function findMembers(root: Folder, patterns: readonly string[], manifest: string): Folder[] {
  const included = tidied(patterns.filter((pattern) => !pattern.startsWith('!')));
  const excluded = tidied(patterns.flatMap((pattern) => (pattern.startsWith('!') ? pattern.slice(1) : [])));
  const exclusions = excluded.map(matcher);
  const isExcluded = (path: string): boolean => exclusions.some((matches) => matches(path));
  return [...new Set(included.flatMap((pattern) => expand(root, pattern)))].filter(
    (folder) => folder !== root && folder.files.includes(manifest) && !isExcluded(relative(root.path, folder.path)),
  );
}
