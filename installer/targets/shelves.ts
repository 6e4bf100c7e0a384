// Agents, commands, skills and the rest: one target for each, beside the user's own.

import { dirname, join } from 'node:path';
import { fingerprint, NOTHING } from '../engine/tree.ts';
import { grantsOf } from '../kit/grants.ts';
import type { Item } from '../kit/items.ts';
import { listShelf, SHELVES } from '../kit/layout.ts';
import { nameOf } from '../kit/names.ts';
import { childPath } from '../paths.ts';
import { noteClash, place, type Target, takePlaceOf } from './place.ts';
import { leavesUsersFile, release } from './release.ts';
import { isInAStore, keyOf, noteState, type Site } from './site.ts';
import { originOf } from './store.ts';

export interface ShelfTarget extends Target {
  /** What the client will call it, where two things can have one name. */
  callName: () => string | undefined;
}

/** The item as the kit has it. Stocks the store on the way. */
export function targetOf(site: Site, item: Item, path = childPath(site.folder, item.name)): ShelfTarget {
  const applies = site.client === item.client;
  return {
    item: item.id,
    path,
    origin: originOf(site, item),
    builtin: item.builtin,
    // A hook that is wired to a missing script lets everything through, or blocks everything.
    essential: item.part === 'hooks',
    label: () => ({ details: applies ? grantsOf(site.draft, item) : [] }),
    callName: () => nameOf(site.draft, item.part, item.source, item.name),
  };
}

/** The user's own things that have a name, by that name. */
function rivalsIn(site: Site, folders: readonly string[], targets: readonly Target[]): Map<string, string[]> {
  const { draft } = site;
  const taken = new Set(targets.map(({ path }) => draft.locate(path)));
  const rivals = new Map<string, string[]>();
  for (const [folder, shelf] of folders.flatMap((root) => SHELVES[site.client].map((one) => [root, one] as const))) {
    if (shelf.part === 'hooks' || shelf.part === 'rules') continue;
    for (const name of listShelf(draft, childPath(folder, shelf.folder), shelf)) {
      const path = join(folder, shelf.folder, name);
      if (taken.has(draft.locate(path)) || site.held.entries.has(keyOf(site, path))) continue;
      const callName = nameOf(draft, shelf.part, path, childPath(shelf.folder, name));
      if (callName !== undefined) rivals.set(callName, [...(rivals.get(callName) ?? []), path]);
    }
  }
  return rivals;
}

/** Returns false when a rival of the target stays, so that the target must not come. */
function clearWay(site: Site, target: ShelfTarget, rivals: readonly string[]): boolean {
  const { draft } = site;
  const source = target.origin.kind === 'link' ? draft.resolve(target.origin.to) : undefined;
  // Where the two clients share one skills folder, the other's link serves both.
  const twin = rivals.find((path) => isInAStore(site, path) || draft.resolve(path) === source);
  if (twin !== undefined) {
    noteState(site, target.item, twin, 'installed');
    return false;
  }
  const staying = rivals.find((path) => !site.policy.replaces(path));
  if (staying !== undefined) {
    const message = `This has the same name as the kit's ${target.item}, so it stays and the kit's is left out.`;
    return noteClash(site, target, staying, message);
  }
  const origin = { kind: 'copy', tree: NOTHING } as const;
  for (const path of rivals) takePlaceOf(site, { item: target.item, path, origin, builtin: target.builtin });
  return true;
}

/** What gave way to an item stays away for as long as the item is there. */
function keepDisplaced(site: Site, items: ReadonlySet<string>): void {
  for (const [key, held] of site.held.entries) {
    if (held.fingerprint !== fingerprint(NOTHING) || !items.has(held.item)) continue;
    site.next.entries[key] = held;
    site.held.entries.delete(key);
  }
}

/** What retires but stays as the user's is handed back first, as it may bear the name of something that comes. */
function handBackNamed(site: Site, targets: readonly Target[]): void {
  const wanted = new Set(targets.map(({ path }) => keyOf(site, path)));
  for (const [key, held] of site.held.entries) {
    const hasName = /^(agents|commands|skills|output-styles)\//.test(held.item);
    if (hasName && !wanted.has(key) && leavesUsersFile(site, key, held)) release(site, key, held);
  }
}

/** Returns the paths that something else occupies. */
export function placeOnShelves(site: Site, targets: readonly ShelfTarget[]): Set<string> {
  const occupied = new Set<string>();
  if (targets.length === 0) return occupied;
  keepDisplaced(site, new Set(targets.map(({ item }) => item)));
  if (site.policy.upgrades) handBackNamed(site, targets);
  const folders = site.client === 'codex' ? [site.folder, dirname(sharedSkillsFolder(site))] : [site.folder];
  const rivals = rivalsIn(site, folders, targets);
  for (const target of targets) {
    const isUnrivalled = rivals.size === 0 || (site.policy.adopts.has(target.path) && !target.builtin);
    const named = isUnrivalled ? [] : (rivals.get(target.callName() ?? '') ?? []);
    if (!clearWay(site, target, named) || !place(site, target)) occupied.add(target.path);
  }
  return occupied;
}

export function sharedSkillsFolder({ context }: Pick<Site, 'context'>): string {
  return join(context.home, '.agents', 'skills');
}
