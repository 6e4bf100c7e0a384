// A word is a plain string. A part of it that the guard cannot know is replaced by a mark: a code point that Unicode
// reserves for internal use. A mark therefore survives variables, pipes and `eval` just as the real text would.

/** Text that only running the command would tell. */
export const UNKNOWN = '\uFDD0';
/** A variable that nothing is seen to set. It may well be empty. */
export const UNSET = '\uFDD1';
/** Text that came from the network. */
export const DOWNLOADED = '\uFDD2';
/** Stands before an unquoted `*`, `?`, `[…]` or extended glob. */
export const WILDCARD = '\uFDD3';
/** Where the shell splits a word in two. */
export const SPLIT = '\uFDD4';
/** What git has stored of a file. It follows `UNKNOWN`. */
export const COMMITTED = '\uFDD6';
/** Stands on both sides of the number of a selection. */
export const SELECTED = '\uFDD5';

/** As the last name of a path: all that is in the folder, at any depth. */
export const WHOLE_TREE = `${WILDCARD}**`;

export function isKnown(word: string): boolean {
  return !/[\uFDD0-\uFDD2]/.test(word);
}

export function withWildcards(text: string): string {
  return text.replace(/[*?[]/g, `${WILDCARD}$&`);
}

export function withoutWildcards(word: string): string {
  return word.replaceAll(WILDCARD, '');
}

export function withoutSelections(word: string): string {
  return word.includes(SELECTED) ? word.replace(/\uFDD5\d+\uFDD5/g, '') : word;
}

/** The output of a program that reads these texts. It is unknown, but a download stays a download. */
export function derivedFrom(...texts: string[]): string {
  return texts.some((text) => text.includes(DOWNLOADED)) ? DOWNLOADED : UNKNOWN;
}

/** For a message. */
export function shown(word: string): string {
  return withoutWildcards(withoutSelections(word)).replace(/[\uFDD0-\uFDD6]+/g, '…');
}

/** The absolute path that a word names. `..` is kept, as links decide where it leads. */
export function locate(cwd: string, word: string): string {
  const path = word.startsWith('/') ? word : `${isKnown(word.charAt(0)) ? cwd : ''}/${word}`;
  const names = path.split('/');
  const firstUnknown = names.findIndex((name) => !isKnown(name));
  if (firstUnknown < 0) return path;
  return names.map((name, index) => (name === '..' && index > firstUnknown ? UNKNOWN : name)).join('/');
}
