import type { Folder } from './folder.ts';
import type { Runner, Task } from './task.ts';

/** In the order in which CLAUDE.md lists them. */
export const PURPOSES = [
  'install',
  'configure',
  'build',
  'test',
  'lint',
  'typecheck',
  'check',
  'format',
  'run',
] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Command {
  purpose: Purpose;
  /** Ready for a shell. Whatever it takes from a manifest has passed `isPlainWord`. */
  line: string;
  /** It is meant only to check the code. It gets an allow rule if nothing that it starts does more. */
  isCheck: boolean;
  /** It covers only part of its purpose, as end-to-end tests do, and so replaces no other command. */
  isPartial?: boolean;
  /** The task that it runs. */
  task?: Task;
}

export type Language =
  | 'node'
  | 'python'
  | 'rust'
  | 'go'
  | 'maven'
  | 'gradle'
  | 'ruby'
  | 'php'
  | 'dotnet'
  | 'elixir'
  | 'dart'
  | 'swift'
  | 'zig'
  | 'cmake';

/** What one tool's manifests say of one folder. */
export interface Stack {
  title: string;
  /** Unset for a task runner such as Make, whose tasks may be for any language. */
  language?: Language;
  name?: string;
  description?: string;
  commands: Command[];
  runner?: Runner;
  /** It shows no sign of a product, and probably serves only scripts or documentation. */
  isToolingOnly?: boolean;
  /** It may have tests, but the project's name should come from another stack. */
  buildsNothing?: boolean;
  /** Every package of this tool has the same commands, apart from the programs that it runs. */
  isUniform?: boolean;
  /** Where the commands run, if not in the folder itself. */
  runFrom?: Folder;
  /** The packages of its workspace. */
  members?: Folder[];
  /** Files that the manifest names as programs. */
  entryPoints?: string[];
}

/** `programs` are those that the project's instructions and CI start in the folder, or in one above it. */
export type Detector = (folder: Folder, programs: ReadonlySet<string>) => Stack | undefined;

const CHECKS: readonly Purpose[] = ['test', 'lint', 'typecheck', 'check'];

export function command(purpose: Purpose, line: string): Command {
  return { purpose, line, isCheck: CHECKS.includes(purpose) };
}

/** Whether a name is safe in a shell, in Markdown and in a permission rule, and cannot be mistaken for a flag. */
export function isPlainWord(name: string): boolean {
  return /^[\p{L}\p{N}_.][\p{L}\p{N}_.:+/-]{0,99}$/u.test(name);
}

const BUILD_LOGIC =
  /(?:^|[-_/])(?:xtask|gen|codegen|generate|update|release|fuzz|bench(?:es|marks?)?|examples?|tests?)(?:$|[-_])/;

/** Whether a program of this name may be the product, rather than something that builds or tests it. */
export function isProductName(name: string): boolean {
  return isPlainWord(name) && !BUILD_LOGIC.test(name);
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
}
