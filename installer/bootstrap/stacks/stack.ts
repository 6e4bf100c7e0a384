import { isTable, type Table, type Value } from '../../formats/config.ts';
import type { Folder } from './folder.ts';

/** In the order in which CLAUDE.md lists them. */
export const PURPOSES = ['install', 'build', 'test', 'lint', 'typecheck', 'check', 'format', 'run'] as const;
export type Purpose = (typeof PURPOSES)[number];

export interface Command {
  purpose: Purpose;
  /** Ready for a shell. Whatever it takes from a manifest has passed `isPlainWord`. */
  line: string;
  /** It only reports on the code, so it may run without a prompt. */
  isCheck: boolean;
}

/** What one tool's manifests say of one folder. */
export interface Stack {
  title: string;
  name?: string;
  description?: string;
  commands: Command[];
  /** Every package of this tool has the same commands, apart from the programs that it runs. */
  isUniform?: boolean;
  /** Where the commands run, if not in the folder itself. */
  runFrom?: Folder;
  /** The packages of its workspace. */
  members?: Folder[];
  /** Files that the manifest names as programs. */
  entryPoints?: string[];
}

export type Detector = (folder: Folder) => Stack | undefined;

const CHECKS: readonly Purpose[] = ['test', 'lint', 'typecheck', 'check'];

export function command(purpose: Purpose, line: string, isCheck = CHECKS.includes(purpose)): Command {
  return { purpose, line, isCheck };
}

/** Whether a name means only itself to a shell, to Markdown and to a permission rule, and cannot pass for a flag. */
export function isPlainWord(name: string): boolean {
  return /^[\p{L}\p{N}_.][\p{L}\p{N}_.:+/-]{0,99}$/u.test(name);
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
