import { ALL_CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { EXIT, Refusal, UsageError } from '../errors.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import { type Catalog, chosenItems, openSource, readCatalog } from '../kit/sources/catalog.ts';
import type { CatalogItem } from '../kit/sources/catalog-items.ts';
import { draftRepository, draftSource, type FetchRun } from '../kit/sources/draft-source.ts';
import { openFetcher } from '../kit/sources/fetch.ts';
import { refuseLargeFolder } from '../kit/sources/limits.ts';
import { movePreface } from '../kit/sources/move-pin.ts';
import { notTaken } from '../kit/sources/not-taken.ts';
import { machineSourcesFile, remoteOf, type Source, sourceOrigin } from '../kit/sources/sources-file.ts';
import { nothingToAdd, unusedFindings } from '../kit/sources/unused.ts';
import { covers, isSelected } from '../parts.ts';
import { isInside } from '../paths.ts';
import { withScratch } from '../scratch-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { findRecord } from '../targets/record.ts';
import { type InstallRequest, rememberedChoices, requestOf, requestsFor } from '../targets/requests.ts';
import { type Listed, renderListing } from '../ui/listing.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import { printJson } from '../ui/text.ts';
import { askChoice, checkedChoice } from './add-choice.ts';
import { listingCosts } from './add-cost.ts';
import { type AddOptions, sourceToAdd } from './add-input.ts';
import { withGitHubHint } from './addresses.ts';
import { confirmAndApply, mayAsk, recoverIfInterrupted } from './confirm.ts';
import { fetchRunFor, planInstall, withoutOtherClashes } from './plan-install.ts';

/** The source as pinned, and what it offers. */
function openCatalog(fetchRun: FetchRun, wanted: Source): { source: Source; catalog: Catalog } {
  const { context, draft } = fetchRun;
  const source = draftRepository(fetchRun, wanted);
  const origin = sourceOrigin(context, source);
  const opened = openSource(context, draft, origin);
  if (!opened)
    throw new Refusal(
      `${source.name} has no folder ${source.path}`,
      'Give --path a folder in the source, or leave the flag out.',
    );
  const own = ALL_CLIENTS.map((client) => draft.resolve(client.folder(context)));
  if (own.some((folder) => isInside(opened.base, folder) || isInside(folder, opened.base))) {
    throw new Refusal(
      "a source cannot contain a client's folder, or be inside one",
      '`dotrig adopt DIR` makes a kit of what you have there.',
      { path: opened.base },
    );
  }
  if (!remoteOf(context, source)) refuseLargeFolder(draft.resolve(opened.base));
  const catalog = readCatalog(context, source, opened);
  if (catalog.published.length === 0) throw nothingToAdd(catalog);
  return { source, catalog };
}

function list(context: Context, { json }: AddOptions, source: Source, catalog: Catalog): void {
  const rowsOf = (published: readonly CatalogItem[]): Listed[] =>
    published.map(({ id, description }) => ({ item: id, description: description() }));
  const findings = [...catalog.reading.findings, ...unusedFindings(catalog)];
  const listing = {
    source: source.name,
    commit: source.commit,
    items: rowsOf(catalog.published),
    byName: rowsOf(catalog.byName()),
    findings,
  };
  if (json) printJson(context, listing);
  else context.print(renderListing(context, listing));
}

/** A client that dotrig has not set up gets only the sources: the user did not ask for the built-in kit. */
function requestsAfter(context: Context, draft: Draft, source: Source, isNew: boolean): InstallRequest[] {
  const remembered = rememberedChoices(context, draft);
  const withSource = (names: string[] = []): string[] => [...new Set([...names, source.name])];
  const named = source.clients ?? (remembered.size > 0 ? [] : CLIENT_IDS);
  return requestsFor(context, draft, { clients: [...remembered.keys(), ...named] }).map(({ client, choices }) =>
    requestOf(context, draft, client, {
      ...choices,
      ...(!remembered.has(client) && {
        builtin: false,
        kit: source.file === machineSourcesFile(context) ? undefined : choices.kit,
      }),
      exempt: choices.only && withSource(choices.exempt),
      added: isNew ? withSource(choices.added) : choices.added,
    }),
  );
}

/** Names the items that stay off because of an earlier choice, and those that this choice removes. */
function choiceNotes(
  source: Source,
  ids: readonly string[],
  requests: readonly InstallRequest[],
  states: readonly ItemState[],
): Finding[] {
  const off = ids.filter((id) => requests.some(({ choices }) => !isSelected(choices, id, source.name)));
  const dropped = states.filter(
    (one) => one.source === source.name && one.state === 'retired' && !ids.includes(one.item),
  );
  const notes = [
    [off, 'You switched these items off earlier, and they stay off', '`dotrig enable ITEM` switches one on.'],
    [
      dropped.map(({ item }) => item),
      `This choice replaces your earlier one for ${source.name}, so these items are removed`,
      'To keep them, add them to --only.',
    ],
  ] as const;
  return notes.flatMap(([items, lead, fix]) =>
    items.length > 0 ? notTaken(source.file, `${lead}: ${[...new Set(items)].join(', ')}.`, fix) : [],
  );
}

function planAddition(fetchRun: FetchRun, source: Source, catalog: Catalog, earlier: Source | undefined): Plan {
  const { context, draft } = fetchRun;
  const ids = chosenItems(catalog, source).map(({ id }) => id);
  if (ids.length === 0)
    throw new UsageError(`that choice leaves nothing of ${source.name} to add`, 'Add --list to see its items.');
  const unfetched = draftSource(fetchRun, source);
  const requests = requestsAfter(context, draft, source, !earlier);
  const plan = planInstall(context, draft, 'add', requests);
  const findings = [...unfetched, ...withoutOtherClashes(plan, (item) => ids.some((id) => covers(id, item)))];
  if (!requests.some(({ client }) => findRecord(context, draft, client)?.sources?.[source.name]?.items.length)) {
    throw new Refusal(
      `nothing of ${source.name} can be installed`,
      [...findings.slice(0, 3).map(({ message }) => message), 'Nothing was changed.'].join(' '),
    );
  }
  const more = [...unusedFindings({ ...catalog, source }), ...choiceNotes(source, ids, requests, plan.states)];
  const moved = earlier ? movePreface(fetchRun, sourceOrigin(context, earlier), source, []) : [];
  const clients = requests.map(({ client }) => client);
  const { costs, findings: overruns } = listingCosts(context, draft, clients);
  const lead = [...(plan.lead ?? []), ...moved];
  return {
    ...plan,
    subject: source.name,
    lead,
    costs,
    findings: distinctFindings([...findings, ...more, ...overruns]),
  };
}

export function run(context: Context, options: AddOptions, [given = '']: string[]): Promise<number> {
  if (options.json && !options.list) throw new UsageError('--json needs --list', 'Add --list.');
  return withScratch(async (makeFolder) => {
    if (!options.list) await recoverIfInterrupted(context, options);
    const fetch = openFetcher(context, makeFolder);
    const newFetchRun = (): FetchRun => fetchRunFor(context, openDraft(context.umask), fetch);
    const first = newFetchRun();
    const { source: wanted, earlier } = sourceToAdd(context, first.draft, given, options);
    const { source, catalog } = withGitHubHint(given, String, () => openCatalog(first, wanted));
    if (options.list) {
      list(context, options, source, catalog);
      return EXIT.ok;
    }
    const asks = mayAsk(context, options) && !options.only && !options.skip;
    const { only, skip } = asks ? await askChoice(context, catalog, earlier) : checkedChoice(options, catalog);
    // The first draft has read the source already. After a question, the disk may have changed under it.
    const spare = asks ? [] : [first];
    const build = (): Plan => planAddition(spare.pop() ?? newFetchRun(), { ...source, only, skip }, catalog, earlier);
    const { plan, outcome } = await confirmAndApply(context, options, build);
    if (outcome === 'unchanged')
      context.print(`Already added. \`dotrig update ${source.name}\` looks for a newer commit.`);
    if (outcome === 'applied') printNextSteps(context, `Added ${source.name}.`, plan);
    return EXIT.ok;
  });
}
