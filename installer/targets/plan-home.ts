import { join } from 'node:path';
import { CLIENT_IDS } from '../clients/clients.ts';
import { INSTRUCTIONS_FILE } from '../clients/files.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { distinctFindings, type Finding } from '../finding.ts';
import type { Item } from '../kit/items.ts';
import { scriptsOf } from '../kit/kit.ts';
import { carryOverAdopted } from './change-kit.ts';
import { placeCodexInstructions, usersLinkOf } from './codex-instructions.ts';
import { codexTargets } from './codex-shelves.ts';
import { planConfigs } from './configs.ts';
import { settleFolders } from './folders.ts';
import {
  CLAUDE_PLACES,
  handBackInstructions,
  placeClaudeInstructions,
  rescueInstructionEdits,
  type Source,
  sourcesOf,
} from './instructions.ts';
import { kitReader, type Order, openRun, openSite } from './open-site.ts';
import { draftRecord, findRecord } from './record.ts';
import { releaseRest } from './release.ts';
import { placeOnShelves, type ShelfTarget, targetOf } from './shelves.ts';
import { type Clash, type ItemState, isStoreKey, type Policy, type Run, type Site } from './site.ts';
import { markLeaving, supplyRuntime } from './store.ts';
import { standingSettings, wantedSettings } from './wanted-settings.ts';

interface HomeReport {
  findings: Finding[];
  states: ItemState[];
  clashes: Clash[];
  /** The config files of the user's kit that settings came from. */
  kitConfigs: string[];
}

interface Stocked {
  site: Site;
  order: Order;
  sources: Source[];
  /** Paths on the shelves where the user's own file stays. */
  occupied: Set<string>;
}

function claudeTargets(site: Site): ShelfTarget[] {
  const items = site.kit.items.filter(({ client, part }) => client === 'claude' && part !== 'instructions');
  return items.map((item) => targetOf(site, item));
}

/** The scripts that need a bundle: the built-in ones, and any of the user's that stands in for one. */
function launchersFor({ kit, client }: Site, targets: readonly ShelfTarget[]): Item[] {
  const wired = kit.settings.filter((setting) => setting.builtin && setting.client === client);
  const placed = kit.items.filter(
    ({ part, builtin, id }) => builtin && part === 'hooks' && targets.some(({ item }) => item === id),
  );
  return [...new Set([...wired.flatMap((setting) => scriptsOf(kit.items, setting)), ...placed])];
}

/** Fills the site's store and shelves. */
function stock(site: Site, order: Order): Stocked {
  carryOverAdopted(site, findRecord(site.context, site.draft, site.client)?.record.choices.kit?.path);
  const sources = sourcesOf(site);
  if (site.client === 'claude') rescueInstructionEdits(site, sources);
  const targets = site.client === 'claude' ? claudeTargets(site) : codexTargets(site);
  supplyRuntime(site, launchersFor(site, targets));
  markLeaving(site);
  site.findings.push(...site.kit.findings);
  return { site, order, sources, occupied: placeOnShelves(site, targets) };
}

/** Codex's link to Claude Code's copy would dangle, so Codex has to be planned too. */
function strandedCodex({ context, draft, leaving }: Run): Order | undefined {
  const isStranded = leaving.has(draft.resolve(join(context.codexDir, INSTRUCTIONS_FILE.codex)));
  const choices = isStranded ? findRecord(context, draft, 'codex')?.record.choices : undefined;
  return choices && { client: 'codex', choices };
}

/** Whether a link of the user's leads Codex to a file that is still to come, or that dotrig keeps for Claude Code. */
function codexFollowsClaude(claude: Site, codex: Site): boolean {
  const { draft } = codex;
  const linked = usersLinkOf(codex);
  if (linked === undefined) return false;
  const isOurs = (key: string): boolean => draft.locate(join(claude.folder, key)) === draft.locate(linked);
  const held = CLAUDE_PLACES.filter((key) => claude.held.entries.has(key));
  return draft.outline(draft.resolve(linked)).kind !== 'file' || held.some(isOurs);
}

/** Each client may read the other's file through a link of the user's, and must see it as it will be. */
function placeInstructions(stocked: readonly Stocked[]): void {
  const [claude, codex] = CLIENT_IDS.map((id) => stocked.find(({ site }) => site.client === id));
  const isClaudeFirst = claude && codex && codexFollowsClaude(claude.site, codex.site);
  if (claude && isClaudeFirst) placeClaudeInstructions(claude.site, claude.sources);
  if (codex) placeCodexInstructions(codex.site, codex.sources);
  if (claude && !isClaudeFirst) placeClaudeInstructions(claude.site, claude.sources);
}

/**
 * Drafts the clients' folders as ordered; an uninstall is an order for nothing. The steps run so that whatever is
 * referred to exists: copies, then links, then the settings that name them, and the other way round for what goes.
 */
export function planHome(
  context: Context,
  draft: Draft,
  orders: readonly Order[],
  policy: Partial<Policy> = {},
): HomeReport {
  const run = openRun(context, draft, policy);
  const kitOf = kitReader(context, draft);
  const open = (order: Order): Stocked => stock(openSite(run, order, order.choices && kitOf(order.choices)), order);
  const stocked = orders.map(open);
  const stranded = orders.some(({ client }) => client === 'codex') ? undefined : strandedCodex(run);
  if (stranded) stocked.push(open(stranded));

  if (run.policy.upgrades) for (const { site, sources } of stocked) handBackInstructions(site, sources);
  placeInstructions(stocked);
  for (const { site, order, occupied } of stocked) {
    planConfigs(site, run.policy.upgrades ? wantedSettings(site, occupied, order.asked ?? []) : standingSettings(site));
  }
  for (const { site } of stocked) releaseRest(site, (key) => !isStoreKey(key));
  for (const { site } of stocked) releaseRest(site, isStoreKey);
  for (const { site } of stocked.toReversed()) {
    settleFolders(site, findRecord(context, draft, site.client)?.record.folders ?? []);
  }
  for (const { site } of stocked) {
    draftRecord(context, draft, site.client, site.choices && { choices: site.choices, ...site.next });
  }
  const kitConfigs = new Set(
    stocked.flatMap(({ site }) => site.kit.settings.flatMap(({ builtin, source }) => (builtin ? [] : source))),
  );
  return {
    findings: distinctFindings(run.findings),
    states: run.states,
    clashes: run.clashes,
    kitConfigs: [...kitConfigs],
  };
}
