import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { explained, Refusal, UsageError } from '../errors.ts';
import { ConfigError, MAX_CONFIG_BYTES, type Table } from '../formats/config.ts';
import { type Disk, openDisk, readText } from './disk.ts';
import { findRepository, type Repository } from './repository.ts';
import { untilWorkLimit } from './work.ts';

/** Where a client starts. Everything that is asked about one start shares its disk, and so one work budget. */
export interface Start {
  context: Context;
  disk: Disk;
  /** A real path, as a process sees its working folder. */
  folder: string;
  repository: Repository | undefined;
  /** Where the project begins: the repository's root, or else `folder`. */
  root: string;
  /** Whether the files and settings of the user and the machine take part. */
  withHome: boolean;
}

/** The real path of a folder that the user named. */
export function namedFolder(context: Context, name: string): string {
  const path = resolve(context.cwd, name);
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    const refusal = explained(error, path);
    throw refusal instanceof Refusal ? new UsageError(refusal.message, refusal.next, refusal.place) : refusal;
  }
  throw new UsageError('it is not a folder', 'Name a folder.', { path });
}

export function startIn(context: Context, name: string, { withHome = true } = {}): Start {
  const disk = openDisk();
  const folder = namedFolder(context, name);
  const repository = untilWorkLimit(() => findRepository(disk, folder));
  return { context, disk, folder, repository, root: repository?.root ?? folder, withHome };
}

/** A client's settings. A file that does not parse sets nothing; saying so is the doctor's job. */
export function readSettings(disk: Disk, path: string, parse: (text: string) => Table): Table {
  const text = untilWorkLimit(() => readText(disk, path, MAX_CONFIG_BYTES));
  try {
    return text === undefined ? {} : parse(text);
  } catch (error) {
    if (error instanceof ConfigError) return {};
    throw error;
  }
}
