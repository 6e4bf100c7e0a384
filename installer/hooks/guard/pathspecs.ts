// The files that the pathspecs of a git command refer to.
import { dirname, relative } from 'node:path';
import { followLinks, realPath } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { matchesPattern } from '../patterns.ts';
import { locate, SELECTED, WILDCARD, withoutWildcards } from '../shell/marks.ts';
import type { CommandLineState } from './command-line-state.ts';
import { type FileSet, fileSetsOf } from './file-set.ts';
import type { Work } from './work.ts';

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/;

export function everythingIn(root: string): FileSet {
  return { root, covers: ({ path }) => isInside(root, path), how: 'everything' };
}

function fileSetsOfPathspec(pathspec: string, cwd: string, top: string, state: CommandLineState): FileSet[] {
  const [magic = '', long = '', short = ''] = MAGIC.exec(pathspec) ?? [];
  const base = long.includes('top') || short.includes('/') ? top : cwd;
  const word = pathspec.slice(magic.length).replace(new RegExp(`(^|/)(${WILDCARD}?\\*)+$`), '$1.');
  const path = locate(base, word || '.');
  if (isInside(realPath(followLinks(path)), cwd)) return [everythingIn(realPath(followLinks(path)))];
  if (word.includes(SELECTED) || !/[*?[]/.test(word)) return fileSetsOf(path, true, state.selections);
  // What the shell leaves unmatched git matches itself, at any depth.
  const pattern = relative(top, withoutWildcards(path)).replaceAll('**/', '*');
  const covers = (work: Work): boolean =>
    [pattern, `${pattern}/*`].some((one) => matchesPattern(one, relative(top, work.path)));
  const fixed = followLinks(dirname(`${path.replace(/[\uFDD3*?[].*/s, '')}x`));
  return [
    ...fileSetsOf(path, true, state.selections),
    { root: isInside(top, fixed) ? fixed : top, covers, how: 'matched' },
  ];
}

/** With exclusions alone, or no pathspec at all, they mean the whole work tree. `cwd` is a real path. */
export function fileSetsOfPathspecs(pathspecs: string[], cwd: string, top: string, state: CommandLineState): FileSet[] {
  const isExclusion = (pathspec: string): boolean => /^:(\/?[!^]|\([^)]*exclude)/.test(pathspec);
  const read = (list: string[]): FileSet[] => list.flatMap((pathspec) => fileSetsOfPathspec(pathspec, cwd, top, state));
  const included = pathspecs.filter((pathspec) => !isExclusion(pathspec));
  const excluded = read(pathspecs.filter(isExclusion));
  return (included.length > 0 ? read(included) : [everythingIn(top)]).map((fileSet) => ({
    ...fileSet,
    covers: (work) => fileSet.covers(work) && !excluded.some(({ covers }) => covers(work)),
  }));
}
