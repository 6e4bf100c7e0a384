import { basename } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { openDraft } from '../engine/draft.ts';
import type { Plan } from '../engine/plan.ts';
import { Cancelled, EXIT, Refusal, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { distinctFindings } from '../findings/finding.ts';
import { sameValue } from '../formats/config.ts';
import type { Catalog } from '../kit/sources/catalog.ts';
import { chosenOffers, openSource, readCatalog } from '../kit/sources/catalog.ts';
import { openFetcher } from '../kit/sources/fetch.ts';
import { leftovers, nothingToAdd } from '../kit/sources/leftovers.ts';
import { refuseLargeFolder } from '../kit/sources/limits.ts';
import { movePreface } from '../kit/sources/move-pin.ts';
import { notTaken } from '../kit/sources/not-taken.ts';
import type { SourceOffer } from '../kit/sources/offers.ts';
import type { Supply } from '../kit/sources/provide.ts';
import { draftRepository, draftSource } from '../kit/sources/provide.ts';
import type { Source } from '../kit/sources/sources-file.ts';
import { machineSourcesFile, remoteOf, sourceOrigin } from '../kit/sources/sources-file.ts';
import type { Selection } from '../parts.ts';
import { checkedSelection, covers, isSelected } from '../parts.ts';
import { isInside } from '../paths.ts';
import { withScratch } from '../scratch-folder.ts';
import type { ItemState } from '../targets/decision.ts';
import { findRecord } from '../targets/record.ts';
import type { InstallRequest } from '../targets/requests.ts';
import { rememberedChoices, requestOf, requestsFor } from '../targets/requests.ts';
import type { Listed } from '../ui/listing.ts';
import { renderListing } from '../ui/listing.ts';
import { printNextSteps } from '../ui/next-steps.ts';
import type { Choice } from '../ui/prompts.ts';
import { printJson } from '../ui/text.ts';
import type { AddOptions } from './add-input.ts';
import { sourceToAdd } from './add-input.ts';
import { confirmAndApply, settleInterrupted } from './confirm.ts';
import { planInstall, supplyFor } from './plan-install.ts';

/** The source as pinned, and what it offers. */
function openCatalog(supply: Supply, wanted: Source): { source: Source; catalog: Catalog } {
  const { context, draft } = supply;
  const source = draftRepository(supply, wanted);
  const origin = sourceOrigin(context, source);
  const opened = openSource(context, draft, origin);
  if (!opened)
    throw new Refusal(
      `${source.name} has no folder ${source.path}`,
      'Give --path a folder that it has, or leave the flag out.',
    );
  const own = ALL_CLIENTS.map((client) => draft.resolve(client.folder(context)));
  if (own.some((folder) => isInside(opened.base, folder) || isInside(folder, opened.base))) {
    throw new Refusal(
      "a source cannot hold a client's folder, or lie in one",
      '`dotrig adopt DIR` makes a kit of what you have there.',
      { path: opened.base },
    );
  }
  if (!remoteOf(context, source)) refuseLargeFolder(draft.resolve(opened.base));
  const catalog = readCatalog(context, source, opened);
  if (catalog.offers.length === 0) throw nothingToAdd(catalog);
  return { source, catalog };
}

function list(context: Context, { json }: AddOptions, source: Source, catalog: Catalog): void {
  const rowsOf = (offers: readonly SourceOffer[]): Listed[] =>
    offers.map(({ id, description }) => ({ item: id, description: description() }));
  const findings = [...catalog.reading.findings, ...leftovers(catalog)];
  const listing = {
    source: source.name,
    commit: source.commit,
    items: rowsOf(catalog.offers),
    byName: rowsOf(catalog.extras()),
    findings,
  };
  if (json) printJson(context, listing);
  else context.print(renderListing(context, listing));
}

async function ask(context: Context, catalog: Catalog, earlier: Source | undefined): Promise<Selection> {
  const { offers, extras } = catalog;
  const choiceOf =
    (mark: string) =>
    ({ id, description }: SourceOffer): Choice<string> => ({ value: id, label: id, hint: mark + description() });
  const choices = [...offers.map(choiceOf('')), ...extras().map(choiceOf('(by itself) '))];
  if (choices.length === 1) return {};
  const { pick } = await import('../ui/picker.ts');
  const initial = earlier ? chosenOffers(catalog, earlier) : offers.length === 1 ? offers : [];
  const only = await pick(
    context,
    'What to add',
    choices,
    initial.map(({ id }) => id),
  );
  context.print('');
  if (only.length === 0) throw new Cancelled();
  // With no list, what the source gains later comes with `update`.
  return sameValue(
    only,
    offers.map(({ id }) => id),
  )
    ? {}
    : { only };
}

function checked({ only, skip }: AddOptions, { offers, extras }: Catalog): Selection {
  const ids = offers.map(({ id }) => id);
  const all = only?.some((name) => !ids.includes(name)) ? [...ids, ...extras().map(({ id }) => id)] : ids;
  // People know a skill by its bare name.
  const inFull = (name: string): string =>
    name === 'all' || all.some((id) => covers(name, id)) ? name : (all.find((id) => basename(id) === name) ?? name);
  // A plugin comes whole, so only what is offered can be skipped.
  return {
    only: checkedSelection({ only: only?.map(inFull) }, all).only,
    skip: checkedSelection({ skip: skip?.map(inFull) }, ids).skip,
  };
}

/** A client that dotrig has not set up gets the sources alone: adding one is no reason to bring a kit. */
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

/** What an earlier choice keeps from arriving, and what this one takes away. */
function surprises(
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
    [off, 'You have switched these off, and they stay so', '`dotrig enable ITEM` switches one on.'],
    [
      dropped.map(({ item }) => item),
      `This choice replaces your earlier one for ${source.name}, so these go`,
      'To keep them, name them under --only too.',
    ],
  ] as const;
  return notes.flatMap(([items, lead, fix]) =>
    items.length > 0 ? notTaken(source.file, `${lead}: ${[...new Set(items)].join(', ')}.`, fix) : [],
  );
}

