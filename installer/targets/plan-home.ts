// Install as a pipeline: work out what is wanted, compare it with what is there, and draft the changes. It runs for the
// store, the files, the instructions and the settings in turn, so that whatever is referred to exists, and then for
// what retires. Each step takes a plan and returns a new one.

import { join } from 'node:path';
import { CLAUDE } from '../clients/claude/client.ts';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX } from '../clients/codex/client.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import { SHARED_HALF } from '../kit/layout.ts';
import { isBuiltin } from '../kit/origin.ts';
import { followKit } from './change-kit.ts';
import { type ClientPlan, decideEach, managedAfter, settleFolders } from './changes.ts';
import { type ClientFolder, kitReader, openClientFolder, type Policy, pathOf } from './client-folder.ts';
import { codexFollowsClaude } from './compare/codex-instructions.ts';
import { compareConfig } from './compare/config.ts';
import { compareBundle, compareFile } from './compare/file.ts';
import { instructionsBecomingUsers, rescueInstructionEdits } from './compare/instructions.ts';
import { compareNamed, keepDisplaced, readConflicts } from './compare/names.ts';
import { becomingUsers, retireCopy, retireFile } from './compare/retired.ts';
import type { Clash, ItemState } from './decision.ts';
import { INSTALLERS } from './installers.ts';
import { type Order, standingOrders } from './orders.ts';
import { draftRecord, folderOf, type Holding } from './record.ts';
import { isStoreKey, readStores, type Stores } from './stores.ts';
import { wantedRuntime } from './wanted/runtime.ts';
import { kitSettings, standingSettings, wantedSettings } from './wanted/settings.ts';
import type { Wanted } from './wanted/target.ts';

interface HomeReport {
  findings: Finding[];
  states: ItemState[];
  clashes: Clash[];
  /** The config files that settings came from, but for the built-in ones. */
  kitConfigs: string[];
}

interface Underway extends ClientPlan {
  order: Order;
  wanted: Wanted;
}

/** The stores once a client's copies are compared: what it has not settled by then is on its way out. */
function storesAfter({ written, retiring }: Stores, { folder, decisions }: ClientPlan): Stores {
  const realPathOf = (key: string): string => folder.draft.resolve(pathOf(folder, key));
  const copies = decisions.flatMap(({ settles }) =>
    settles?.entry && isStoreKey(settles.key) ? [[realPathOf(settles.key), settles.entry.fingerprint] as const] : [],
  );
  const unsettled = [...folder.previous.entries.keys()].filter(isStoreKey).map(realPathOf);
  return { written: new Map([...written, ...copies]), retiring: new Set([...retiring, ...unsettled]) };
}

function planStore(draft: Draft, plan: ClientPlan, stores: Stores, { files, instructions }: Wanted): ClientPlan {
  const copies = [...instructions, ...files].flatMap(({ content }) => (content.kind === 'link' && content.copy) || []);
  const copied = decideEach(draft, plan, copies, (folder, copy) => compareFile(folder, stores, copy));
  return decideEach(draft, copied, wantedRuntime(plan.folder, files), (folder, one) =>
    compareBundle(folder, stores, one),
  );
}

function retire(draft: Draft, plan: ClientPlan, stores: Stores, entries: Iterable<[string, Holding]>): ClientPlan {
  return decideEach(draft, plan, entries, (folder, entry) => retireFile(folder, stores, entry));
}

function planFiles(draft: Draft, plan: ClientPlan, stores: Stores, { files, instructions }: Wanted): ClientPlan {
  const rescued = decideEach(draft, plan, instructions, (folder, one) => rescueInstructionEdits(folder, stores, one));
  if (files.length === 0) return rescued;
  const kept = decideEach(draft, rescued, [files], keepDisplaced);
  const cleared = retire(draft, kept, stores, becomingUsers(kept.folder, stores, files));
  const conflicts = readConflicts(cleared.folder, files);
  return decideEach(draft, cleared, files, (folder, target) => compareNamed(folder, stores, conflicts, target));
}

/** The store and the files of one client. The next client may share what this one has stored. */
function planClient(
  draft: Draft,
  opened: ClientFolder,
  order: Order,
  before: Stores,
): { plan: Underway; stores: Stores } {
  const { folder, leftBehind } = followKit(opened);
  const moved = decideEach(draft, { folder, decisions: [] }, leftBehind, (_folder, entry) =>
    retireFile({ ...folder, isWithdrawn: () => false }, before, entry),
  );
  const wanted = INSTALLERS[order.client].wanted(moved.folder, before);
  const copied = planStore(draft, moved, before, wanted);
  const stores = storesAfter(before, copied);
  return { plan: { ...planFiles(draft, copied, stores, wanted), order, wanted }, stores };
}

function planInstructions(draft: Draft, plan: Underway, stores: Stores): ClientPlan {
  const { decisions, targets } = INSTALLERS[plan.order.client].placeInstructions(
    plan.folder,
    stores,
    plan.wanted.instructions,
  );
  const prepared = decideEach(draft, plan, decisions, (_folder, decision) => decision);
  const cleared = retire(draft, prepared, stores, becomingUsers(prepared.folder, stores, targets));
  return decideEach(draft, cleared, targets, (folder, target) => compareFile(folder, stores, target));
}

