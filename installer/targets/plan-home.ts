// Install as a pipeline: work out what is wanted, compare it with what is there, and draft the changes. It runs for the
// store, the files, the instructions and the settings in turn, so that whatever is referred to exists, and then for
// what retires. Each step takes a client's plan and returns a new one.

import { join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { PRIMARY_CLIENT } from '../kit/layout.ts';
import { retireCaseRenames } from './case-renames.ts';
import { followKit } from './change-kit.ts';
import { asDecided, type ClientPlan, decideEach, draftRecords } from './changes.ts';
import { draftUnusedCheckouts } from './checkouts.ts';
import { type ClientFolder, type Home, kitReader, openClientFolder, openHome, type Strategy } from './client-folder.ts';
import { codexFollowsClaude } from './compare/codex-instructions.ts';
import { compareConfig } from './compare/config.ts';
import { compareBundle, compareFile } from './compare/file.ts';
import { INSTRUCTIONS, instructionsReturningToUser, moveInstructionEditsToCopy } from './compare/instructions.ts';
import { compareNamed, keepDisplaced, readUsersNames, withoutInstalledPlugins } from './compare/names.ts';
import { withoutOverlaysInKit } from './compare/overlays.ts';
import { type KeyedEntry, retireCopy, retireFile, returningToUser } from './compare/retired.ts';
import type { Decision } from './decision.ts';
import { newFilesInRepositories } from './in-repository.ts';
import { INSTALLERS } from './installers.ts';
import { editsLeftInClones, editsLeftInKit } from './linked-edits.ts';
import { missingBuiltinScripts } from './missing-scripts.ts';
import { folderOf, pathOf } from './record.ts';
import { type HomeReport, reportOf } from './report.ts';
import { type ClientRequest, rememberedChoices, requestOf } from './requests.ts';
import { deletedCopies, isStoreKey, type Stores } from './stores.ts';
import { wantedRuntime } from './wanted/runtime.ts';
import { wantedSettings } from './wanted/settings.ts';
import { type Instructions, storeCopiesOf, type Wanted } from './wanted/target.ts';

/** The stores after a client's copies were compared. A copy that no decision has recorded by then will be retired. */
function storesAfter(plan: ClientPlan): Stores {
  const { draft, stores, decisions, previous } = plan;
  const realPathOf = (key: string): string => draft.resolve(pathOf(plan, key));
  const copies = decisions.flatMap(({ records }) =>
    records?.entry && isStoreKey(records.key) ? [[realPathOf(records.key), records.entry.fingerprint] as const] : [],
  );
  const unsettled = [...previous.entries.keys()].filter(isStoreKey).map(realPathOf);
  return { written: new Map([...stores.written, ...copies]), retiring: new Set([...stores.retiring, ...unsettled]) };
}

function planStore(draft: Draft, plan: ClientPlan, { files, instructions }: Wanted): ClientPlan {
  const copies = storeCopiesOf([...instructions, ...files]);
  const noticed = decideEach(draft, plan, [{ findings: [...deletedCopies(plan), ...editsLeftInKit(plan)] }], asDecided);
  const copied = decideEach(draft, noticed, copies, compareFile);
  const bundled = decideEach(draft, copied, wantedRuntime(plan, files), compareBundle);
  return decideEach(draft, { ...bundled, stores: storesAfter(bundled) }, instructions, moveInstructionEditsToCopy);
}

function planFiles(draft: Draft, plan: ClientPlan, { files, findings, losses }: Wanted): ClientPlan {
  const kept = decideEach(draft, plan, [...keepDisplaced(plan, files), { findings, losses }], asDecided);
  if (files.length === 0) return kept;
  const cleared = decideEach(draft, kept, returningToUser(kept, files), retireFile);
  const usersNames = readUsersNames(cleared, files);
  return decideEach(draft, cleared, files, (folder, target) => compareNamed(folder, usersNames, target));
}

/** The store and the files. The instructions wait until every client has come this far. */
function startPlan(draft: Draft, opened: ClientFolder): { plan: ClientPlan; instructions: Instructions[] } {
  const { folder, leftBehind } = followKit(opened);
  const retireAsUsers = (_folder: ClientFolder, entry: KeyedEntry): Decision[] =>
    retireFile({ ...folder, isRemovedFromKit: () => false }, entry);
  const moved = decideEach(draft, withoutOverlaysInKit(withoutInstalledPlugins(folder)), leftBehind, retireAsUsers);
  const wanted = INSTALLERS[folder.client.id].wanted(moved);
  return {
    plan: planFiles(draft, planStore(draft, retireCaseRenames(draft, moved, wanted.files), wanted), wanted),
    instructions: wanted.instructions,
  };
}

function planInstructions(draft: Draft, plan: ClientPlan, wanted: readonly Instructions[]): ClientPlan {
  if (plan.isFromMissingSource(INSTRUCTIONS))
    return decideEach(draft, plan, [{ block: plan.previous.block }], asDecided);
  const { decisions, targets } = INSTALLERS[plan.client.id].placeInstructions(plan, wanted);
  const prepared = decideEach(draft, plan, decisions, asDecided);
  const cleared = decideEach(draft, prepared, returningToUser(prepared, targets), retireFile);
  return decideEach(draft, cleared, targets, compareFile);
}

function planSettings(draft: Draft, plan: ClientPlan): ClientPlan {
  const blocked = new Set(plan.decisions.flatMap((decision) => decision.blocked ?? []));
  const { files, findings } = wantedSettings(plan, blocked, INSTALLERS[plan.client.id].filterSettings);
  const reported = decideEach(draft, plan, [{ findings }], asDecided);
  return decideEach(draft, reported, [...files], (folder, [file, settings]) => compareConfig(folder, file, settings));
}

/** An entry that no step has recorded is no longer wanted. A repair leaves it to the next install. */
function planRetired(draft: Draft, plans: readonly ClientPlan[]): ClientPlan[] {
  const unwanted = ({ strategy, previous, isFromMissingSource }: ClientPlan, inStore: boolean): KeyedEntry[] =>
    [...previous.entries].filter(
      ([key, { item }]) => strategy.upgrades && !isFromMissingSource(item) && isStoreKey(key) === inStore,
    );
  const unlinked = plans.map((plan) => decideEach(draft, plan, unwanted(plan, false), retireFile));
  const savedEdits = new Set(
    unlinked.flatMap(({ decisions }) => decisions.flatMap(({ savedEdit }) => savedEdit ?? [])),
  );
  const retireUnlessEdited = (folder: ClientFolder, copy: KeyedEntry): Decision => retireCopy(folder, savedEdits, copy);
  return unlinked.map((plan) => decideEach(draft, plan, unwanted(plan, true), retireUnlessEdited));
}

/** A link to another client's copy would dangle when that copy retires, so its client has to be planned too. */
function dependentRequests({ context, draft, stores }: Home, requests: readonly ClientRequest[]): ClientRequest[] {
  const linksToRetiredCopy = (client: ClientId): boolean =>
    stores.retiring.has(draft.resolve(join(folderOf(context, client), CLIENTS[client].instructionsFile)));
  const isRequested = (client: ClientId): boolean => requests.some((request) => request.client === client);
  return [...rememberedChoices(context, draft)]
    .filter(([client]) => client !== PRIMARY_CLIENT && !isRequested(client) && linksToRetiredCopy(client))
    .map(([client, choices]) => requestOf(context, draft, client, choices));
}

/** Drafts the clients' folders as requested. An uninstall is a request for nothing. */
export function planHome(
  context: Context,
  draft: Draft,
  requests: ClientRequest[],
  strategy?: Partial<Strategy>,
  kitOf = kitReader(context, draft),
): HomeReport {
  const earlier = new Set(draft.changes());
  let home = openHome(context, draft, strategy);
  // Each client may share what the one before it has stored.
  const start = (request: ClientRequest): ReturnType<typeof startPlan> => {
    const started = startPlan(draft, openClientFolder(home, request, kitOf(request)));
    home = { ...home, stores: started.plan.stores };
    return started;
  };
  const requested = requests.map(start);
  const ready = [...requested, ...dependentRequests(home, requests).map(start)].map(({ plan, instructions }) => {
    const current = { ...plan, stores: home.stores };
    const owned = instructionsReturningToUser(current, instructions);
    return { plan: decideEach(draft, current, owned, retireFile), instructions };
  });
  // Each client may read the other's file through a link of the user's, and must see it as it will be.
  const isClaudeFirst = codexFollowsClaude(ready.map(({ plan }) => plan));
  const inTurn = <One>(list: One[]): One[] => (isClaudeFirst ? list : list.toReversed());
  const instructed = inTurn(inTurn(ready).map(({ plan, instructions }) => planInstructions(draft, plan, instructions)));
  const configured = instructed.map((plan) => planSettings(draft, plan));
  const plans = planRetired(draft, configured);
  const kept = [...plans.flatMap(editsLeftInClones), ...draftUnusedCheckouts(context, draft, plans)];
  draftRecords(draft, plans);
  // `adopt` has drafted the kit's files before this, and those are meant to be committed.
  const installed = draft.changes().filter((change) => !earlier.has(change));
  return reportOf(plans, [
    ...kept,
    ...plans.flatMap(missingBuiltinScripts),
    ...newFilesInRepositories(context, installed),
  ]);
}