function planAddition(supply: Supply, source: Source, catalog: Catalog, earlier: Source | undefined): Plan {
  const { context, draft } = supply;
  const ids = chosenOffers(catalog, source).map(({ id }) => id);
  if (ids.length === 0)
    throw new UsageError(`that choice leaves nothing of ${source.name}`, 'Add --list to see its items.');
  const unfetched = draftSource(supply, source);
  const requests = requestsAfter(context, draft, source, !earlier);
  const plan = planInstall(context, draft, 'add', requests);
  const findings = [...unfetched, ...plan.findings];
  if (!requests.some(({ client }) => findRecord(context, draft, client)?.sources?.[source.name]?.items.length)) {
    throw new Refusal(
      `nothing of ${source.name} can be installed`,
      [...findings.slice(0, 3).map(({ message }) => message), 'Nothing was changed.'].join(' '),
    );
  }
  const more = [...leftovers({ ...catalog, source }), ...surprises(source, ids, requests, plan.states)];
  const moved = earlier ? movePreface(supply, sourceOrigin(context, earlier), source, []) : [];
  return { ...plan, lead: [...(plan.lead ?? []), ...moved], findings: distinctFindings([...findings, ...more]) };
}

export function run(context: Context, options: AddOptions, [given = '']: string[]): Promise<number> {
  if (options.json && !options.list) throw new UsageError('--json needs --list', 'Add --list.');
  return withScratch(async (makeFolder) => {
    if (!options.list) await settleInterrupted(context, options);
    const fetch = openFetcher(context, makeFolder);
    const newSupply = (): Supply => supplyFor(context, openDraft(context.umask), fetch);
    const first = newSupply();
    const { source: wanted, earlier } = sourceToAdd(context, first.draft, given, options);
    const { source, catalog } = openCatalog(first, wanted);
    if (options.list) {
      list(context, options, source, catalog);
      return EXIT.ok;
    }
    const asks = context.interactive && !options.yes && !options.dryRun && !options.only && !options.skip;
    const { only, skip } = asks ? await ask(context, catalog, earlier) : checked(options, catalog);
    const build = (): Plan => planAddition(newSupply(), { ...source, only, skip }, catalog, earlier);
    const { plan, outcome } = await confirmAndApply(context, options, build);
    if (outcome === 'unchanged')
      context.print(`Already added. \`dotrig update ${source.name}\` looks for a newer commit.`);
    if (outcome === 'applied') printNextSteps(context, `Added ${source.name}.`, plan);
    return EXIT.ok;
  });
}
