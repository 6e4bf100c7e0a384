import { isTable, type Table, type Value } from '../../formats/config.ts';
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
  /** It is meant only to report on the code. It may run without a prompt if all that it sets off does no more. */
  isCheck: boolean;
  /** It does only a part of its purpose, as end-to-end tests do, and so replaces no other command. */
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
  /** A task runner such as Make has none: its tasks may be about any. */
  language?: Language;
  name?: string;
  description?: string;
  commands: Command[];
  runner?: Runner;
  /** Nothing shows that it builds a product. Beside a stack that does, it only serves scripts or documentation. */
  isHelper?: boolean;
  /** It may have tests, but another stack is the one that names the project. */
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

export function command(purpose: Purpose, line: string, isCheck = CHECKS.includes(purpose)): Command {
  return { purpose, line, isCheck };
}

/** Whether a name means only itself to a shell, to Markdown and to a permission rule, and cannot pass for a flag. */
export function isPlainWord(name: string): boolean {
  return /^[\p{L}\p{N}_.][\p{L}\p{N}_.:+/-]{0,99}$/u.test(name);
}

const BUILD_LOGIC =
  /(?:^|[-_/])(?:xtask|gen|codegen|generate|update|release|fuzz|bench(?:es|marks?)?|examples?|tests?)(?:$|[-_])/;

/** Whether a program of this name may be the product, rather than something that builds or tests it. */
export function isProductName(name: string): boolean {
  return isPlainWord(name) && !BUILD_LOGIC.test(name);
}

// Manifests hold anything. These read a value as the expected type, and anything else as absent.

export function asText(value: Value | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asTable(value: Value | undefined): Table {
  return isTable(value) ? value : {};
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
}
