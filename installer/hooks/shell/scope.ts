import type { SyntaxNode } from 'unbash';
import type { Environment } from '../../context.ts';
import { UNKNOWN, UNSET } from './marks.ts';
import type { Selection } from './selection.ts';

export type Remote = 'container' | 'host';

/** One program that a command line would start, with its wrappers taken off and its words expanded. */
export interface Invocation {
  /** Without its folder. */
  program: string;
  args: string[];
  cwd: string;
  stdin: string;
  /** It stands behind a test for a file, and the disk says that the test will skip it. */
  skipped: boolean;
  /** It runs in a container or on another host, so its paths are not this machine's. */
  remote: Remote | undefined;
  /** The words of its command before expansion, wrappers and assignments included. */
  written: string[];
  /** What the command line has set by then. */
  variables: ReadonlyMap<string, string[]>;
  /** For a redirection: the programs that run while its file is open, in its command and its pipeline. */
  beside?: Invocation[];
}

/** Shared by a command line and all its subshells. */
export interface SharedState {
  env: Environment;
  invocations: Invocation[];
  /** What the command line itself has put into files, by absolute path. */
  files: Map<string, string>;
  selections: Selection[];
  /** Follows a piece of syntax, and returns what it would print. */
  follow: (node: SyntaxNode, scope: ShellScope, stdin: string) => string;
  stepsLeft: number;
  depth: number;
}

/** The state of one shell. A subshell gets a copy. */
export interface ShellScope {
  shared: SharedState;
  cwd: string;
  /** The stack of `pushd`. */
  folders: string[];
  /** A plain variable is an array of one item. `@` holds the arguments. */
  variables: Map<string, string[]>;
  /** The value of a variable that is neither here nor in the environment. */
  otherVariables: typeof UNSET | typeof UNKNOWN;
  functions: Map<string, SyntaxNode>;
  skipped: boolean;
  remote: Remote | undefined;
  written: string[];
}

export class TooComplex extends Error {}

export function spend({ shared }: ShellScope, steps = 1): void {
  shared.stepsLeft -= steps;
  if (shared.stepsLeft < 0) throw new TooComplex('expands to too many words');
}

export function subshell(scope: ShellScope): ShellScope {
  const { folders, variables, functions } = scope;
  return { ...scope, folders: [...folders], variables: new Map(variables), functions: new Map(functions) };
}

export function itemsOf({ variables, shared }: ShellScope, name: string): string[] | undefined {
  const inherited = Object.hasOwn(shared.env, name) ? shared.env[name] : undefined;
  return variables.get(name) ?? (inherited === undefined ? undefined : [inherited]);
}

export function variable(scope: ShellScope, name: string): string {
  return itemsOf(scope, name)?.[0] ?? UNKNOWN;
}

export function record(scope: ShellScope, program: string, args: string[], stdin = ''): Invocation {
  const { cwd, skipped, remote, written } = scope;
  const invocation = { program, args, cwd, stdin, skipped, remote, written, variables: new Map(scope.variables) };
  scope.shared.invocations.push(invocation);
  return invocation;
}
