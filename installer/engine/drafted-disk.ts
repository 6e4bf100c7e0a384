// What a draft reads: the real disk, with the pending changes laid over it.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isJunk } from '../disk/junk.ts';
import { followLinks } from '../disk/real.ts';
import { folded, isSamePath, storedNames } from '../disk/spelling.ts';
import { readStat, type Stat } from '../disk/stat.ts';
import { attempt, explained } from '../errors.ts';
import { childPath, isInside, splitPath } from '../paths.ts';
import { ABSENT, type Entry, readEntry } from './entry.ts';
import type { CheckoutChange, EntryChange } from './plan.ts';

/** A `located` path is free of links but for its last name. */
interface DraftedDisk {
  resolve: (path: string) => string;
  locate: (path: string) => string;
  spelt: (located: string) => string;
  statAt: (located: string) => Stat;
  entryAt: (located: string) => Entry;
  list: (folder: string) => string[];
  listWithJunk: (folder: string) => string[];
  pendingAt: (located: string) => EntryChange | undefined;
  /** Adds a pending change. `current` is the entry that it replaces. */
  note: (change: EntryChange, current: Entry) => void;
  stage: (change: CheckoutChange) => void;
}

export function openDraftedDisk(): DraftedDisk {
  const pending = new Map<string, EntryChange>();
  const pendingNames = new Map<string, Set<string>>();
  const stats = new Map<string, Stat>();
  const entries = new Map<string, Entry>();
  const listings = new Map<string, string[]>();
  /** Cleared whenever a link comes or goes. */
  const resolved = new Map<string, string>();
  /** Cleared only when a link changes that lies `onTheWay` to one of these locations. */
  const locations = new Map<string, string>();
  const onTheWay = new Set<string>();
  const staged: { path: string; staging: string; deleted: ReadonlySet<string> }[] = [];
  const storedName = storedNames();
  /** The spellings met so far, by their folded form. */
  const spellings = new Map<string, string[]>();
  /** Paths that exist on a case-insensitive disk, but under another spelling. */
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

  /** All known spellings of the path, which now include this one. */
  function spellingsOf(located: string): string[] {
    const key = folded(located);
    const met = spellings.get(key) ?? [];
    if (!met.includes(located)) met.push(located);
    spellings.set(key, met);
    return met;
  }

  /** An unreadable path counts as existing, so that the caller who reads it gets the error. */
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
    onTheWay.add(located);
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
    if (slash > 0) onTheWay.add(locate(parent));
    const located =
      name === '' || name === '.' || name === '..'
        ? followLinks(path, '/', targetOf, spelt)
        : spelt(childPath(resolve(parent), name));
    locations.set(path, located);
    return located;
  }

  function forgetPaths(changed?: string): void {
    resolved.clear();
    if (changed === undefined || onTheWay.has(changed)) locations.clear();
  }

  function namesOnDisk(folder: string): string[] {
    const places = [isNewFolder(folder) ? [] : folder, inStaging(folder)?.path ?? []].flat();
    try {
      return places.flatMap((place) => {
        const names = listings.get(place) ?? (readStat(place).kind === 'folder' ? readdirSync(place) : []);
        listings.set(place, names);
        return names;
      });
    } catch (error) {
      throw explained(error, folder);
    }
  }

  function list(path: string): string[] {
    return listWithJunk(path).filter((name) => !isJunk(name));
  }

  function listWithJunk(path: string): string[] {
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
    listings.clear();
    misspelt.clear();
    forgetPaths();
    noteName(path);
    if (after === undefined) pending.set(path, { kind: 'entry', path, before: ABSENT, after: ABSENT, label: {} });
    else if (staging) staged.push({ path, staging, deleted: new Set(deleted.map((name) => join(path, name))) });
  }

  function note(change: EntryChange, current: Entry): void {
    const { path, after } = change;
    pending.set(path, change);
    if (spellingsOf(path).length > 1) forgetPaths();
    else if (current.kind === 'link' || after.kind === 'link') forgetPaths(path);
    noteName(path);
  }

  const pendingAt = (located: string): EntryChange | undefined => pending.get(located);
  return { resolve, locate, spelt, statAt, entryAt, list, listWithJunk, pendingAt, note, stage };
}
