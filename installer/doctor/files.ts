// Reading that cannot hang or throw: whatever is wrong with a file becomes one finding.
import * as fs from 'node:fs';
import { extname, join } from 'node:path';
import { errorCode, errorMessage, explained } from '../errors.ts';
import { type Check, type Diagnosis, finding } from './diagnosis.ts';
import { quoted } from './wording.ts';

export interface Entry {
  name: string;
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

export interface ReadOptions {
  /** What a link that dangles costs, where that differs from an unusable file. */
  lossIfAbsent?: string;
  maxBytes?: number;
}

const MIB = 1024 * 1024;
const MAX_FILE_BYTES = 4 * MIB;
const MAX_FOLDERS = 10_000;
const NEVER_WALKED = ['.git', 'node_modules'];

/** Follows links. Anything that cannot be reached counts as absent. */
export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function linkTarget(path: string): string | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

export function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    return path;
  }
}

function unreadable(path: string, problem: string, loss: string, fix: string): Diagnosis {
  return finding('file-unreadable', { path }, `It cannot be read (${problem}), so ${loss}.`, fix);
}

/** Follows links. A path that is simply not there is no finding. */
function* reach(path: string, loss: string, lossIfAbsent = loss): Check<fs.Stats | undefined> {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats) return stats;
  } catch (error) {
    if (errorCode(error) !== 'ENOTDIR') {
      yield unreadable(path, errorMessage(explained(error)), loss, 'Check its links, and the mode of its folder.');
      return undefined;
    }
  }
  const target = linkTarget(path);
  if (target === undefined) return undefined;
  const message = `It links to ${quoted(target)}, which does not exist, so ${lossIfAbsent}.`;
  yield finding('link-dangling', { path }, message, 'Restore the target, or remove the link.');
  return undefined;
}

/** `loss` says what the user is without when the file is unusable, as in "the agent is missing". */
export function* readText(path: string, loss: string, options: ReadOptions = {}): Check<string | undefined> {
  const { maxBytes = MAX_FILE_BYTES, lossIfAbsent } = options;
  const stats = yield* reach(path, loss, lossIfAbsent);
  // A link to /dev/null is a common way to blank a file.
  if (!stats || stats.isCharacterDevice()) return undefined;
  if (!stats.isFile()) {
    yield unreadable(path, stats.isDirectory() ? 'it is a folder' : 'it is no regular file', loss, 'Move it away.');
  } else if (stats.size > maxBytes) {
    const message = `It is larger than ${maxBytes / MIB} MiB, far past any real configuration, and was not checked.`;
    yield finding('file-unreadable', { path }, message, 'Trim it, or move it away.');
  } else {
    try {
      const text = fs.readFileSync(path, 'utf8');
      if (!text.includes('\0')) return text;
      yield unreadable(path, 'it is binary, or UTF-16', loss, 'Save it as UTF-8 text.');
    } catch (error) {
      yield unreadable(path, errorMessage(explained(error)), loss, 'Check its owner and mode.');
    }
  }
  return undefined;
}

/** Editors leave dangling links such as `.#notes.md` as locks. */
function looksLoadable(name: string): boolean {
  return !name.startsWith('.') && ['', '.md', '.toml', '.rules'].includes(extname(name).replace(/^\.\d+$/, ''));
}

/** The entries of a folder by name, with links followed. A dangling one is a finding if its name `mayMatter`. */
export function* listFolder(folder: string, loss: string, mayMatter = looksLoadable): Check<Entry[]> {
  if (!(yield* reach(folder, loss))) return [];
  let found: fs.Dirent[];
  try {
    found = fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    yield unreadable(folder, errorMessage(explained(error)), loss, 'Make it a folder that you can read.');
    return [];
  }
  const entries: Entry[] = [];
  for (const entry of found.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const { name } = entry;
    const path = join(folder, name);
    const isLink = entry.isSymbolicLink();
    const target = isLink ? statOf(path) : entry;
    if (target) entries.push({ name, path, isLink, isFolder: target.isDirectory() });
    else if (mayMatter(name)) yield* reach(path, loss);
  }
  return entries;
}

/** Every file below a folder, through links. A real folder is entered once. */
export function* walkFiles(root: string, loss: string, enters = (_folder: Entry) => true): Check<Entry[]> {
  const files: Entry[] = [];
  const seen = new Set<string>();
  const queue = [root];
  for (const folder of queue) {
    const real = realPath(folder);
    if (seen.has(real)) continue;
    if (seen.add(real).size > MAX_FOLDERS) {
      const message = 'It holds too many folders to be configuration, and the rest of them were not checked.';
      yield finding('file-unreadable', { path: root }, message, 'Look for a link in it that leads somewhere large.');
      break;
    }
    for (const entry of yield* listFolder(folder, loss)) {
      if (!entry.isFolder) files.push(entry);
      else if (!NEVER_WALKED.includes(entry.name) && enters(entry)) queue.push(entry.path);
    }
  }
  return files;
}
