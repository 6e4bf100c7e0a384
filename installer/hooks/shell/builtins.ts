import { resolve } from 'node:path';
import { parseArguments } from './arguments.ts';
import { derivedFrom, isKnown, locate, SELECTED, UNKNOWN } from './marks.ts';
import { itemsOf, type ShellScope, variable } from './scope.ts';

type Builtin = (scope: ShellScope, args: string[], stdin: string) => void;

/** `cd` is assumed to succeed, because an earlier command in the same line may create the folder. */
export function changeFolder(scope: ShellScope, folder: string): void {
  scope.variables.set('OLDPWD', [scope.cwd]);
  scope.cwd = resolve(locate(scope.cwd, folder));
  scope.variables.set('PWD', [scope.cwd]);
}

function cd(scope: ShellScope, args: string[]): void {
  const [folder = variable(scope, 'HOME')] = parseArguments(args).operands;
  changeFolder(scope, folder === '-' ? variable(scope, 'OLDPWD') : folder);
}

function pushd(scope: ShellScope, args: string[]): void {
  const [folder = scope.folders.pop() ?? scope.cwd] = parseArguments(args).operands;
  scope.folders.push(scope.cwd);
  changeFolder(scope, folder);
}

function read(scope: ShellScope, args: string[], stdin: string): void {
  const names = parseArguments(args, { valued: '-d -n -N -p -t -u' }).operands;
  const [line = ''] = stdin.split('\n', 1);
  // Of a list with columns, the last holds the file.
  const takesLine = (name: string): boolean => name === names.at(-1) && (names.length === 1 || line.includes(SELECTED));
  for (const name of names) scope.variables.set(name, [line && takesLine(name) ? line : derivedFrom(stdin)]);
}

function mapfile(scope: ShellScope, args: string[], stdin: string): void {
  const [name = 'MAPFILE'] = parseArguments(args, { valued: '-d -n -O -s -u' }).operands;
  scope.variables.set(name, stdin ? stdin.trimEnd().split('\n') : [UNKNOWN]);
}

function set(scope: ShellScope, args: string[]): void {
  const { operands, beforeDashes } = parseArguments(args, { valued: '-o', inOrder: true });
  if (beforeDashes !== undefined) scope.variables.set('@', operands);
}

function shift(scope: ShellScope, [count = '1']: string[]): void {
  const args = itemsOf(scope, '@');
  if (args) scope.variables.set('@', isKnown(count) ? args.slice(Number(count)) : [UNKNOWN]);
}

function unset(scope: ShellScope, args: string[]): void {
  for (const name of parseArguments(args).operands) scope.variables.set(name, ['']);
}

/** The built-ins that change the state of the shell. */
export const BUILTINS = new Map<string, Builtin>([
  ['cd', cd],
  ['pushd', pushd],
  ['popd', (scope) => changeFolder(scope, scope.folders.pop() ?? scope.cwd)],
  ['read', read],
  ['mapfile', mapfile],
  ['readarray', mapfile],
  ['set', set],
  ['shift', shift],
  ['unset', unset],
]);
