// The copy of the built-in kit inside a client's folder, which outlives the package that it came from.

import { basename, join } from 'node:path';
import type { Draft } from '../engine/draft.ts';
import { type Entry, isExecutable } from '../engine/entry.ts';
import type { Label } from '../engine/plan.ts';
import { fingerprint, readContent, readTree, type Tree, treeOf } from '../engine/tree.ts';
import { grantsOf } from '../kit/grants.ts';
import type { Item } from '../kit/items.ts';
import { STORE } from '../kit/layout.ts';
import { textAt } from '../kit/names.ts';
import { childPath } from '../paths.ts';
import { type Origin, place, type Target, write } from './place.ts';
import { isEditedCopy, RUNTIME } from './release.ts';
import { isStoreKey, pathOf, type Site } from './site.ts';

/** A kit's content with the modes of a new file, as the package or the kit may be read-only. */
export function copyOf(draft: Draft, source: string): Tree {
  const fresh = (entry: Entry): Entry => {
    if (entry.kind !== 'file') return entry.kind === 'folder' ? draft.newFolder() : entry;
    const file = draft.newFile(entry.content, isExecutable(entry));
    return { ...file, mode: file.mode & (entry.mode | 0o700) };
  };
  return new Map([...readContent(draft, source)].map(([name, entry]) => [name, fresh(entry)]));
}

function storeTarget(site: Site, item: string, name: string, origin: Origin, details = (): string[] => []): Target {
  const label = (): Label => ({ bulk: childPath(site.folder, STORE), reason: "dotrig's copies", details: details() });
  return { item, path: childPath(site.folder, name), origin, builtin: true, essential: true, label };
}

/**
 * Puts content into the store and returns what links to it. Under `--copy` there is no store, and no link. `details`
 * are shown when the copy changes behind a link that stays, and so has no line in the plan.
 */
export function supply(site: Site, item: string, name: string, content: Origin, details?: () => string[]): Origin {
  if (site.choices?.copy) return content;
  const key = childPath(STORE, name);
  const target = storeTarget(site, item, key, content, site.held.entries.has(key) ? details : undefined);
  place(site, target);
  site.copies.set(site.draft.resolve(target.path), site.next.entries[key]?.fingerprint ?? '');
  return { kind: 'link', to: target.path };
}

export function originOf(site: Site, item: Item): Origin {
  const { id, name, source, builtin } = item;
  if (!builtin && !site.choices?.copy) return { kind: 'link', to: source };
  const grants = (): string[] => grantsOf(site.draft, item).map((grant) => `${name}: ${grant}`);
  return supply(site, id, name, { kind: 'copy', tree: copyOf(site.draft, source) }, grants);
}

/** Claude Code's copy of a built-in item, as long as it has one that stays. */
export function claudeCopyOf(site: Site, { name, builtin }: Item): string | undefined {
  const path = join(site.context.claudeDir, STORE, name);
  const real = site.draft.resolve(path);
  const stays = site.copies.has(real) && !site.leaving.has(real) && site.draft.outline(real).kind !== 'absent';
  return builtin && stays ? path : undefined;
}

/** The text to convert for Codex, with any edit that the user made to Claude Code's copy. */
export function currentText(site: Site, item: Item): string {
  const copy = claudeCopyOf(site, item);
  return textAt(site.draft, copy !== undefined && isEditedCopy(site, site.draft.resolve(copy)) ? copy : item.source);
}

/** The hooks fall back on this Node. It is left alone while it exists, so that another Node is no reason to write. */
function nodePathFile(site: Site): Entry {
  const { draft, context, folder } = site;
  const noted = textAt(draft, join(folder, RUNTIME, 'node-path')).trimEnd();
  const works = noted.startsWith('/') && isExecutable(draft.outline(draft.resolve(noted)));
  return draft.newFile(`${works ? noted : context.nodePath}\n`);
}

/** The bundles behind the given launchers, and what all of them need. */
export function supplyRuntime(site: Site, launchers: readonly Item[]): void {
  if (launchers.length === 0) return;
  const { draft, context } = site;
  const folder = join(context.bundleDir, 'runtime');
  const bundles = launchers.map(({ name }) => `${basename(name, '.sh')}.cjs`);
  const names = draft.list(folder).filter((name) => !name.endsWith('.cjs') || ['start.cjs', ...bundles].includes(name));
  const trees = new Map(names.map((name) => [name, copyOf(draft, childPath(folder, name))]));
  trees.set('node-path', treeOf(nodePathFile(site)));
  for (const [name, tree] of trees) {
    const key = childPath(RUNTIME, name);
    const target = storeTarget(site, launchers[bundles.indexOf(name)]?.id ?? 'hooks', key, { kind: 'copy', tree });
    const held = site.held.entries.get(key);
    const found = fingerprint(readTree(draft, target.path));
    if (found === held?.fingerprint || found === fingerprint(tree)) place(site, target);
    else if (held || site.policy.upgrades) write(site, target, held ? 'broken' : 'new');
    site.held.entries.delete(key);
  }
}

/** Once a site has stocked its store, what it still holds from before is on its way out. */
export function markLeaving(site: Site): void {
  for (const key of site.held.entries.keys()) {
    if (isStoreKey(key)) site.leaving.add(site.draft.resolve(pathOf(site, key)));
  }
}
