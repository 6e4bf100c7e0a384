import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isLitter } from '../disk/litter.ts';
import { followLinks } from '../disk/real.ts';
import { folded, isSamePath, storedNames } from '../disk/spelling.ts';
import { readStat, type Stat } from '../disk/stat.ts';
import { type FileView, type Listing, openView } from '../disk/view.ts';
import { attempt, explained, Refusal } from '../errors.ts';
import { ancestry, childPath, isInside, splitPath } from '../paths.ts';
import { ABSENT, type Entry, type FileEntry, readEntry, sameEntry, textContent } from './entry.ts';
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
  /** Sorted names, without litter; none when the path does not lead to a folder. */
  list(folder: string): string[];
  listWithLitter(folder: string): string[];
  /** The draft as it is now, for the clients' model to read. A hidden path, given as `locate` has it, is absent. */
  view(isHidden?: (located: string) => boolean): FileView;
  /** Replaces what is at the path itself, creating the folders above it. A folder that goes may hold only litter. */
  put(path: string, entry: Entry, label: Label): void;
  /** Follows links, and keeps the mode of a file that is there. */
  writeText(path: string, text: string, label: Label): void;
  /** A new file with the mode that the user's umask gives. */
  newFile(content: Buffer | string, executable?: boolean): FileEntry;
  newFolder(): Entry;
  /** A relative link that leads from `path` to `destination`, for `put`. */
  linkTo(path: string, destination: string): Entry;
  /** From now on the draft reads as if `edit` had been applied, although nothing of it will be. */
  assume(edit: (draft: Draft) => void): void;
  /** Adds a change that is not a whole entry. Below a checkout, the draft then reads from its `staging`. */
  add(change: KeyChange | CheckoutChange): void;
  changes(): Change[];
}

/** A draft for a step that only looks. */
export type DraftReader = Omit<Draft, 'put' | 'writeText' | 'add'>;

