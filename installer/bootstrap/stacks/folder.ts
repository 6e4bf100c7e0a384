// The only way in which a detector sees the disk: read-only, and never outside the repository.
import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode, errorMessage, explained } from '../../errors.ts';
import type { Finding } from '../../finding.ts';
import { ConfigError } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import { bootstrapFinding } from '../codes.ts';

export interface Folder {
  path: string;
  /** Names, sorted. A link counts as a file. */
  files: string[];
  folders: string[];
  /** The folder at a relative path, if it is inside the repository and reached through no link. */
  at(path: string): Folder | undefined;
  /** This folder and those above it in the repository, nearest first. */
  upwards(): Folder[];
  /** A file that is missing gives nothing. So does one that is unreadable or broken, which is reported. */
  read<Data>(name: string, parse: (text: string) => Data): Data | undefined;
  text(name: string): string | undefined;
}

const MAX_MANIFEST_BYTES = 1024 * 1024;

function list(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    return [];
  }
}

function readManifest(top: string, path: string): string {
  if (!isInside(top, realpathSync.native(path))) throw new ConfigError('it is a link that leaves the repository');
  const stats = statSync(path);
  if (!stats.isFile()) throw new ConfigError('it is not a regular file');
  if (stats.size > MAX_MANIFEST_BYTES) throw new ConfigError('it is larger than 1 MiB');
  return new TextDecoder().decode(readFileSync(path)).replaceAll('\r\n', '\n');
}

function skipped(path: string, error: unknown): Finding {
  if (!(error instanceof ConfigError) && errorCode(error) === undefined) throw error;
  const message = `No commands are taken from this file: ${errorMessage(explained(error))}.`;
  const line = error instanceof ConfigError ? error.line : undefined;
  return bootstrapFinding(
    'bootstrap-manifest-skipped',
    path,
    message,
    'Correct it, and add its commands by hand.',
    line,
  );
}

/** Opens the real folder `start`, which lies in `top`. `problems` gains a finding for each file that is of no use. */
export function openFolder(top: string, start: string, problems: Map<string, Finding>): Folder {
  const opened = new Map<string, Folder>();

  const find = (path: string): Folder | undefined => {
    if (path === top || opened.has(path)) return open(path);
    if (!isInside(top, path)) return undefined;
    return find(dirname(path))?.folders.includes(basename(path)) ? open(path) : undefined;
  };

  const open = (path: string): Folder => {
    const known = opened.get(path);
    if (known) return known;
    const entries = list(path);
    const names = (isFolder: boolean): string[] =>
      entries.flatMap((entry) => (entry.isDirectory() === isFolder ? entry.name : [])).sort();
    const folder: Folder = {
      path,
      files: names(false),
      folders: names(true),
      at: (relative) => find(resolve(path, relative)),
      upwards: () => [folder, ...(path === top ? [] : open(dirname(path)).upwards())],
      text: (name) => folder.read(name, String),
      read(name, parse) {
        if (!folder.files.includes(name)) return undefined;
        const file = join(path, name);
        try {
          return parse(readManifest(top, file));
        } catch (error) {
          problems.set(file, skipped(file, error));
          return undefined;
        }
      },
    };
    opened.set(path, folder);
    return folder;
  };

  return open(start);
}

/** The first of `names` that the folder holds as a file. */
export function firstFile(folder: Folder, names: readonly string[]): string | undefined {
  return names.find((name) => folder.files.includes(name));
}

export function subfolders(folder: Folder): Folder[] {
  return folder.folders.flatMap((name) => folder.at(name) ?? []);
}
