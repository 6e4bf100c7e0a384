import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { findProgram } from '../../disk/programs.ts';
import { followLinks, statOf } from '../../disk/real.ts';
import { ancestry, isInside } from '../../paths.ts';
import type { Edit } from '../edits.ts';
import { askGit } from '../git.ts';
import type { HookContext } from '../io.ts';
import { covers } from '../patterns.ts';
import { projectFolders } from '../repository.ts';
import { FORMATTERS, type Formatter, type FormatterArguments } from './formatters.ts';
import { committedText, previousText, withLineEndsOf } from './previous-text.ts';
import { type Run, runnerOf } from './run.ts';

interface Formatting extends FormatterArguments {
  program: string;
  file: string;
  run: Run;
}

function installedProgram({ env }: HookContext, formatter: Formatter, folders: string[]): string | undefined {
  const places = folders.flatMap((folder) => formatter.installedIn.map((place) => join(folder, place)));
  const own = places.map((place) => join(place, formatter.program)).find((path) => statOf(path)?.isFile());
  return own ?? (formatter.fromPath ? findProgram(env, formatter.program) : undefined);
}

/** Empty for a file outside the session's project: a formatter's config is code, and only this project is trusted. */
function foldersAbove(context: HookContext, file: string, skipPaths: string[]): string[] {
  const project = projectFolders(context).find((folder) => isInside(folder, file));
  if (!project || /(^|\/)(node_modules|\.git)\//.test(relative(project, file))) return [];
  if (skipPaths.some((pattern) => covers(pattern, file, { home: context.home, project }))) return [];
  return ancestry(dirname(file)).filter((folder) => isInside(project, folder));
}

/** How to format a file, if at all. The nearest configuration decides. */
function planFormatting(
  context: HookContext,
  file: string,
  skipPaths: string[],
  deadline: number,
): Formatting | undefined {
  const folders = foldersAbove(context, file, skipPaths);
  for (const folder of folders) {
    const formatter = FORMATTERS.find(({ files, isConfiguredIn }) => files.test(file) && isConfiguredIn(folder, file));
    if (!formatter) continue;
    const program = installedProgram(context, formatter, folders);
    if (!program || askGit(context.env, dirname(file), ['check-ignore', '--', file])) return undefined;
    const run = runnerOf(program, formatter.runsBesideFile ? dirname(file) : folder, context.env, deadline);
    const args = formatter.args({ file, folder, folders, run });
    return args && { ...args, program, file, run };
  }
  return undefined;
}

function wasFormatted(context: HookContext, edit: Edit, { file, filter, run }: Formatting, current: string): boolean {
  /** Undefined for a text that does not parse. */
  const isFormatted = (text: string): boolean | undefined => {
    if (text === '') return true;
    const input = Buffer.from(withLineEndsOf(current, text));
    const { status, stdout } = run(filter, input);
    return status === 0 ? stdout.equals(input) : undefined;
  };
  const verdict = isFormatted(previousText(context, edit, file, current));
  if (verdict !== undefined) return verdict;
  // One edit may break the syntax and the next one mend it. The last commit then shows whether the file was formatted.
  const committed = committedText(context, file);
  const kept = committed === undefined ? undefined : isFormatted(committed);
  if (kept === undefined) throw new Error(`the formatter failed on the text that ${file} had before the edit`);
  return kept;
}

/** Skips a file that was unformatted before the edit, so that a small edit stays a small diff. Throws on a failure. */
export function formatEdited(context: HookContext, edit: Edit, skipPaths: string[], deadline: number): void {
  const file = followLinks(resolve(context.cwd, edit.path));
  const formatting = statOf(file)?.isFile() ? planFormatting(context, file, skipPaths, deadline) : undefined;
  if (!formatting) return;
  const current = readFileSync(file);
  if (!wasFormatted(context, edit, formatting, current.toString())) return;

  const { program, run, filter, inPlace } = formatting;
  const { status, stdout, stderr } = inPlace ? run(inPlace) : run(filter, current);
  if (status !== 0) throw new Error(`${program} failed: ${stderr.toString()}`);
  const hasNewText = !inPlace && stdout.length > 0 && !stdout.equals(current);
  if (hasNewText && readFileSync(file).equals(current)) writeFileSync(file, stdout);
}
