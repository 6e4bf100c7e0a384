// Where a machine differs from its kit and sources: what an install compares, and what the machine has besides.

import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import { fingerprint, NOTHING, readContent, readTree, type Tree, textOfTree } from '../engine/tree.ts';
import { attempt } from '../errors.ts';
import type { Value } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { itemOfSetting } from '../kit/config-files.ts';
import { SHARED_HALF } from '../kit/layout.ts';
import { type Origin } from '../kit/origin.ts';
import { describe, type Setting } from '../kit/setting.ts';
import { childPath } from '../paths.ts';
import type { ItemState, State } from '../targets/decision.ts';
import type { HomeReport } from '../targets/report.ts';
import { contentOf, withoutHome } from './content.ts';
import { whyData } from './helpers.ts';
import {
  configsOf,
  inventoryOf,
  isInPlace,
  type MachineConfig,
  type MachineView,
  type Offer,
  openMachine,
  removedItems,
} from './machine.ts';
import { withMasks } from './setting-secrets.ts';
import { copyMadeOf, versionOfFile, versionsOfSetting, writtenIn } from './versions.ts';

export interface Difference extends Pick<ItemState, 'client' | 'item' | 'path' | 'source'> {
  /** `added`: only the machine has it. Otherwise as `status` has the item. */
  state: State | 'added';
  /** For a setting: its key, and each side's value with its secrets masked. */
  key?: string;
  machine?: Value;
  kit?: Value;
  /** The same, each as one line for people. */
  lines?: Partial<Record<'machine' | 'kit', string>>;
  /** For a file or a folder that both sides have. */
  texts?: () => Record<'machine' | 'kit', string>;
}

type Place = Pick<Difference, 'client' | 'item' | 'path' | 'source' | 'state'>;

function ofSetting(place: Place, machine: Setting | undefined, kit: Setting | undefined): Difference {
  const [here, there] = [machine, kit].map((one) => one && withMasks(one));
  const [first, second] = [here, there].map((one) => one && describe(one));
  // Two versions of a hook may differ in an option alone.
  const inFull = (one?: Setting): string | undefined => one && `${one.key.join('.')} = ${JSON.stringify(one.value)}`;
  const lines = first === second ? { machine: inFull(here), kit: inFull(there) } : { machine: first, kit: second };
  return { ...place, key: (machine ?? kit)?.key.join('.'), machine: here?.value, kit: there?.value, lines };
}

function ofFile(place: Place, machine: () => Tree, kit: () => Tree): Difference {
  return { ...place, texts: () => ({ machine: textOfTree(attempt(machine) ?? NOTHING), kit: textOfTree(kit()) }) };
}

/** `disk` is a draft with no changes. */
function compared(disk: Draft, { states, differences }: HomeReport): Difference[] {
  const described = new Set(differences.map(({ client, path }) => `${client} ${path}`));
  const others = states.filter(
    ({ client, path, state }) => state !== 'installed' && !described.has(`${client} ${path}`),
  );
  return [
    ...differences.map(({ sides, ...place }) => {
      if (sides.kind === 'setting') return ofSetting(place, sides.machine, sides.kit);
      return disk.stat(place.path).kind === 'absent'
        ? place
        : ofFile(place, () => readContent(disk, place.path), sides.kit);
    }),
    ...others.map(({ client, item, path, state, source }) => ({ client, item, path, state, source })),
  ];
}

/** A file of the user's that is the kit's own, or the original of a copy there, is no difference. */
function ownFile(machine: MachineView, offer: Offer): Difference[] {
  const { context, draft, known } = machine;
  const { id, owner, path } = offer;
  if (isInPlace(machine, offer)) return [];
  const place = { client: owner.client.id, item: id, path };
  const version = versionOfFile(machine, offer, place.client) ?? versionOfFile(machine, offer, SHARED_HALF);
  if (!version)
    return [
      { ...place, path: known.items.some((item) => item.id === id) ? path : (offer.top ?? path), state: 'added' },
    ];
  const here: Tree = new Map(
    [...(attempt(() => contentOf(machine, offer)) ?? NOTHING)].map(([below, entry]) => [
      below,
      withoutHome(context, childPath(path, below), entry) ?? entry,
    ]),
  );
  const isAlike = (tree: Tree): boolean => fingerprint(tree) === fingerprint(here);
  const inKit = readContent(draft, version.source);
  // A link within a skill goes into the kit as a link.
  if (isAlike(inKit) || isAlike(readTree(draft, draft.resolve(version.source)))) return [];
  // Instructions add up, so the user's stand beside the kit's, unless the kit's are a copy of them.
  if (version.part === 'instructions' && copyMadeOf(offer) === undefined) return [{ ...place, state: 'added' }];
  return [
    ofFile(
      { ...place, state: 'yours', source: 'kit' },
      () => here,
      () => inKit,
    ),
  ];
}

function ownSettings(machine: MachineView, config: MachineConfig, seen: readonly Difference[]): Difference[] {
  const { owner, file, path, settings } = config;
  const client = owner.client.id;
  const writtenFor = writtenIn(config);
  const shown = new Set(seen.flatMap((one) => (one.path === path ? `${one.key} ${JSON.stringify(one.machine)}` : [])));
  return settings
    .filter((one) => !writtenFor(one) && !versionsOfSetting(machine, config, one).isDeclared)
    .map((one) => ofSetting({ client, item: itemOfSetting(file, one), path, state: 'added' }, one, undefined))
    .filter((one) => !shown.has(`${one.key} ${JSON.stringify(one.machine)}`));
}

/** `own` is the user's kit with its overlays. With `withAdded`, what only the machine has is listed too. */
export function differencesOf(
  context: Context,
  report: HomeReport,
  clients: readonly ClientId[],
  { own, withAdded }: { own: readonly Origin[]; withAdded: boolean },
): Difference[] {
  const disk = openDraft(context.umask);
  const seen = compared(disk, report);
  if (!withAdded) return seen;
  const machine = openMachine(context, disk, clients, own);
  const reported = new Set(seen.map(({ path }) => disk.resolve(path)));
  const inKit = new Set(machine.known.items.map(({ id }) => id));
  const added = machine.folders.flatMap((owner) => {
    const { items, helpers } = inventoryOf(machine, owner);
    const work = [...groupBy(helpers, ({ id }) => id)].flatMap(([id, some]) =>
      inKit.has(id) || !whyData(machine, some) ? some : [],
    );
    const files = [...items, ...work]
      .filter(({ path }) => !reported.has(disk.resolve(path)))
      .flatMap((offer) => ownFile(machine, offer));
    // A folder of helpers that is new as a whole is one difference.
    const distinct = [...groupBy(files, ({ path }) => path).values()].map(([first]) => first);
    const removed = removedItems(machine, owner)
      .filter(({ path }) => !seen.some((one) => one.path === path))
      .map((one): Difference => ({ ...one, client: owner.client.id, state: 'missing', source: 'kit' }));
    return [...distinct, ...removed, ...configsOf(owner).flatMap((config) => ownSettings(machine, config, seen))];
  });
  return [...seen, ...added];
}
