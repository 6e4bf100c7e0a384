import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Context } from '../context.ts';
import { isJunk } from '../disk/junk.ts';
import { errorCode, Refusal } from '../errors.ts';
import { inConfigFile } from '../formats/config.ts';
import { json } from '../formats/json.ts';
import { ancestry } from '../paths.ts';
import { ABSENT, type FileEntry } from './entry.ts';
import { createFolders, removeFolderIfEmpty, stagingPath, writeEntry } from './write.ts';

/**
 * The version of the records and the journal. Raise it only together with a migration from the earlier ones. Format 1
 * has the same fields, but kept the merged settings in the store and no record in a client's folder. An install updates both.
 */
const FORMAT = 2;

const LAYOUT_FILE = 'state.json';

interface Layout {
  /** How many folders above the state folder were made for it. */
  createdParents: number;
}

export function stateFile(data: object): FileEntry {
  const text = `${JSON.stringify({ format: FORMAT, ...data }, null, 1)}\n`;
  return { kind: 'file', content: Buffer.from(text), mode: 0o600 };
}

/** Parses a file of the state folder. `isWhole` checks that the fields of `Data` are there. */
export function parseState<Data>(path: string, text: string, isWhole: (data: Partial<Data>) => boolean): Data {
  const data = inConfigFile(path, () => json.parse(text), 'Restore this file from a backup, or move it away.');
  if (typeof data.format === 'number' && data.format > FORMAT) {
    const problem = `a newer dotrig wrote this (format ${data.format}; this version reads ${FORMAT})`;
    throw new Refusal(problem, 'Update dotrig, then run again.', { path });
  }
  if (typeof data.format !== 'number' || data.format < 1 || !isWhole(data as Partial<Data>)) {
    throw new Refusal('this file is damaged', 'Restore it from a backup, or move it away.', { path });
  }
  return data as Data;
}

/** Unlike `namesIn`, it throws if the folder cannot be read: an unreadable journal must not pass for an empty one. */
export function listStateFolder(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !isJunk(name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
    throw error;
  }
}

function makeStateFolder(path: string): string | undefined {
  try {
    return createFolders(path);
  } catch (error) {
    // This is what a recursive mkdir reports on a read-only mount, as in a client's sandbox.
    if (errorCode(error) !== 'ENOENT') throw error;
    throw new Refusal(
      'this folder cannot be created',
      'dotrig keeps its records here. Run it outside any read-only sandbox, or set XDG_STATE_HOME to a writable folder.',
      {
        path,
      },
    );
  }
}

/** Creates the state folder, private to the user. */
export function openStateFolder({ stateDir }: Context): void {
  const outermost = makeStateFolder(stateDir);
  if (outermost === undefined) return;
  const createdParents = relative(outermost, stateDir).split('/').filter(Boolean).length;
  try {
    writeEntry(join(stateDir, LAYOUT_FILE), ABSENT, stateFile({ createdParents } satisfies Layout));
  } catch (error) {
    removeWithParents(stateDir, createdParents);
    throw error;
  }
}

function removeWithParents(stateDir: string, parents: number): void {
  for (const folder of ancestry(stateDir).slice(0, parents + 1)) removeFolderIfEmpty(folder);
}

/** Removes the state folder once it holds nothing, so that a run that was taken back leaves no trace. */
export function closeStateFolder({ stateDir }: Context): void {
  for (const name of ['journal', 'records']) {
    if (listStateFolder(join(stateDir, name)).length === 0) removeFolderIfEmpty(join(stateDir, name));
  }
  const path = join(stateDir, LAYOUT_FILE);
  const names = listStateFolder(stateDir);
  if (names.some((name) => ![path, stagingPath(path)].includes(join(stateDir, name)))) return;
  const isWhole = (data: Partial<Layout>): boolean => typeof data.createdParents === 'number';
  const layout = names.includes(LAYOUT_FILE)
    ? parseState<Layout>(path, readFileSync(path, 'utf8'), isWhole)
    : undefined;
  for (const name of names) rmSync(join(stateDir, name), { force: true });
  removeWithParents(stateDir, layout?.createdParents ?? 0);
}
