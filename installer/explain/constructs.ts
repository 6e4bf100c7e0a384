import type { Construct } from '../formats/shell-line.ts';

const WORDS: Record<Construct, string> = {
  'syntax-error': 'a syntax error',
  pipe: 'a pipe',
  background: 'a command in the background',
  group: 'a group of commands',
  control: 'a condition or a loop',
  definition: 'a function, a `for` or a `case`',
  substitution: 'a command substitution',
  home: 'a variable',
  variable: 'a variable',
  braces: 'a list in braces',
  escape: 'a backslash escape',
  assignment: 'an assignment',
  redirection: 'a redirection',
  'here-document': 'a here-document',
};

export function commandContains(construct: Construct | undefined): string {
  return `the command line contains ${construct ? WORDS[construct] : 'more than plain words'}`;
}
