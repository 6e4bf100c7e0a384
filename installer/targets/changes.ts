// The last step: decisions become changes in the draft, and a new record.

import { dirname } from 'node:path';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { ABSENT } from '../engine/entry.ts';
import { putTree } from '../engine/tree.ts';
import { machineSourcesFile } from '../kit/sources/sources-file.ts';
import { ancestry, contractHome, expandHome } from '../paths.ts';
import { checkoutsOf, sourcesAfter } from './checkouts.ts';
import type { ClientFolder } from './client-folder.ts';
import type { Decision, Write } from './decision.ts';
import { draftRecord } from './draft-record.ts';
import { findRecord, type ManagedState, pathOf, recordPathIn } from './record.ts';

/** One client's folder part way through planning. Its `previous` entries are those that no decision has recorded yet. */
export interface ClientPlan extends ClientFolder {
  readonly decisions: readonly Decision[];
}

type Compare<Thing> = (folder: ClientFolder, thing: Thing) => Decision | Decision[];

function draftWrite(draft: Draft, write: Write, group: string): void {
  const label = { group, ...write.label };
  if ('kind' in write) draft.add({ ...write, label });
  else if ('tree' in write) putTree(draft, write.path, write.tree, label);
  else if ('entry' in write) draft.put(write.path, write.entry, label);
  else draft.writeText(write.path, write.text, label);
}

/** Compares each thing and drafts its writes at once, so that the next one, whichever link it comes by, sees them. */
export function decideEach<One>(draft: Draft, plan: ClientPlan, things: One[], compare: Compare<One>): ClientPlan {
  const decisions = [...plan.decisions];
  const entries = new Map(plan.previous.entries);
  for (const thing of things) {
    for (const decision of [compare(plan, thing)].flat()) {
      for (const write of decision.writes ?? []) draftWrite(draft, write, plan.client.title);
      if (decision.records) entries.delete(decision.records.key);
      decisions.push(decision);
    }
  }
  return { ...plan, previous: { ...plan.previous, entries }, decisions };
}

/** The record's new content. Entries without a decision stay as they were. */
function managedAfter(plan: ClientPlan): Omit<ManagedState, 'folders'> {
  const { previous, decisions } = plan;
  const settled = decisions.flatMap(({ records }) => (records?.entry ? [[records.key, records.entry] as const] : []));
  return {
    entries: Object.fromEntries([...settled, ...previous.entries]),
    configs: Object.fromEntries(decisions.flatMap(({ config }) => (config ? [[config.file, config.managed]] : []))),
    block: decisions.findLast(({ block }) => block)?.block,
    sources: sourcesAfter(plan),
  };
}

/** Adds the folders that dotrig made to the new record, and removes those that are empty and no longer needed. */
function settleFolders(draft: Draft, plan: ClientPlan): ManagedState {
  const { context, client, choices } = plan;
  const managed = managedAfter(plan);
  if (choices && draft.stat(plan.path).kind === 'absent') draft.put(plan.path, draft.newFolder(), {});
  const places = [
    ...(choices ? [draft.locate(recordPathIn(plan.path, client.id))] : []),
    ...Object.keys(managed.entries).map((key) => draft.locate(pathOf(plan, key))),
    ...Object.keys(managed.configs).map((file) => draft.resolve(pathOf(plan, file))),
    ...(choices?.kit?.url ? [draft.locate(pathOf(plan, choices.kit.path))] : []),
    ...checkoutsOf(context, managed.sources).map((path) => draft.locate(path)),
    ...(choices?.added ? [draft.resolve(machineSourcesFile(context))] : []),
  ];
  const above = new Set([...new Set(places.map(dirname))].flatMap(ancestry));
  const made = draft
    .changes()
    .filter((change) => change.kind === 'entry' && change.before.kind === 'absent' && above.has(change.path))
    .map(({ path }) => path);
  const earlier = findRecord(context, draft, client.id)?.folders ?? [];
  if (!choices) draftRecord(context, draft, client.id);
  return { ...managed, folders: pruneFolders(context, draft, [...earlier, ...made], above) };
}

export function draftRecords(draft: Draft, plans: readonly ClientPlan[]): void {
  const settled = plans.toReversed().map((plan) => [plan, settleFolders(draft, plan)] as const);
  for (const [{ context, client, choices }, managed] of settled.toReversed()) {
    if (choices) draftRecord(context, draft, client.id, { choices, ...managed });
  }
}

/** Removes those of the folders that are empty and not `needed`. Returns the others, as a record holds them. */
export function pruneFolders(context: Context, draft: Draft, folders: string[], needed = new Set<string>()): string[] {
  const innermostFirst = [...new Set(folders.map((folder) => expandHome(context.realHome, folder)))].sort().reverse();
  const staying: string[] = [];
  for (const folder of innermostFirst.filter((path) => draft.stat(path).kind === 'folder')) {
    if (!needed.has(folder) && draft.list(folder).length === 0) draft.put(folder, ABSENT, {});
    else staying.unshift(contractHome(context.realHome, folder));
  }
  return staying;
}

/** For `decideEach`, where the things are decisions already. */
export const asDecided: Compare<Decision> = (_folder, decision) => decision;