/** Each client may read the other's file through a link of the user's, and must see it as it will be. */
function instructionOrder(plans: readonly Underway[], stores: Stores): Underway[] {
  const [claude, codex] = [CLAUDE, CODEX].map(({ id }) => plans.find(({ order }) => order.client === id)?.folder);
  return claude && codex && codexFollowsClaude(claude, codex, stores) ? [...plans] : plans.toReversed();
}

function planSettings(draft: Draft, plan: Underway): ClientPlan {
  const { folder, order, decisions } = plan;
  const blocked = new Set(decisions.flatMap((decision) => decision.blocked ?? []));
  const offered = folder.policy.upgrades ? kitSettings(folder, blocked) : [];
  const { settings, findings } = INSTALLERS[order.client].fitSettings(folder, offered);
  const wanted = folder.policy.upgrades ? wantedSettings(folder, settings, order.asked) : standingSettings(folder);
  const files = new Set([...wanted.keys(), ...Object.keys(folder.previous.configs)]);
  const reported = { folder, decisions: [...decisions, { findings }] };
  return decideEach(draft, reported, files, (_folder, file) => compareConfig(folder, file, wanted.get(file) ?? []));
}

/** What no step has settled is no longer wanted. A repair leaves it to the next install. */
function unwanted({ folder }: ClientPlan, { inStore }: { inStore: boolean }): [string, Holding][] {
  return [...folder.previous.entries].filter(([key]) => folder.policy.upgrades && isStoreKey(key) === inStore);
}

/** Codex's link to Claude Code's copy would dangle, so Codex has to be planned too. */
function strandedOrders(context: Context, draft: Draft, orders: readonly Order[], { retiring }: Stores): Order[] {
  return standingOrders(context, draft).filter(({ client }) => {
    const file = join(folderOf(context, client), CLIENTS[client].instructionsFile);
    return (
      client !== SHARED_HALF && orders.every((order) => order.client !== client) && retiring.has(draft.resolve(file))
    );
  });
}

function draftRecords(draft: Draft, plans: readonly ClientPlan[]): void {
  const records = plans.toReversed().map((plan) => {
    const managed = managedAfter(plan);
    return { folder: plan.folder, content: { ...managed, folders: settleFolders(draft, plan.folder, managed) } };
  });
  for (const { folder, content } of records.toReversed()) {
    draftRecord(folder.context, draft, folder.client.id, folder.choices && { choices: folder.choices, ...content });
  }
}

function reportOf(plans: readonly Underway[]): HomeReport {
  const findings = plans.flatMap(({ folder, wanted, decisions }) =>
    [folder.kit, wanted, ...decisions].flatMap((some) => some.findings ?? []),
  );
  const settings = plans.flatMap(({ folder }) => folder.kit.settings).filter((setting) => !isBuiltin(setting));
  return {
    findings: distinctFindings(findings),
    states: plans.flatMap(({ order: { client }, decisions }) =>
      decisions.flatMap(({ states = [] }) => states.map((state) => ({ client, ...state }))),
    ),
    clashes: plans.flatMap(({ decisions }) => decisions.flatMap(({ clash }) => clash ?? [])),
    kitConfigs: [...new Set(settings.map(({ source }) => source))],
  };
}

/** Drafts the clients' folders as ordered. An uninstall is an order for nothing. */
export function planHome(
  context: Context,
  draft: Draft,
  orders: readonly Order[],
  policy: Partial<Policy> = {},
): HomeReport {
  const kitOf = kitReader(context, draft);
  let stores = readStores(context, draft);
  const start = (order: Order): Underway => {
    const started = planClient(draft, openClientFolder(context, draft, order, kitOf(order), policy), order, stores);
    stores = started.stores;
    return started.plan;
  };
  let plans = orders.map(start);
  plans = [...plans, ...strandedOrders(context, draft, orders, stores).map(start)];
  const advance = (step: (plan: Underway) => ClientPlan, sequence = plans): void => {
    const next = new Map(sequence.map((plan) => [plan, step(plan)]));
    plans = plans.map((plan) => ({ ...plan, ...next.get(plan) }));
  };

  advance((plan) =>
    retire(draft, plan, stores, instructionsBecomingUsers(plan.folder, stores, plan.wanted.instructions)),
  );
  advance((plan) => planInstructions(draft, plan, stores), instructionOrder(plans, stores));
  advance((plan) => planSettings(draft, plan));
  advance((plan) => retire(draft, plan, stores, unwanted(plan, { inStore: false })));
  const rescued = new Set(plans.flatMap(({ decisions }) => decisions.flatMap(({ rescues }) => rescues ?? [])));
  advance((plan) =>
    decideEach(draft, plan, unwanted(plan, { inStore: true }), (folder, copy) =>
      retireCopy(folder, stores, rescued, copy),
    ),
  );
  draftRecords(draft, plans);
  return reportOf(plans);
}
