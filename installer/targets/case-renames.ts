// A kit may change the case of a name. Where the disk takes both spellings for one, the old has to go before the new
// can come: retiring it afterwards, as with any other name, would take the new one along.

import { folded } from '../disk/spelling.ts';
import type { Draft } from '../engine/draft.ts';
import { ABSENT } from '../engine/entry.ts';
import { ancestry, contractHome } from '../paths.ts';
import { type ClientPlan, decideEach } from './changes.ts';
import { type ClientFolder, keyOf } from './client-folder.ts';
import { type KeyedEntry, retireCopy, retireFile } from './compare/retired.ts';
import type { Decision } from './decision.ts';
import { findRecord, pathOf } from './record.ts';
import { isStoreKey } from './stores.ts';
import { storeCopiesOf, type Target } from './wanted/target.ts';

/** The entries that stand where a target will, under another spelling. */
function renamedInCase(folder: ClientFolder, files: readonly Target[]): KeyedEntry[] {
  const { draft, previous } = folder;
  const keys = new Set([...files, ...storeCopiesOf(files)].map(({ path }) => keyOf(folder, path)));
  const byFolded = new Map([...keys].map((key) => [folded(key), key]));
  return [...previous.entries].filter(([key]) => {
    const wanted = keys.has(key) ? undefined : byFolded.get(folded(key));
    return wanted !== undefined && draft.locate(pathOf(folder, wanted)) === draft.locate(pathOf(folder, key));
  });
}

/** A folder's name may be the part that changes. One that dotrig made goes once it is empty, and is made anew. */
function retireFolder({ context, draft, client }: ClientFolder, path: string): Decision {
  const isMade = findRecord(context, draft, client.id)?.folders.includes(contractHome(context.realHome, path));
  return isMade && draft.list(path).length === 0 ? { writes: [{ path, entry: ABSENT, label: {} }] } : {};
}

export function retireCaseRenames(draft: Draft, plan: ClientPlan, files: readonly Target[]): ClientPlan {
  const entries = plan.strategy.upgrades ? renamedInCase(plan, files) : [];
  if (entries.length === 0) return plan;
  const above = entries.flatMap(([key]) => ancestry(draft.locate(pathOf(plan, key))).slice(1));
  const retired = decideEach(draft, plan, entries, (folder, entry) =>
    isStoreKey(entry[0]) ? retireCopy(folder, new Set(), entry) : retireFile(folder, entry),
  );
  return decideEach(draft, retired, [...new Set(above)].sort().reverse(), retireFolder);
}
