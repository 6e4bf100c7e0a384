import { resolve } from 'node:path';
import { CLIENTS, type ClientId } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Label } from '../engine/plan.ts';
import type { Tree } from '../engine/tree.ts';
import type { Finding } from '../finding.ts';
import type { Table } from '../formats/config.ts';
import type { Kit } from '../kit/kit.ts';
import { STORE } from '../kit/layout.ts';
import { childPath, contractHome, expandHome, isInside } from '../paths.ts';
import type { Choices, HeldBlock, HeldConfig, Holding, Holdings } from './record.ts';

/**
 * `new`, `outdated`, `stale` (generated), `broken`, `replaced` (a link, by a file) and `retired` are what a run
 * changes. `edited`, `missing` and `yours` are what it leaves.
 */
export type State =
  'installed' | 'new' | 'outdated' | 'stale' | 'broken' | 'replaced' | 'retired' | 'edited' | 'missing' | 'yours';

export interface ItemState {
  client: ClientId;
  item: string;
  path: string;
  /** The setting, where the path is a shared file. */
  setting?: string;
  state: State;
}

export interface Clash {
  path: string;
  /** What the kit would give instead. */
  offered: Tree;
}

export interface Policy {
  /** Whether the user agreed that what they have at this path gives way. */
  replaces: (path: string) => boolean;
  /** Whether links and files that the user removed come back. */
  restores: boolean;
  /** Whether the kit's new, changed and retired items are followed. If not, what is installed is only mended. */
  upgrades: boolean;
  /** Paths whose content has just gone into the user's kit, and where in the kit. */
  adopts: ReadonlyMap<string, string>;
}

/** What the sites of one run share. */
export interface Run {
  context: Context;
  draft: Draft;
  policy: Policy;
  findings: Finding[];
  states: ItemState[];
  clashes: Clash[];
  /** The fingerprint of every copy in a store as dotrig wrote it, by real path. */
  copies: Map<string, string>;
  /** Copies that this run retires. */
  leaving: Set<string>;
  /** Edited copies whose content now stands somewhere else. */
  rescued: Set<string>;
  /** Config files that a step has parsed, by their text. */
  parsed: Map<string, Table>;
}

/** One client folder, being planned. A holding moves from `held` to `next` when it is dealt with; the rest retire. */
export interface Site extends Run {
  client: ClientId;
  folder: string;
  /** Undefined when dotrig is leaving this folder. */
  choices: Choices | undefined;
  /** What is selected of the kit. */
  kit: Kit;
  /** Whether the user's kit is in use and no longer has this item's id, or this setting's identity. */
  isWithdrawn: (name: string) => boolean;
  held: { entries: Map<string, Holding>; configs: Record<string, HeldConfig>; block?: HeldBlock };
  next: Holdings;
}

export function keyOf({ context, folder }: Site, path: string): string {
  return isInside(folder, path) ? path.slice(folder.length + 1) : contractHome(context.home, path);
}

export function pathOf({ context, folder }: Pick<Site, 'context' | 'folder'>, key: string): string {
  return resolve(folder, expandHome(context.home, key));
}

export function isStoreKey(key: string): boolean {
  return key.startsWith(`${STORE}/`);
}

export function isInAStore({ context, draft }: Run, path: string): boolean {
  const real = draft.resolve(path);
  return [context.claudeDir, context.codexDir].some((folder) =>
    isInside(draft.resolve(childPath(folder, STORE)), real),
  );
}

export function labelOf(site: Site, more: Omit<Label, 'group'> = {}): Label {
  return { group: CLIENTS[site.client].title, ...more };
}

export function noteState(site: Site, item: string, path: string, state: State, setting?: string): void {
  site.states.push({ client: site.client, item, path, setting, state });
}
