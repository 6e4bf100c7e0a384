import { basename, dirname, join, resolve } from 'node:path';
import { followLinks, namesIn } from '../../disk/real.ts';
import { matchesGlob } from '../patterns.ts';
import { WILDCARD, withoutSelections, withoutWildcards } from '../shell/marks.ts';

/** A pattern such as `.env*` means one of these, whether or not it is on the disk yet. */
const USUAL_NAMES = ['.env', '.git'];
const EVERYTHING = /^(\*+|\*\.\*|\.\*|\.\?+\*|\.\[[!^]\.\]\*|!\(.*\))$/;

function matchingNames(folder: string, name: string): string[] {
  if (!name.includes(WILDCARD)) return [name];
  const pattern = withoutWildcards(name);
  const candidates = new Set([...namesIn(folder), ...USUAL_NAMES.filter((usual) => pattern.startsWith(usual))]);
  const visible = [...candidates].filter((candidate) => pattern.startsWith('.') || !candidate.startsWith('.'));
  // The pattern stays, so that `*.pem` and `packages/*/.env` are judged by their names where nothing matches yet.
  return [pattern, ...visible.filter((candidate) => matchesGlob(pattern, candidate))];
}

/** The paths that an absolute path with wildcards stands for. */
export function matchingPaths(word: string): string[] {
  const path = withoutSelections(word);
  if (!path.includes(WILDCARD)) return [path];
  let paths = [''];
  for (const name of path.split('/').slice(1)) {
    paths = paths.flatMap((folder) => matchingNames(`${folder}/`, name).map((match) => `${folder}/${match}`));
  }
  return paths;
}

/** `a` for `a/*` and its like, which empty a folder without naming it. */
export function emptiedFolder(path: string): string | undefined {
  const name = basename(path);
  if (!name.includes(WILDCARD) || !EVERYTHING.test(withoutWildcards(name))) return undefined;
  return emptiedFolder(dirname(path)) ?? `${dirname(path)}/`;
}

/** The path as written, and the real path that a write to it changes. */
export function writtenPaths(path: string): string[] {
  return [...new Set([resolve(path), followLinks(path)])];
}

/** Removing a link leaves its target alone, unless the path ends in a slash or a dot. */
export function removedPaths(path: string): string[] {
  if (/\/\.{0,2}$/.test(path)) return writtenPaths(path);
  return [...new Set([resolve(path), join(followLinks(dirname(path)), basename(path))])];
}
