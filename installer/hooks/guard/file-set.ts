// The files that one argument of a destructive command refers to.
import { basename, dirname, join, resolve } from 'node:path';
import { followLinks, linkTarget, namesIn, realPath, statOf } from '../../disk/real.ts';
import { ancestry, isInside } from '../../paths.ts';
import { matchesPattern } from '../patterns.ts';
import { isKnown, UNKNOWN, WILDCARD, withoutSelections, withoutWildcards } from '../shell/marks.ts';
import { type Placeholder, readPlaceholder, type Selection } from '../shell/selection.ts';
import { matchingPaths, removedPaths } from './path-expansion.ts';
import type { Work } from './work.ts';

export interface FileSet {
  /** A real path. Every file of the set lies at or below it. */
  root: string;
  covers: (work: Work) => boolean;
  /** `named`: one file by its path. `matched`: a folder, a wildcard or a search. `everything`: all of git's changes. */
  how: 'named' | 'matched' | 'everything';
}

const ANY_FILE: Selection = { picks: () => true, line: ({ below }) => below };
const RECURSIVE_WILDCARD = /^(.*?\/)\uFDD3\*\uFDD3?\*\/(.+)/s;

/** zsh, the shell of a Mac, takes `**` for any number of folders. */
function readRecursiveWildcard(path: string): Placeholder | undefined {
  const [, folder, rest] = (path.includes(WILDCARD) && RECURSIVE_WILDCARD.exec(path)) || [];
  return folder && rest ? { folder, rest, selection: ANY_FILE } : undefined;
}

function searched(folder: string, { selection, rest }: Placeholder, recursive: boolean): FileSet[] {
  const start = realPath(followLinks(folder));
  const [name = '', ...after] = withoutWildcards(withoutSelections(rest)).split('/');
  const pattern = name.replaceAll(UNKNOWN, '*');
  const suffix = after.filter(Boolean).map((part) => `/${part}`);
  const isPicked = (path: string, work: Work): boolean => {
    const file = { path, below: path.slice(start.length + 1), isFolder: path !== work.path, code: work.code };
    return matchesPattern(pattern, basename(path), true) && selection.picks(file);
  };
  const isTaken = (path: string, work: Work): boolean => {
    const found = suffix.reduce((inner) => dirname(inner), path);
    if (selection.isShallow && found !== start && dirname(found) !== start) return false;
    return isInside(start, found) && matchesPattern(suffix.join(''), path.slice(found.length)) && isPicked(found, work);
  };
  const covers = (work: Work): boolean =>
    (recursive ? ancestry(work.path) : [work.path]).some((path) => isTaken(path, work));
  const how = selection.isEverything ? 'everything' : 'matched';
  const entries = selection.isShallow && statOf(start)?.isDirectory() ? namesIn(start) : undefined;
  const roots = entries?.map((entry) => join(start, entry)) ?? [start];
  // A folder such as home is too large to go through for the sake of a few of its entries.
  const mayHoldPicked = (root: string): boolean =>
    !entries || [root, `${root}/x`].some((path) => covers({ path, kind: 'unversioned' })) || suffix.length > 0;
  return roots.filter((root) => !linkTarget(root) && mayHoldPicked(root)).map((root) => ({ root, covers, how }));
}

/** The path is absolute, and may hold wildcards or be a placeholder. Links are left out: deleting one loses nothing. */
export function fileSetsOf(path: string, recursive: boolean, selections: readonly Selection[]): FileSet[] {
  const placeholder = readPlaceholder(path, selections) ?? readRecursiveWildcard(path);
  const fixed = placeholder?.folder.replace(/(?<=.)\/$/, '') ?? path;
  if (!isKnown(fixed)) return [];
  return matchingPaths(fixed).flatMap((match): FileSet[] => {
    const real = removedPaths(match).at(-1) ?? resolve(match);
    const stats = statOf(real);
    if (stats && placeholder) return searched(real, placeholder, recursive);
    if (!stats || linkTarget(real) || (stats.isDirectory() && !recursive)) return [];
    const root = realPath(real);
    const how = stats.isDirectory() || path.includes(WILDCARD) ? 'matched' : 'named';
    return [{ root, covers: (work) => isInside(root, work.path), how }];
  });
}

/** The name pattern of a search, so that one for `*.pyc` can pass without a look at the disk. */
export function searchedName(path: string, selections: readonly Selection[]): string | undefined {
  const placeholder = readPlaceholder(path, selections) ?? readRecursiveWildcard(path);
  return placeholder && withoutWildcards(placeholder.rest);
}
