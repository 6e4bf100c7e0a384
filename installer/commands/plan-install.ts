// What the commands that install have in common.

import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft, DraftReader } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import type { FetchRun } from '../kit/sources/draft-source.ts';
import type { Fetch } from '../kit/sources/fetch.ts';
import { type Review, review, reviewPreface } from '../kit/sources/review.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { absentPlugins } from '../targets/absent-plugins.ts';
import type { Strategy } from '../targets/client-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { blockingFindings, refuseFaultyConfigs } from '../targets/faults.ts';
import { planHome } from '../targets/plan-home.ts';
import { findRecord } from '../targets/record.ts';
import { type ClientRequest, sourcesInUse } from '../targets/requests.ts';

export function fetchRunFor(context: Context, draft: Draft, fetch: Fetch): FetchRun {
  const isInstalled = (source: string, item: string): boolean =>
    CLIENT_IDS.some((client) => {
      const record = findRecord(context, draft, client);
      return !!record?.sources?.[source]?.items.includes(item);
    });
  return { context, draft, fetch, isInstalled, failures: [] };
}

interface InstallPlan extends Plan {
  states: ItemState[];
}

/** `known` has what each source could run before, which the plan then need not repeat. */
export function planInstall(
  context: Context,
  draft: Draft,
  command: string,
  requests: ClientRequest[],
  { strategy, known }: { strategy?: Partial<Strategy>; known?: ReadonlyMap<string, Review> } = {},
): InstallPlan {
  const { findings, states, kitConfigs, incoming } = planHome(context, draft, requests, strategy);
  refuseFaultyConfigs(context, draft, kitConfigs);
  const reviews = [...incoming].map(([name, contents]) => [name, review(draft, contents)] as const);
  return {
    command,
    lead: reviews.flatMap(([name, one]) => reviewPreface(name, one, known?.get(name))),
    changes: draft.changes(),
    findings: [
      ...findings,
      ...reviews.flatMap(([, one]) => one.findings),
      ...blockingFindings(context, states),
      ...absentPlugins(
        context,
        draft,
        requests.flatMap(({ client, choices }) => (choices ? client : [])),
      ),
    ],
    states,
  };
}

/**
 * The plan's findings, without the notes that the user's own file wins over an item which this run is not about.
 * `install` and `status` name those, and every other command would only repeat them.
 */
export function withoutOtherClashes({ findings, states }: InstallPlan, concerns: (item: string) => boolean): Finding[] {
  const unrelated = new Set(states.filter(({ state }) => state === 'yours').map(({ path }) => path));
  // A config file may have notes on several items, and its path does not tell them apart.
  for (const { path, setting, item } of states) if (setting !== undefined || concerns(item)) unrelated.delete(path);
  return findings.filter(({ code, path }) => code !== 'install-clash' || !unrelated.has(path));
}

export function sourceNamed(context: Context, draft: DraftReader, name: string): Source {
  const sources = sourcesInUse(context, draft);
  const source = sources.find((one) => one.name === name);
  if (source) return source;
  const next =
    sources.length > 0
      ? `The sources are ${sources.map((one) => one.name).join(', ')}.`
      : 'You have no sources yet. `dotrig add SOURCE` adds one.';
  throw new UsageError(`there is no source named "${name}"`, next);
}
