// The last step: decisions become changes in the draft, and a new record.

import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { ABSENT } from '../engine/entry.ts';
import { putTree } from '../engine/tree.ts';
import { ancestry, contractHome, expandHome } from '../paths.ts';
import { type ClientFolder, pathOf } from './client-folder.ts';
import type { Decision, Write } from './decision.ts';
import { findRecord, type Holdings } from './record.ts';

/** One client's folder part way through planning. `folder.previous` holds the entries that no decision has settled. */
export interface ClientPlan {
  folder: ClientFolder;
  decisions: readonly Decision[];
}

function draftWrite(draft: Draft, write: Write, group: string): void {
  const label = { group, ...write.label };
  if ('kind' in write) draft.add({ ...write, label });
  else if ('tree' in write) putTree(draft, write.path, write.tree, label);
  else if ('entry' in write) draft.put(write.path, write.entry, label);
  else draft.writeText(write.path, write.text, label);
}

/** Compares each thing and drafts its writes at once, so that the next one, whichever link it comes by, sees them. */
export function decideEach<Thing>(
  draft: Draft,
  { folder, decisions: earlier }: ClientPlan,
  things: Iterable<Thing>,
  compare: (folder: ClientFolder, thing: Thing) => Decision | Decision[],
): ClientPlan {
  const decisions = [...earlier];
  const entries = new Map(folder.previous.entries);
  for (const thing of things) {
    for (const decision of [compare(folder, thing)].flat()) {
      for (const write of decision.writes ?? []) draftWrite(draft, write, folder.client.title);
      if (decision.settles) entries.delete(decision.settles.key);
      decisions.push(decision);
    }
  }
  return { folder: { ...folder, previous: { ...folder.previous, entries } }, decisions };
}

/** The record's new content. Entries that nothing settled stay as they were. */
export function managedAfter({ folder, decisions }: ClientPlan): Omit<Holdings, 'folders'> {
  const settled = decisions.flatMap(({ settles }) => (settles?.entry ? [[settles.key, settles.entry] as const] : []));
  return {
    entries: Object.fromEntries([...settled, ...folder.previous.entries]),
    configs: Object.fromEntries(decisions.flatMap(({ config }) => (config ? [[config.file, config.managed]] : []))),
    block: decisions.findLast(({ block }) => block)?.block,
  };
}

/** The folders that dotrig has made for what it manages. Those that it no longer needs go, once they are empty. */
export function settleFolders(
  draft: Draft,
  folder: ClientFolder,
  { entries, configs }: Omit<Holdings, 'folders'>,
): string[] {
  const { context, client, choices } = folder;
  const places = [
    ...Object.keys(entries).map((key) => draft.locate(pathOf(folder, key))),
    ...Object.keys(configs).map((file) => draft.resolve(pathOf(folder, file))),
    ...(choices?.kit?.url ? [draft.locate(pathOf(folder, choices.kit.path))] : []),
  ];
  const above = new Set([...new Set(places.map(dirname))].flatMap(ancestry));
  const made = draft
    .changes()
    .filter((change) => change.kind === 'entry' && change.before.kind === 'absent' && above.has(change.path))
    .map(({ path }) => path);
  const earlier = findRecord(context, draft, client.id)?.record.folders ?? [];
  return pruneFolders(context, draft, [...earlier, ...made], above);
}

/** Removes those of the folders that are empty and not `needed`. Returns the others, as a record holds them. */
export function pruneFolders(
  context: Context,
  draft: Draft,
  folders: readonly string[],
  needed: ReadonlySet<string> = new Set(),
): string[] {
  const innermostFirst = [...new Set(folders.map((folder) => expandHome(context.realHome, folder)))].sort().reverse();
  const staying: string[] = [];
  for (const folder of innermostFirst.filter((path) => draft.outline(path).kind === 'folder')) {
    if (!needed.has(folder) && draft.list(folder).length === 0) draft.put(folder, ABSENT, {});
    else staying.unshift(contractHome(context.realHome, folder));
  }
  return staying;
}