export function openDraft(umask: number): Draft {
  const pending = new Map<string, EntryChange>();
  const pendingNames = new Map<string, Set<string>>();
  const ordered = new Set<Change>();
  const stats = new Map<string, Stat>();
  const entries = new Map<string, Entry>();
  /** Cleared whenever a link comes or goes. */
  const resolved = new Map<string, string>();
  /** Cleared only when that link is among the `passed` paths, which are those on the way to any of these locations. */
  const locations = new Map<string, string>();
  const passed = new Set<string>();
  const staged: { path: string; staging: string; deleted: ReadonlySet<string> }[] = [];
  const storedName = storedNames();
  /** The spellings met so far, by their folded form. */
  const spellings = new Map<string, string[]>();
  /** Paths at which the disk answers with something that it spells otherwise. */
  const misspelt = new Set<string>();

  function inStaging(located: string): { path: string; isDeleted: boolean } | undefined {
    const mount = staged.find(({ path }) => isInside(path, located));
    return mount && { path: mount.staging + located.slice(mount.path.length), isDeleted: mount.deleted.has(located) };
  }

  /** Untracked files are not in the staging clone, and stay where they are. */
  function onDisk(located: string): string {
    const next = inStaging(located);
    return next && (next.isDeleted || readStat(next.path).kind !== 'absent') ? next.path : located;
  }

  /** A folder that takes the place of a link starts empty, whatever the disk shows through that link. */
  function isNewFolder(located: string): boolean {
    const before = pending.get(located)?.before;
    return before !== undefined && before.kind !== 'folder';
  }

  function statAt(located: string): Stat {
    const known = pending.get(located)?.after ?? stats.get(located);
    if (known) return known;
    const [folder] = splitPath(located);
    const isMasked = isNewFolder(folder) && !inStaging(located);
    if (misspelt.has(folder)) misspelt.add(located);
    const stat = isMasked || misspelt.has(located) ? ABSENT : exactStat(located);
    stats.set(located, stat);
    return stat;
  }

  /** What the disk has under this very spelling. */
  function exactStat(located: string): Stat {
    const path = onDisk(located);
    const stat = readStat(path);
    const stored = stat.kind === 'absent' ? undefined : storedName(path);
    if (stored === undefined || stored === splitPath(path)[1]) return stat;
    misspelt.add(located);
    spellingsOf(childPath(splitPath(located)[0], stored));
    return ABSENT;
  }

  /** Notes this one among them. */
  function spellingsOf(located: string): string[] {
    const key = folded(located);
    const met = spellings.get(key) ?? [];
    if (!met.includes(located)) met.push(located);
    spellings.set(key, met);
    return met;
  }

  /** What cannot be read counts, so that the refusal is left to whoever goes on to read it. */
  function exists(located: string): boolean {
    return attempt(() => statAt(located).kind) !== 'absent';
  }

  /** The spelling under which the path exists, or else the given one. */
  function spelt(located: string): string {
    const met = spellingsOf(located);
    if (exists(located) || met.length === 1) return located;
    const isAlias = (other: string): boolean =>
      splitPath(other)[0] === splitPath(located)[0] &&
      exists(other) &&
      (misspelt.has(located) || isSamePath(located, other));
    return met.find((other) => other !== located && isAlias(other)) ?? located;
  }

  function entryAt(located: string): Entry {
    const known = pending.get(located)?.after ?? entries.get(located);
    if (known) return known;
    const entry = readEntry(onDisk(located), statAt(located));
    entries.set(located, entry);
    return entry;
  }

  function targetOf(located: string): string | undefined {
    passed.add(located);
    const stat = statAt(located);
    return stat.kind === 'link' ? stat.target : undefined;
  }

  function resolve(path: string): string {
    const known = resolved.get(path);
    if (known !== undefined) return known;
    const located = path === '' ? '/' : locate(path);
    const real = statAt(located).kind === 'link' ? followLinks(located, '/', targetOf, spelt) : located;
    resolved.set(path, real);
    return real;
  }

  function locate(path: string): string {
    const known = locations.get(path);
    if (known !== undefined) return known;
    const slash = path.lastIndexOf('/');
    const name = path.slice(slash + 1);
    const parent = path.slice(0, slash);
    if (slash > 0) passed.add(locate(parent));
    const located =
      name === '' || name === '.' || name === '..'
        ? followLinks(path, '/', targetOf, spelt)
        : spelt(childPath(resolve(parent), name));
    locations.set(path, located);
    return located;
  }

  function forgetPaths(changed?: string): void {
    resolved.clear();
    if (changed === undefined || passed.has(changed)) locations.clear();
  }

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
      for (const name of listWithLitter(located).filter(isLitter)) remove(childPath(located, name), label);
    const earlier = pending.get(located);
    if (earlier) ordered.delete(earlier);
    const shown = located === path ? label : withLink(label, dirname(path));
    const before = earlier?.before ?? current;
    const change: EntryChange = { kind: 'entry', path: located, before, after, label: shown };
    pending.set(located, change);
    if (spellingsOf(located).length > 1) forgetPaths();
    else if (current.kind === 'link' || after.kind === 'link') forgetPaths(located);
    noteName(located);
    if (!sameEntry(change.before, after)) ordered.add(change);
  }

  function remove(located: string, label: Label): void {
    if (statAt(located).kind === 'folder') for (const name of list(located)) remove(childPath(located, name), label);
    put(located, ABSENT, label);
  }

  function namesOnDisk(folder: string): string[] {
    const places = [isNewFolder(folder) ? [] : folder, inStaging(folder)?.path ?? []].flat();
    try {
      return places.flatMap((place) => (readStat(place).kind === 'folder' ? readdirSync(place) : []));
    } catch (error) {
      throw explained(error, folder);
    }
  }

  function list(path: string): string[] {
    return listWithLitter(path).filter((name) => !isLitter(name));
  }

  function listWithLitter(path: string): string[] {
    const folder = resolve(path);
    if (statAt(folder).kind !== 'folder') return [];
    const names = new Set([...namesOnDisk(folder), ...(pendingNames.get(folder) ?? [])]);
    const isGone = (path: string): boolean =>
      (pending.has(path) || !!inStaging(path)) && statAt(path).kind === 'absent';
    return [...names].filter((name) => !isGone(childPath(folder, name))).sort();
  }

  function noteName(located: string): void {
    const [folder, name] = splitPath(located);
    pendingNames.set(folder, (pendingNames.get(folder) ?? new Set()).add(name));
  }

  function stage({ path, after, staging, deleted = [] }: CheckoutChange): void {
    stats.clear();
    entries.clear();
    misspelt.clear();
    forgetPaths();
    noteName(path);
    if (after === undefined) pending.set(path, { kind: 'entry', path, before: ABSENT, after: ABSENT, label: {} });
    else if (staging) staged.push({ path, staging, deleted: new Set(deleted.map((name) => join(path, name))) });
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
    listWithLitter,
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
        return stat.kind === 'file' && pending.has(path) ? { ...stat, size: read(path).length } : stat;
      };
      const read = (path: string, length?: number): Buffer => (entryAt(path) as FileEntry).content.subarray(0, length);
      const listing = (folder: string): Listing =>
        listWithLitter(folder).map((name) => ({
          name,
          isDirectory: () => visible(childPath(folder, name)).kind === 'folder',
        }));
      const stat = (path: string): Stat => visible(spelt(path));
      return openView({ source: { stat, storedName: (path) => splitPath(spelt(path))[1], read, list: listing } });
    },
    add(change) {
      if (change.after !== undefined) requireFolder(dirname(change.path), {});
      ordered.add(change);
      if (change.kind === 'checkout') stage(change);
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
