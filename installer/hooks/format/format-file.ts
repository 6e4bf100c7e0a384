import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { findProgram, searchPath } from '../../disk/programs.ts';
import { followLinks, statOf } from '../../disk/real.ts';
import { errorCode } from '../../errors.ts';
import { ancestry, isInside } from '../../paths.ts';
import { askGit } from '../git.ts';
import type { HookContext } from '../io.ts';
import { covers } from '../patterns.ts';
import { projectFolders } from '../repository.ts';
import { FORMATTERS, type Formatter, type Job } from './formatters.ts';

export interface Formatting {
  program: string;
  args: string[];
  file: string;
  cwd: string;
  isFilter: boolean;
}

function installedProgram({ env }: HookContext, formatter: Formatter, { folders }: Job): string | undefined {
  const places = folders.flatMap((folder) => formatter.installedIn.map((place) => join(folder, place)));
  const own = places.map((place) => join(place, formatter.program)).find((path) => statOf(path)?.isFile());
  return own ?? (formatter.fromPath ? findProgram(env, formatter.program) : undefined);
}

/** Only a file of the session's own project is formatted: elsewhere the user has trusted no formatter's config. */
function foldersAbove(context: HookContext, file: string, skipPaths: string[]): string[] {
  const project = projectFolders(context).find((folder) => isInside(folder, file));
  if (!project || /(^|\/)(node_modules|\.git)\//.test(relative(project, file))) return [];
  if (skipPaths.some((pattern) => covers(pattern, file, { home: context.home, project }))) return [];
  return ancestry(dirname(file)).filter((folder) => isInside(project, folder));
}

/** How to format an edited file, if at all. The nearest configuration decides. */
export function planFormatting(context: HookContext, edited: string, skipPaths: string[]): Formatting | undefined {
  const file = followLinks(resolve(context.cwd, edited));
  if (!statOf(file)?.isFile()) return undefined;
  const folders = foldersAbove(context, file, skipPaths);
  for (const folder of folders) {
    const formatter = FORMATTERS.find(({ files, isConfiguredIn }) => files.test(file) && isConfiguredIn(folder));
    if (!formatter) continue;
    const job = { file, folder, folders };
    const program = installedProgram(context, formatter, job);
    const args = formatter.args(job);
    if (!program || !args || askGit(context.env, dirname(file), ['check-ignore', '--', file])) return undefined;
    const isFilter = formatter.isFilter ?? false;
    // A filter is told no path, and looks for its configuration from where it runs.
    return { program, args, file, cwd: isFilter ? dirname(file) : folder, isFilter };
  }
  return undefined;
}

function endProcessGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

/** Throws when the formatter fails or runs out of time. */
export function format({ env }: HookContext, formatting: Formatting, timeLimitMs: number): void {
  const { program, args, file, cwd, isFilter } = formatting;
  const before = isFilter ? readFileSync(file) : Buffer.alloc(0);
  // A group of its own lets the time limit reach the real program behind a launcher script.
  const ownGroup = { detached: true };
  const result = spawnSync(program, args, {
    ...ownGroup,
    cwd,
    env: { ...env, PATH: `${searchPath(env)}:${dirname(process.execPath)}`, RUSTUP_AUTO_INSTALL: '0' },
    input: before,
    timeout: timeLimitMs,
    killSignal: 'SIGKILL',
    maxBuffer: 64 * 1024 * 1024,
  });
  if (errorCode(result.error) === 'ETIMEDOUT') {
    endProcessGroup(result.pid);
    throw new Error(`${program} ran out of time`);
  }
  if (result.status !== 0) throw result.error ?? new Error(`${program} failed: ${result.stderr.toString()}`);

  const hasNewText = isFilter && result.stdout.length > 0 && !result.stdout.equals(before);
  if (hasNewText && readFileSync(file).equals(before)) writeFileSync(file, result.stdout);
}
