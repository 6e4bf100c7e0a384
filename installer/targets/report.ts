// The findings and item states of a planned install.

import { distinctFindings, type Finding, finding } from '../findings/finding.ts';
import { groupBy } from '../group-by.ts';
import { itemIds } from '../kit/kit.ts';
import { isBuiltin, type Origin, originName } from '../kit/origin.ts';
import type { Contents } from '../kit/read-folder.ts';
import type { ClientPlan } from './changes.ts';
import type { Clash, DiffSides, ItemState, Loss, State } from './decision.ts';

export interface HomeReport {
  findings: Finding[];
  states: ItemState[];
  /** The states that are not `installed`, where there is something to compare. */
  differences: (ItemState & { sides: DiffSides })[];
  clashes: Clash[];
  /** The config files that settings came from, but for the built-in ones. */
  kitConfigs: string[];
  /** What each source brings that is about to be written, by the source's name. */
  incoming: Map<string, Omit<Contents, 'findings'>>;
}

const WRITTEN: readonly State[] = ['new', 'outdated', 'stale'];

/** Fills in `source` where a decision gave none, as for a clash or a retired item. */
function statesOf({ client, kit, previous, decisions }: ClientPlan): ItemState[] {
  const origins = new Map([
    ...Object.entries(previous.sources ?? {}).flatMap(([name, { items }]) =>
      items.map((item) => [item, name] as const),
    ),
    ...kit.settings.map(({ item, origin }) => [item, originName(origin)] as const),
    ...kit.items.map(({ id, origin }) => [id, originName(origin)] as const),
  ]);
  const isInStore = previous.copied ?? new Set();
  const fallback = previous.kit ? 'kit' : 'builtin';
  return decisions.flatMap(({ states = [] }) =>
    states.map((state) => ({
      client: client.id,
      ...state,
      source: state.source ?? origins.get(state.item) ?? (isInStore.has(state.item) ? 'builtin' : fallback),
    })),
  );
}

/** One for each origin and kind of loss. They are reported only on the run that installs the item. */
function lossFindings(losses: readonly Loss[]): Finding[] {
  return [...groupBy(losses, ({ origin, words }) => `${origin.root} ${words}`).values()].map((alike) => {
    const [{ origin, words }] = alike;
    const message = `Codex ${words} ${[...new Set(alike.map(({ name }) => name))].join(', ')}.`;
    return finding(
      'install-conversion',
      { path: origin.kind === 'source' ? origin.source.file : origin.root },
      message,
      'To leave an item out of Codex, run `dotrig disable ITEM --client codex`.',
    );
  });
}

export function reportOf(plans: readonly ClientPlan[], more: readonly Finding[]): HomeReport {
  const decisions = plans.flatMap((plan) => plan.decisions);
  const states = plans.flatMap(statesOf);
  const written = new Set(
    states.flatMap(({ state, source, item }) => (WRITTEN.includes(state) ? `${source} ${item}` : [])),
  );
  const arrives = (origin: Origin, item: string): boolean =>
    !isBuiltin({ origin }) && written.has(`${originName(origin)} ${item}`);
  const [items, settings] = [plans.flatMap(({ kit }) => kit.items), plans.flatMap(({ kit }) => kit.settings)];
  const arriving = (name: string): Omit<Contents, 'findings'> => ({
    items: [...new Set(items)].filter(({ origin, id }) => originName(origin) === name && arrives(origin, id)),
    settings: [...new Set(settings)].filter(({ origin, item }) => originName(origin) === name && arrives(origin, item)),
  });
  const names = new Set(plans.flatMap(({ kit }) => Object.keys(kit.sources)));
  const losses = decisions
    .flatMap((decision) => decision.losses ?? [])
    .filter(({ origin, item }) => arrives(origin, item));
  const findings = [...plans.map(({ kit }) => kit), ...decisions].flatMap((one) => one.findings ?? []);
  return {
    findings: distinctFindings([...findings, ...lossFindings(losses), ...more]),
    states,
    differences: plans.flatMap(({ client, decisions: own }) =>
      own.flatMap(({ differences = [] }) => differences.map((one) => ({ client: client.id, ...one }))),
    ),
    clashes: decisions.flatMap(({ clash }) => clash ?? []),
    kitConfigs: [...new Set(settings.flatMap((setting) => (isBuiltin(setting) ? [] : setting.source)))],
    incoming: new Map(
      [...names].map((name) => [name, arriving(name)] as const).filter(([, contents]) => itemIds(contents).length > 0),
    ),
  };
}
