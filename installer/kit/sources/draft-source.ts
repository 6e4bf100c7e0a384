// Adds a source's pinned commits to the draft as checkouts, and pins what has no pin yet.

import type { Context } from '../../context.ts';
import type { Draft } from '../../engine/draft.ts';
import { orRefusal } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { firstOf } from '../../formats/printable.ts';
import { CHECK_THE_REMOTE } from '../clone.ts';
import { checkoutOf, type Remote, withoutLogin } from './address.ts';
import { pinOf } from './catalog-items.ts';
import type { Fetch } from './fetch.ts';
import { chosenRemotePlugins } from './read.ts';
import { draftEntry, remoteOf, SOURCES_GROUP, type Source, sourceOrigin } from './sources-file.ts';

export interface FetchRun {
  context: Context;
  draft: Draft;
  fetch: Fetch;
  /** An installed plugin must not be removed just because its repository cannot be reached. */
  isInstalled: (source: string, item: string) => boolean;
  /** Why something could not be fetched, until `draftSource` reports it. */
  failures: string[];
}

/** Returns the commit. It needs no network where the checkout is there. */
function draftCheckout({ context, draft, fetch, failures }: FetchRun, remote: Remote): string {
  const isThere = (commit: string): boolean => draft.stat(checkoutOf(context, remote, commit)).kind !== 'absent';
  if (remote.commit !== undefined && isThere(remote.commit)) return remote.commit;
  const fetched = fetch(remote);
  const commit = remote.commit ?? fetched.commit;
  if (isThere(commit)) return commit;
  failures.push(...fetched.failures);
  const label = { group: SOURCES_GROUP, reason: withoutLogin(remote.url) };
  const path = draft.locate(checkoutOf(context, remote, commit));
  draft.add({ kind: 'checkout', path, after: fetched.commit, staging: fetched.staging, label });
  return commit;
}

/** Drafts only the source's own repository, which is enough to list its items. */
export function draftRepository(fetchRun: FetchRun, source: Source): Source {
  const remote = remoteOf(fetchRun.context, source);
  return remote ? { ...source, commit: draftCheckout(fetchRun, remote) } : source;
}

/** Drafts the source, its chosen plugins and its entry in sources.toml. Reports what could not be fetched. */
export function draftSource(fetchRun: FetchRun, given: Source): Finding[] {
  const { context, draft, isInstalled, failures } = fetchRun;
  const source = draftRepository(fetchRun, given);
  const pins = chosenRemotePlugins(context, draft, sourceOrigin(context, source)).flatMap(({ id, name, remote }) => {
    const commit = orRefusal(() =>
      draftCheckout(fetchRun, { ...remote, commit: remote.commit ?? pinOf(source, name) }),
    );
    if (typeof commit === 'string') return remote.commit === undefined ? [[name, commit] as const] : [];
    if (isInstalled(source.name, id)) throw commit;
    failures.push(commit.message);
    return [];
  });
  const plugins = { ...source.plugins, ...Object.fromEntries(pins) };
  draftEntry(draft, { ...source, plugins: Object.keys(plugins).length > 0 ? plugins : undefined });
  if (failures.length === 0) return [];
  const message = `Part of the source ${source.name} could not be fetched: ${firstOf(failures.splice(0), 3)}.`;
  return [finding('source-incomplete', { path: source.file }, message, CHECK_THE_REMOTE)];
}
