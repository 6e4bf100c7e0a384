import type { Construct } from '../formats/shell-line.ts';

const WORDS: Record<Construct, string> = {
  'syntax-error': 'a syntax error',
  pipe: 'a pipe',
  background: 'a command in the background',
  group: 'a group in brackets',
  control: 'a condition or a loop',
  definition: 'a function, a `for` or a `case`',
  substitution: 'a nested command',
  home: 'a variable',
  variable: 'a variable',
  braces: 'a list in braces',
  escape: 'an escape',
  assignment: 'an assignment',
  redirection: 'a redirection',
  'here-document': 'a here-document',
};

export function lineHolds(construct: Construct | undefined): string {
  return `the line holds ${construct ? WORDS[construct] : 'more than plain words'}`;
}
