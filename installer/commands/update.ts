import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import type { Plan, Preface } from '../engine/plan.ts';
import { EXIT, Refusal } from '../errors.ts';
import type { Code } from '../findings/codes.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import type { SourceOrigin } from '../kit/origin.ts';
import { notPulled, stagePull, upstreamOf } from '../kit/pull.ts';
import { openSource, readCatalog } from '../kit/sources/catalog.ts';
import { draftSource, type FetchRun } from '../kit/sources/draft-source.ts';
import { type Fetch, openFetcher } from '../kit/sources/fetch.ts';
import { movePreface, newestOf } from '../kit/sources/move-pin.ts';
import { readSource } from '../kit/sources/read.ts';
import { type Review, review } from '../kit/sources/review.ts';
import { remoteOf, type Source, sourceOrigin } from '../kit/sources/sources-file.ts';
import { unusedFindings } from '../kit/sources/unused.ts';
import { type MakeFolder, withScratch } from '../scratch-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { kitsInUse, savedRequests, sourcesInUse } from '../targets/requests.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { sourceNameFor } from './addresses.ts';
import { confirmAndApply, type WriteOptions } from './confirm.ts';
import { fetchRunFor, planInstall, sourceNamed } from './plan-install.ts';

interface UpdateOptions extends WriteOptions {
  force?: boolean;
}

function draftPulls(context: Context, draft: Draft, makeFolder: MakeFolder): Finding[] {
  const kits = kitsInUse(context, draft);
  if (kits.length === 0 && sourcesInUse(context, draft).length === 0) {
    const next =
      'Install a kit with `dotrig install --from URL`, or add a source. For a newer built-in kit, upgrade dotrig and run `dotrig install`.';
    throw new Refusal('you have no kit of your own and no source, so there is nothing to update', next);
  }
  const upstreams = kits.map((kit) => [kit, upstreamOf(context, kit)] as const);
  const distinct = new Map(upstreams.flatMap(([, upstream]) => (upstream ? [[upstream.root, upstream] as const] : [])));
  for (const pull of [...distinct.values()].flatMap((upstream) => stagePull(context, upstream, makeFolder()) ?? []))
    draft.add(pull);
  return upstreams.flatMap(([kit, upstream]) => (upstream ? [] : notPulled(context, kit)));
}

interface Move {
  lead: Preface[];
  findings: Finding[];
  known?: Review;
}

/** `installed` is the source as this machine has it, which may be behind the pin that a pulled kit brings. */
function draftMove(fetchRun: FetchRun, pinned: Source, installed: SourceOrigin | undefined, force: boolean): Move {
  const { context, draft } = fetchRun;
  const { source, commits } = newestOf(fetchRun, pinned, installed?.source.commit, force);
  const findings = draftSource(fetchRun, source);
  const lead = installed ? movePreface(fetchRun, installed, source, commits) : [];
  if (!installed || lead.length === 0) return { lead, findings };
  const opened = openSource(context, draft, sourceOrigin(context, source));
  const notTaken = opened ? unusedFindings(readCatalog(context, source, opened)) : [];
  return { lead, findings: [...findings, ...notTaken], known: review(draft, readSource(context, draft, installed)) };
}

/** A source that has gone empty, or has moved its folder, would take all its items away. */
function refuseEmptied(context: Context, source: Source, states: readonly ItemState[]): void {
  const own = states.filter((state) => state.source === source.name);
  if (own.length === 0 || own.some(({ state }) => state !== 'retired') || !remoteOf(context, source)) return;
  const next = `Nothing was changed. \`dotrig update ${source.name} --force\` updates anyway, and \`dotrig remove ${source.name}\` drops the source.`;
  throw new Refusal(`the newest commit of ${source.name} has none of the items that you use`, next);
}

function planUpdate(
  context: Context,
  force: boolean,
  given: string | undefined,
  fetch: Fetch,
  makeFolder: MakeFolder,
): Plan {
  const draft = openDraft(context.umask);
  const name = given && sourceNameFor(context, draft, given);
  const fetchRun = fetchRunFor(context, draft, fetch);
  const installed = new Map(sourcesInUse(context, draft).map((source) => [source.name, sourceOrigin(context, source)]));
  const notes = name === undefined ? draftPulls(context, draft, makeFolder) : [];
  const sources = name === undefined ? sourcesInUse(context, draft) : [sourceNamed(context, draft, name)];
  const moves = sources.map((source) => ({
    name: source.name,
    ...draftMove(fetchRun, source, installed.get(source.name), force),
  }));
  const known = new Map(moves.flatMap((move) => (move.known ? [[move.name, move.known] as const] : [])));
  const plan = planInstall(context, draft, 'update', savedRequests(context, draft), { known });
  if (!force) for (const source of sources) refuseEmptied(context, source, plan.states);
  return {
    ...plan,
    subject: name,
    lead: [...(plan.lead ?? []), ...moves.flatMap(({ lead }) => lead)],
    findings: distinctFindings([...notes, ...moves.flatMap(({ findings }) => findings), ...plan.findings]),
  };
}

function whyUnchanged({ findings }: Plan): string {
  const has = (wanted: Code): boolean => findings.some(({ code }) => code === wanted);
  if (has('kit-not-pulled')) return 'Nothing to install. Your kit was not checked for new commits.';
  if (has('source-incomplete') || has('source-missing')) return 'Nothing to install. Part of a source is missing.';
  return 'Already up to date.';
}

export function run(context: Context, options: UpdateOptions, [name]: string[] = []): Promise<number> {
  return withScratch(async (makeFolder) => {
    const fetch = openFetcher(context, makeFolder);
    const { plan, outcome } = await confirmAndApply(context, options, () =>
      planUpdate(context, !!options.force, name, fetch, makeFolder),
    );
    if (outcome === 'unchanged') context.print(whyUnchanged(plan));
    if (outcome === 'applied') printNextSteps(context, 'Updated.', plan);
    return EXIT.ok;
  });
}
