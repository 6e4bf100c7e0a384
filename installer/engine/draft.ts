import { dirname, relative } from 'node:path';
import { isJunk } from '../disk/junk.ts';
import { type Stat } from '../disk/stat.ts';
import { type FileView, type Listing, openView } from '../disk/view.ts';
import { Refusal } from '../errors.ts';
import { ancestry, childPath, splitPath } from '../paths.ts';
import { openDraftedDisk } from './drafted-disk.ts';
import { ABSENT, type Entry, type FileEntry, sameEntry, textContent } from './entry.ts';
import type { Change, CheckoutChange, EntryChange, KeyChange, Label } from './plan.ts';

/**
 * The disk as it will be once the changes so far are applied. Planners read and write here, so that each sees what
 * the others did, whichever link it came by. Nothing reaches the real disk. Paths are absolute.
 *
 * Where the disk ignores case, any spelling leads to what exists, and the paths that come back are spelt as that is.
 * To change a spelling, remove the old one first.
 */
export interface Draft {
  /** The path with every link followed. It need not exist. */
  resolve(path: string): string;
  /** The path with every link followed but the last component. */
  locate(path: string): string;
  /** What is at the path itself; for what a link leads to, pass `resolve(path)`. */
  stat(path: string): Stat;
  /** What the path leads to. */
  kindOf(path: string): Stat['kind'];
  entry(path: string): Entry;
  /** The bytes of the file that a path leads to. */
  content(path: string): Buffer | undefined;
  /** Follows links. Undefined when nothing is there; refuses anything but a UTF-8 file. */
  readText(path: string): string | undefined;
  /** Sorted names, without junk; none when the path does not lead to a folder. */
  list(folder: string): string[];
  listWithJunk(folder: string): string[];
  /** The draft as it is now, for the clients' model to read. A hidden path, given as `locate` has it, is absent. */
  view(isHidden?: (located: string) => boolean): FileView;
  /** Replaces what is at the path itself, creating the folders above it. Removing a folder also removes the junk in it. */
  put(path: string, entry: Entry, label: Label): void;
  /** Follows links, and keeps the mode of a file that is there. */
  writeText(path: string, text: string, label: Label): void;
  /** A new file with the mode that the user's umask gives. */
  newFile(content: Buffer | string, executable?: boolean): FileEntry;
  newFolder(): Entry;
  /** A relative link that leads from `path` to `destination`, for `put`. */
  linkTo(path: string, destination: string): Entry;
  /** Later reads see what `edit` wrote, but its writes never become changes. */
  assume(edit: (draft: Draft) => void): void;
  /** Adds a change that is not a whole entry. Below a checkout, the draft then reads from its `staging`. */
  add(change: KeyChange | CheckoutChange): void;
  changes(): Change[];
}

/** A draft for a step that only reads. */
export type DraftReader = Omit<Draft, 'put' | 'writeText' | 'add'>;

export function openDraft(umask: number): Draft {
  const disk = openDraftedDisk();
  const { resolve, locate, spelt, statAt, entryAt, list, listWithJunk } = disk;
  const ordered = new Set<Change>();

  function requireFolder(path: string, label: Label): void {
    if (statAt(resolve(path)).kind === 'folder') return;
    const { kind } = statAt(locate(path));
    if (kind === 'absent') return put(path, newFolder(), label);
    const problem = kind === 'link' ? 'this link does not lead to a folder' : 'a file stands where a folder should be';
    throw new Refusal(problem, 'Repair it or move it away, then run again.', { path });
  }

  /** A plan shows real paths, which the user may know only by the link that leads there. */
  function withLink(label: Label, path: string): Label {
    const link = ancestry(path).find((one) => statAt(locate(one)).kind === 'link');
    return link === undefined ? label : { link, ...label };
  }

  function put(path: string, after: Entry, label: Label): void {
    if (after.kind !== 'absent') requireFolder(dirname(path), label);
    const located = locate(path);
    const current = entryAt(located);
    if (current.kind === 'special') {
      throw new Refusal('this is not a regular file', 'Move it away, then run again.', { path });
    }
    if (sameEntry(current, after)) return;
    if (current.kind === 'folder')
      for (const name of listWithJunk(located).filter(isJunk)) remove(childPath(located, name), label);
    const earlier = disk.pendingAt(located);
    if (earlier) ordered.delete(earlier);
    const shown = located === path ? label : withLink(label, dirname(path));
    const before = earlier?.before ?? current;
    const change: EntryChange = { kind: 'entry', path: located, before, after, label: shown };
    disk.note(change, current);
    if (!sameEntry(change.before, after)) ordered.add(change);
  }

  function remove(located: string, label: Label): void {
    if (statAt(located).kind === 'folder') for (const name of list(located)) remove(childPath(located, name), label);
    put(located, ABSENT, label);
  }

  function newFile(content: Buffer | string, executable = false): FileEntry {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    return { kind: 'file', content: bytes, mode: (executable ? 0o777 : 0o666) & ~umask };
  }

  function newFolder(): Entry {
    return { kind: 'folder', mode: 0o777 & ~umask };
  }

  const draft: Draft = {
    resolve,
    locate,
    list,
    listWithJunk,
    put,
    newFile,
    newFolder,
    stat: (path) => statAt(locate(path)),
    kindOf: (path) => statAt(resolve(path)).kind,
    entry: (path) => entryAt(locate(path)),
    linkTo: (path, destination) => ({ kind: 'link', target: relative(dirname(locate(path)), locate(destination)) }),
    changes: () => [...ordered],
    content(path) {
      const entry = entryAt(resolve(path));
      return entry.kind === 'file' ? entry.content : undefined;
    },
    readText: (path) => textContent(path, entryAt(resolve(path)))?.toString(),
    writeText(path, text, label) {
      const destination = statAt(locate(path)).kind === 'link' ? resolve(path) : path;
      const existing = statAt(locate(destination));
      const entry = { ...newFile(text), ...(existing.kind === 'file' && { mode: existing.mode }) };
      put(destination, entry, destination === path ? label : withLink(label, path));
    },
    view(isHidden = () => false) {
      const visible = (path: string): Stat => {
        if (isHidden(path)) return ABSENT;
        const stat = statAt(path);
        return stat.kind === 'file' && disk.pendingAt(path) ? { ...stat, size: read(path).length } : stat;
      };
      const read = (path: string, length?: number): Buffer => (entryAt(path) as FileEntry).content.subarray(0, length);
      const listing = (folder: string): Listing =>
        listWithJunk(folder).map((name) => ({
          name,
          isDirectory: () => visible(childPath(folder, name)).kind === 'folder',
        }));
      const stat = (path: string): Stat => visible(spelt(path));
      return openView({ source: { stat, storedName: (path) => splitPath(spelt(path))[1], read, list: listing } });
    },
    add(change) {
      if (change.after !== undefined) requireFolder(dirname(change.path), {});
      ordered.add(change);
      if (change.kind === 'checkout') disk.stage(change);
    },
    assume(edit) {
      const real = [...ordered];
      edit(draft);
      ordered.clear();
      for (const change of real) ordered.add(change);
    },
  };
  return draft;
}
