// The only way in which a detector sees the disk: read-only, and never outside the repository.
import { basename, dirname, join, resolve } from 'node:path';
import { readFile, realOf } from '../../disk/files.ts';
import { statOf } from '../../disk/real.ts';
import { type FileView, listFolder, openView } from '../../disk/view.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { describeUnreadable } from '../../findings/unreadable.ts';
import { withoutBom } from '../../formats/bom.ts';
import { ConfigError, orConfigError } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import { isVendored } from '../../source-folders/folders.ts';

export interface Folder {
  path: string;
  /** Names, sorted. A link counts as a file. */
  files: string[];
  folders: string[];
  /** The folder at a relative path, if it is inside the repository and reached through no link. */
  at(path: string): Folder | undefined;
  /** This folder and those above it in the repository, nearest first. */
  upwards(): Folder[];
  /** Returns nothing for a missing file. An unreadable or broken file also returns nothing, and is reported. */
  read<Data>(name: string, parse: (text: string) => Data): Data | undefined;
  text(name: string): string | undefined;
  /** Reads a file that is not a manifest, by its relative path. A failure is not reported. */
  peek(path: string): string | undefined;
}

const MAX_MANIFEST_BYTES = 1024 * 1024;
const MOST_SEARCHED = 30;

function readManifest(disk: FileView, top: string, path: string): string {
  if (!isInside(top, realOf(disk, path))) throw new ConfigError('it is a link that leaves the repository');
  const text = readFile(disk, path, MAX_MANIFEST_BYTES) ?? '';
  if (typeof text !== 'string') throw new ConfigError(describeUnreadable(text));
  return withoutBom(text).replace(/\r\n?/g, '\n');
}

function skipped(path: string, error: unknown): Finding {
  if (!(error instanceof ConfigError)) throw error;
  const message = `dotrig takes no commands from this file: ${error.message}.`;
  const fix = 'Correct the file, and add its commands to CLAUDE.md by hand.';
  return finding('bootstrap-manifest-skipped', { path, line: error.line }, message, fix);
}

/** Opens the real folder `start`, which lies in `top`. Each broken manifest adds a finding to `problems`. */
export function openFolder(top: string, start: string, problems: Map<string, Finding>): Folder {
  const disk = openView();
  const opened = new Map<string, Folder>();

  const find = (path: string): Folder | undefined => {
    if (path === top || opened.has(path)) return open(path);
    if (!isInside(top, path)) return undefined;
    return find(dirname(path))?.folders.includes(basename(path)) ? open(path) : undefined;
  };

  const open = (path: string): Folder => {
    const known = opened.get(path);
    if (known) return known;
    const entries = listFolder(disk, path) ?? [];
    const names = (isFolder: boolean): string[] =>
      entries.flatMap((entry) => (entry.isDirectory() === isFolder ? entry.name : [])).sort();
    const folder: Folder = {
      path,
      files: names(false),
      folders: names(true),
      at: (relative) => find(resolve(path, relative)),
      upwards: () => [folder, ...(path === top ? [] : open(dirname(path)).upwards())],
      text: (name) => folder.read(name, String),
      peek(relative) {
        if (!hasFile(folder, relative)) return undefined;
        const text = orConfigError(() => readManifest(disk, top, resolve(path, relative)));
        return typeof text === 'string' ? text : undefined;
      },
      read(name, parse) {
        if (!folder.files.includes(name)) return undefined;
        const file = join(path, name);
        try {
          return parse(readManifest(disk, top, file));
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

export function hasFile(folder: Folder, path: string): boolean {
  return folder.at(dirname(path))?.files.includes(basename(path)) ?? false;
}

export function hasPath(folder: Folder, path: string): boolean {
  return folder.at(path) !== undefined || hasFile(folder, path);
}

export function subfolders(folder: Folder): Folder[] {
  return folder.folders.flatMap((name) => folder.at(name) ?? []);
}

/** The path of a file in `start` or a little below it. The nearest comes first, and the search is short. */
export function findFile(start: Folder | undefined, isWanted: (name: string) => boolean): string | undefined {
  const queue = start ? [start] : [];
  for (const folder of queue) {
    const found = folder.files.find(isWanted);
    if (found !== undefined) return join(folder.path, found);
    const names = folder.folders.filter((name) => !/^\.|^fixtures$/.test(name) && !isVendored(name));
    queue.push(...names.slice(0, MOST_SEARCHED - queue.length).flatMap((name) => folder.at(name) ?? []));
  }
  return undefined;
}

/** How to start a build tool: through the project's wrapper script where it has one. */
export function wrapperOr(program: string, folder: Folder, wrapper: string): string {
  const stats = folder.files.includes(wrapper) && statOf(join(folder.path, wrapper));
  if (!stats) return program;
  // A wrapper that was committed on Windows has no run bit.
  return stats.mode & 0o100 ? `./${wrapper}` : `sh ./${wrapper}`;
}
