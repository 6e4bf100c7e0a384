import { relative } from 'node:path';
import picomatch from 'picomatch';
import { ancestry, isInside } from '../paths.ts';
import { followLinks } from './disk.ts';

export interface Anchors {
  home: string;
  /** What a relative pattern starts from. */
  project: string;
}

function anchored(pattern: string, { home, project }: Anchors): [base: string, rest: string] {
  if (pattern === '~' || pattern.startsWith('~/')) return [home, pattern.slice(2)];
  if (pattern.startsWith('/')) return ['/', pattern.slice(1)];
  return pattern.includes('/') ? [project, pattern.replace(/^\.\//, '')] : ['/', `**/${pattern}`];
}

/**
 * Whether a pattern from the options covers an absolute path. A bare name matches at any depth, and a pattern that
 * matches a folder covers all that is in it.
 */
export function covers(pattern: string, path: string, anchors: Anchors): boolean {
  const [base, rest] = anchored(pattern.replace(/(?<=.)\/+$/, ''), anchors);
  const { base: fixed, glob } = picomatch.scan(rest, { unescape: true });
  const start = `${base}/${fixed}`.replace(/^\/+|\/+$/g, '');
  const matches = glob ? picomatch(glob, { dot: true, nonegate: true }) : (): boolean => true;
  return [`/${start}`, followLinks(`/${start}`)].some((folder) =>
    ancestry(path).some((candidate) => isInside(folder, candidate) && matches(relative(folder, candidate))),
  );
}
