// The checkouts that a client's folder uses, by its record, and the removal of those that none uses any more.

import { dirname } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Finding } from '../findings/finding.ts';
import { draftCloneRemoval } from '../kit/clone.ts';
import type { SourceUse } from '../kit/kit.ts';
import { checkoutsFolder } from '../kit/sources/address.ts';
import { draftEntryRemoval, machineSourcesFile, readSourcesFile, SOURCES_GROUP } from '../kit/sources/sources-file.ts';
import { contractHome, expandHome } from '../paths.ts';
import type { ClientFolder } from './client-folder.ts';
import { findRecord, type ManagedState, otherRecords } from './record.ts';

type Uses = ManagedState['sources'];

export function checkoutsOf(context: Context, uses: Uses): string[] {
  return Object.values(uses ?? {}).flatMap(({ checkouts }) => checkouts.map((path) => expandHome(context.home, path)));
}

/** A repair leaves the links as they are, and so the checkouts too. */
export function sourcesAfter({ context, kit, previous, strategy }: ClientFolder): Uses {
  if (!strategy.upgrades) return previous.sources;
  const uses = Object.entries(kit.sources).map(([name, use]): [string, SourceUse] => [
    name,
    (kit.missing.includes(name) && previous.sources?.[name]) || {
      ...use,
      checkouts: use.checkouts.map((path) => contractHome(context.home, path)),
    },
  ]);
  return uses.length > 0 ? Object.fromEntries(uses) : undefined;
}

export function draftUnusedCheckouts(context: Context, draft: Draft, folders: readonly ClientFolder[]): Finding[] {
  const earlier = new Set(folders.flatMap(({ previous }) => checkoutsOf(context, previous.sources)));
  if (earlier.size === 0) return [];
  const others = otherRecords(
    context,
    draft,
    folders.map(({ client }) => client.id),
  );
  const used = new Set(
    [...folders.map(sourcesAfter), ...others.map(({ sources }) => sources)].flatMap((uses) =>
      checkoutsOf(context, uses),
    ),
  );
  // A record travels with its folder, so what it names is removed only from dotrig's own place.
  const isOurs = (path: string): boolean =>
    dirname(path) === checkoutsFolder(context) && draft.stat(path).kind === 'folder';
  const label = { group: SOURCES_GROUP, reason: 'no longer used' };
  return [...earlier]
    .filter((path) => !used.has(path) && isOurs(path))
    .flatMap((path) => draftCloneRemoval(context, draft, path, label));
}

/** The entries that `add` wrote go when dotrig leaves the last folder. Those that the user wrote stay. */
export function draftAddedRemoval(context: Context, draft: Draft, leaving: readonly ClientId[]): void {
  const added = leaving.flatMap((client) => findRecord(context, draft, client)?.choices.added ?? []);
  if (added.length === 0 || otherRecords(context, draft, leaving).length > 0) return;
  for (const source of readSourcesFile(draft, machineSourcesFile(context))) {
    if (added.includes(source.name)) draftEntryRemoval(draft, source);
  }
}
