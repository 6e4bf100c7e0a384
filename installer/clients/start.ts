import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { realOf } from '../disk/files.ts';
import { realPath } from '../disk/real.ts';
import { findRepository, type Repository } from '../disk/repository.ts';
import { type FileView, openView } from '../disk/view.ts';
import { explained, Refusal, UsageError } from '../errors.ts';
import { ancestry, childPath, isInside } from '../paths.ts';
import { MANAGED_FOLDER } from './claude/memory.ts';
import type { ConfigFolder } from './model.ts';

/** Where the machine-wide files are. Only tests change these. */
export interface Machine {
  /** Holds `etc` and `Library`. */
  systemRoot: string;
  /** Where an administrator keeps Claude Code's policy. */
  managedDir: string;
}

export const THIS_MACHINE: Machine = { systemRoot: '/', managedDir: MANAGED_FOLDER };

/** Where a client starts, and on which disk. */
export interface Start extends Machine {
  context: Context;
  disk: FileView;
  /** A real path, as a process sees its working folder. */
  folder: string;
  /**
   * The project's repository. A home folder that is a dotfiles repository does not count as the project of the folders
   * below it.
   */
  repository: Repository | undefined;
  /** Where the project begins: the repository's root, or else `folder`. */
  root: string;
  /** Whether the user's own files and settings are read. */
  withHome: boolean;
  /** Whether an administrator's files are read. */
  withPolicy: boolean;
  /** Whether installed plugins are read, along with the settings that switch plugins off. */
  withPlugins: boolean;
}

export type StartOptions = Partial<Pick<Start, 'disk' | 'withHome' | 'withPolicy' | 'withPlugins' | keyof Machine>>;

/** The real path of a folder that the user named. */
export function namedFolder(context: Context, name: string): string {
  const path = resolve(context.cwd, name);
  try {
    if (statSync(path).isDirectory()) return realPath(path);
  } catch (error) {
    const refusal = explained(error, path);
    throw refusal instanceof Refusal ? new UsageError(refusal.message, refusal.next, refusal.place) : refusal;
  }
  throw new UsageError('it is not a folder', 'Name a folder.', { path });
}

export function startAt(context: Context, folder: string, options: StartOptions = {}): Start {
  const { disk = openView(), withHome = true, withPolicy = withHome, withPlugins = withHome } = options;
  const { systemRoot, managedDir } = { ...THIS_MACHINE, ...options };
  const found = findRepository(disk, folder);
  const repository = found?.root === context.realHome ? undefined : found;
  return {
    context,
    disk,
    folder,
    repository,
    root: repository?.root ?? folder,
    withHome,
    withPolicy,
    withPlugins,
    systemRoot,
    managedDir,
  };
}

/** From `top` down to the start. */
export function foldersFrom(top: string, { folder }: Start): string[] {
  return ancestry(folder)
    .filter((path) => isInside(top, path))
    .reverse();
}

/**
 * The project's config folders called `name`, from `top` down to the start. The user's own folder is left out. Without
 * home, so is everything above the project.
 */
export function projectFolders(start: Start, top: string, name: string, userFolder: string): ConfigFolder[] {
  const { disk, withHome, root } = start;
  return foldersFrom(top, start)
    .map((folder) => childPath(folder, name))
    .filter((path) => (withHome ? realOf(disk, path) !== realOf(disk, userFolder) : isInside(root, path)))
    .map((path) => ({ level: 'project', path }));
}
