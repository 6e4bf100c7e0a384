// Which files a word of a destructive command takes in.
import { basename, dirname, join, resolve } from 'node:path';
import { followLinks, linkTarget, namesIn, realPath, statOf } from '../../disk/real.ts';
import { ancestry, isInside } from '../../paths.ts';
import { matchesPattern } from '../patterns.ts';
import { isKnown, UNKNOWN, WILDCARD, withoutSelections, withoutWildcards } from '../shell/marks.ts';
import { type Placeholder, readPlaceholder, type Selection } from '../shell/selection.ts';
import { matchingPaths, removedPaths } from './path-expansion.ts';
import type { Work } from './work.ts';

export interface FileSet {
  /** A real path, at or below which all of it lies. */
  root: string;
  covers: (work: Work) => boolean;
  /** `named`: by its own path. `everything`: as the whole of a work tree's changes. */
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

/** What is on the disk of an absolute path, which may hold wildcards or stand for a search. A link counts for nothing. */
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

/** The names that a search is for, as a path: `*.pyc` is no reason to look at the disk. */
export function searchedName(path: string, selections: readonly Selection[]): string | undefined {
  const placeholder = readPlaceholder(path, selections) ?? readRecursiveWildcard(path);
  return placeholder && withoutWildcards(placeholder.rest);
}
