// Which files the pathspecs of a git command take in.
import { dirname, relative } from 'node:path';
import { followLinks, realPath } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { matchesPattern } from '../patterns.ts';
import { locate, SELECTED, WILDCARD } from '../shell/marks.ts';
import { type Extent, extentsOf } from './extent.ts';
import type { Line } from './line.ts';
import type { Work } from './work.ts';

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/;

export function everythingIn(root: string): Extent {
  return { root, covers: ({ path }) => isInside(root, path), how: 'everything' };
}

function extentsOfPathspec(pathspec: string, cwd: string, top: string, line: Line): Extent[] {
  const [magic = '', long = '', short = ''] = MAGIC.exec(pathspec) ?? [];
  const base = long.includes('top') || short.includes('/') ? top : cwd;
  const word = pathspec.slice(magic.length).replace(new RegExp(`(^|/)(${WILDCARD}?\\*)+$`), '$1.');
  const path = locate(base, word || '.');
  if (isInside(realPath(followLinks(path)), cwd)) return [everythingIn(realPath(followLinks(path)))];
  if (word.includes(SELECTED) || !/[*?[]/.test(word)) return extentsOf(path, true, line.selections);
  // What the shell leaves unmatched git matches itself, at any depth.
  const pattern = relative(top, path.replaceAll(WILDCARD, '')).replaceAll('**/', '*');
  const covers = (work: Work): boolean =>
    [pattern, `${pattern}/*`].some((one) => matchesPattern(one, relative(top, work.path)));
  const fixed = followLinks(dirname(`${path.replace(/[\uFDD3*?[].*/s, '')}x`));
  return [
    ...extentsOf(path, true, line.selections),
    { root: isInside(top, fixed) ? fixed : top, covers, how: 'matched' },
  ];
}

/** With exclusions alone, or no pathspec at all, they mean everything in `whole`. `cwd` is a real path. */
export function extentsOfPathspecs(pathspecs: string[], cwd: string, top: string, line: Line, whole = cwd): Extent[] {
  const isExclusion = (pathspec: string): boolean => /^:(\/?[!^]|\([^)]*exclude)/.test(pathspec);
  const read = (list: string[]): Extent[] => list.flatMap((pathspec) => extentsOfPathspec(pathspec, cwd, top, line));
  const included = pathspecs.filter((pathspec) => !isExclusion(pathspec));
  const excluded = read(pathspecs.filter(isExclusion));
  return (included.length > 0 ? read(included) : [everythingIn(whole)]).map((extent) => ({
    ...extent,
    covers: (work) => extent.covers(work) && !excluded.some(({ covers }) => covers(work)),
  }));
}
