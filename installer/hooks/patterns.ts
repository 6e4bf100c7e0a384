import { relative, resolve } from 'node:path';
import { followLinks } from '../disk/real.ts';
import { folded, ignoresCaseAt } from '../disk/spelling.ts';
import { attempt } from '../errors.ts';
import { ancestry, isInside } from '../paths.ts';

interface Anchors {
  home: string;
  /** What a relative pattern starts from. */
  project: string;
}

const GLOB_CHARACTER = /[*?[{(]/;

/** Wildcards match dot files too, and a leading `!` negates nothing. */
export function matchesGlob(glob: string, text: string): boolean {
  if (glob === text || !GLOB_CHARACTER.test(glob)) return glob === text;
  // Loaded on demand: most calls meet no wildcard, and the guard runs on every one.
  const picomatch = require('picomatch') as typeof import('picomatch');
  return picomatch.isMatch(text, glob, { dot: true, nonegate: true, posix: true });
}

/** As `find` and git match: `*` crosses slashes, and braces are text. */
export function matchesPattern(pattern: string, text: string, ignoresCase = false): boolean {
  const source = pattern.replace(/\[[!^]?[^\]]+\]|\\?[^\w/]/g, (piece) => {
    if (piece.length > 2) return piece.replace('[!', '[^');
    return piece === '*' ? '.*' : piece === '?' ? '.' : `\\${piece.at(-1)}`;
  });
  return attempt(() => new RegExp(`^${source}$`, ignoresCase ? 'si' : 's').test(text)) ?? false;
}

/** For a basic or an extended POSIX expression. Undefined if JavaScript cannot read it. */
export function matchesRegex(pattern: string, text: string, ignoresCase = false): boolean | undefined {
  if (pattern.includes('[:')) return undefined;
  return attempt(() => new RegExp(pattern.replace(/\\([(|)])/g, '$1'), ignoresCase ? 'mi' : 'm').test(text));
}

/** The folder that a pattern is fixed to, and the glob below it. */
function split(pattern: string, { home, project }: Anchors): [folder: string, glob: string] {
  const names = pattern.split('/').filter(Boolean);
  const inHome = names[0] === '~';
  if (!inHome && names.length === 1 && !pattern.startsWith('/')) return ['/', `**/${names[0]}`];
  const firstGlob = names.findIndex((name) => GLOB_CHARACTER.test(name));
  const end = firstGlob < 0 ? names.length : firstGlob;
  const base = pattern.startsWith('/') ? '/' : project;
  return [resolve(inHome ? home : base, ...names.slice(inHome ? 1 : 0, end)), names.slice(end).join('/')];
}

/** The real path of a pattern's part before the first wildcard. */
export function fixedPart(pattern: string, anchors: Anchors): string {
  return followLinks(split(pattern, anchors)[0]);
}

/**
 * Whether a pattern from the options covers an absolute path. A bare name matches at any depth, and a pattern that
 * matches a folder covers all that is in it. Case and Unicode form matter only if they do on that disk.
 */
export function covers(pattern: string, path: string, anchors: Anchors): boolean {
  const [start, glob] = split(pattern, anchors);
  const folders = [...new Set([start, followLinks(start)])];
  const matches = (spell: (text: string) => string): boolean =>
    folders
      .map(spell)
      .some((folder) =>
        ancestry(spell(path)).some(
          (above) => isInside(folder, above) && matchesGlob(spell(glob), relative(folder, above)),
        ),
      );
  // Composed, so that `?` still stands for a letter with its accent.
  const loose = (text: string): string => folded(text).normalize('NFC');
  const isPlain = [...folders, path, glob].every((text) => loose(text) === text);
  return matches(String) || (!isPlain && matches(loose) && ignoresCaseAt(path));
}
