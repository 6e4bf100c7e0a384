// The origins, laid over each other.

import { CLIENTS } from '../clients/clients.ts';
import { callNames } from '../clients/definition.ts';
import type { Context } from '../context.ts';
import { folded, isSamePath } from '../disk/spelling.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { sameValue } from '../formats/config.ts';
import { derivesFrom } from '../formats/passages.ts';
import { groupBy } from '../group-by.ts';
import { covers } from '../parts.ts';
import { childPath } from '../paths.ts';
import { type Item, openReading } from './items.ts';
import { placeOf, withScriptItems } from './kit-settings.ts';
import { SHARED_HALF } from './layout.ts';
import { isBuiltin, isFromSource, type Origin, originTitle } from './origin.ts';
import { readOwnKit, withoutUnwanted } from './own-kit.ts';
import { type Contents, readKitFolder } from './read-folder.ts';
import { readSource } from './sources/read.ts';

/** Of each layer's instruction files none is dropped, as they add up. */
export interface Kit extends Contents {
  /** The weakest first. */
  origins: readonly Origin[];
  /** By the name of each source. */
  sources: Record<string, SourceUse>;
  /** The names of those whose files are not there. */
  missing: string[];
}

/** What an install takes of one source. */
export interface SourceUse {
  /** The source's own first. */
  checkouts: string[];
  items: string[];
}

/** Things that want one place or one name, the winner last. */
type Rivals<One> = readonly One[];

function winnersOf<One>(groups: readonly Rivals<One>[]): One[] {
  return groups.flatMap((rivals) => rivals.slice(-1));
}

/** A client tells definitions apart by their names, whatever their files are called. Returns each loser with its winner. */
function shadowed(origins: readonly Origin[], items: readonly Item[]): Map<Item, Item> {
  if (origins.length < 2) return new Map();
  const keysOf = (item: Item, withAliases: boolean): string[] =>
    callNames(item.definitions()).flatMap(({ key, isAlias }) =>
      withAliases || !isAlias ? `${item.client} ${key}` : [],
    );
  const inOrder = origins.flatMap((origin) => items.filter((item) => item.origin === origin));
  const winners = new Map(inOrder.flatMap((item) => keysOf(item, true).map((key) => [key, item] as const)));
  return new Map(
    items.flatMap((item) => {
      const winner = keysOf(item, false)
        .map((key) => winners.get(key))
        .find((other) => other?.origin !== item.origin);
      return winner ? [[item, winner] as const] : [];
    }),
  );
}

/** On a disk that ignores case, two files may want one place. The later wins; within one layer, that is named. */
function oneForEachPlace(
  context: Context,
  origins: readonly Origin[],
  items: readonly Item[],
): Pick<Kit, 'items' | 'findings'> {
  const placeFor = ({ client, name }: Item): string => childPath(CLIENTS[client].folder(context), name);
  const rank = ({ origin }: Item): number => origins.indexOf(origin);
  const losers = new Set<Item>();
  const findings: Finding[] = [];
  for (const alike of groupBy(items, ({ client, name }) => `${client} ${folded(name)}`).values()) {
    const winner = alike.reduce((best, item) => (rank(item) >= rank(best) ? item : best));
    for (const item of alike.filter(({ name }) => name !== winner.name)) {
      if (!isSamePath(placeFor(item), placeFor(winner))) continue;
      losers.add(item);
      findings.push(...clashBetween(item, winner));
      if (item.origin !== winner.origin) continue;
      const message = `This and ${winner.name} are one name on this disk, so it is left out.`;
      findings.push(finding('install-skipped', { path: item.source }, message, 'Rename one of the two.'));
    }
  }
  return { items: items.filter((item) => !losers.has(item)), findings };
}

/** An edited copy of the built-in instructions replaces them, or most lines would load twice. */
function withoutRepeatedInstructions(draft: DraftReader, items: readonly Item[]): Item[] {
  const others = items.filter(
    (item) => item.part === 'instructions' && item.client === SHARED_HALF && !isBuiltin(item),
  );
  const isRepeated = ({ source }: Item): boolean =>
    others.some((other) => derivesFrom(textAt(draft, other.source), textAt(draft, source)));
  return items.filter((item) => !(item.part === 'instructions' && isBuiltin(item) && isRepeated(item)));
}

/** The user's kit is meant to replace built-in items. Where a source wins or loses, nobody may have meant it. */
export function clashBetween(
  loser: Pick<Item, 'id' | 'origin' | 'source'>,
  winner: Pick<Item, 'id' | 'origin'>,
  lead = '',
): Finding[] {
  if ((loser.origin === winner.origin && loser.id === winner.id) || ![loser, winner].some(isFromSource)) return [];
  const message = `${lead}${loser.id} of ${originTitle(loser.origin)} gives way to ${winner.id} of ${originTitle(winner.origin)}.`;
  const fix =
    'They have one name. To choose otherwise, leave the item out of its source with `dotrig add SOURCE --skip ITEM`.';
  return [finding('source-clash', { path: loser.source }, message, fix)];
}

function clashesIn<One extends Pick<Item, 'origin' | 'source'>>(
  rivals: Rivals<One>,
  idOf: (one: One) => string,
): Finding[] {
  const named = rivals.length > 1 ? rivals.map((one) => ({ ...one, id: idOf(one) })) : [];
  const winner = named.pop();
  return winner ? named.flatMap((loser) => clashBetween(loser, winner)) : [];
}

type Layer = Contents & { checkouts?: string[]; isMissing?: boolean };

function readLayer(context: Context, draft: DraftReader, origin: Origin): Layer {
  if (origin.kind === 'kit') return readOwnKit(context, draft, origin);
  if (origin.kind === 'source') return readSource(context, draft, origin);
  const reading = openReading(context, draft, origin);
  return { ...readKitFolder(context, reading, reading.root), findings: reading.findings };
}

/** Reads each origin once, whichever others it is laid together with. */
export function layerReader(context: Context, draft: DraftReader): (origin: Origin) => Layer {
  const layers = new Map<string, Layer>();
  return (origin) => {
    const key = JSON.stringify({ ...origin, unshared: undefined, kept: undefined });
    const earlier = layers.get(key);
    // Origins are told apart by identity.
    const inOrigin = <One>(one: One): One => ({ ...one, origin });
    const layer = earlier
      ? { ...earlier, items: earlier.items.map(inOrigin), settings: earlier.settings.map(inOrigin) }
      : readLayer(context, draft, origin);
    layers.set(key, layer);
    return origin.kind === 'kit' ? { ...layer, ...withoutUnwanted(layer, origin) } : layer;
  };
}

export function readKit(
  context: Context,
  draft: DraftReader,
  origins: readonly Origin[],
  layerOf = layerReader(context, draft),
): Kit {
  const sources: Kit['sources'] = {};
  const missing: string[] = [];
  const layers = origins.map((origin): Contents => {
    const layer = layerOf(origin);
    if (origin.kind !== 'source') return layer;
    if (layer.isMissing) missing.push(origin.source.name);
    sources[origin.source.name] = { checkouts: layer.checkouts ?? [], items: [...new Set(itemIds(layer))] };
    return layer;
  });
  const fileOf = ({ client, name, part, origin }: Item): string =>
    `${client} ${name} ${part === 'instructions' && origins.indexOf(origin)}`;
  const byFile = [
    ...groupBy(
      layers.flatMap((layer) => layer.items),
      fileOf,
    ).values(),
  ];
  const byKey = [
    ...groupBy(
      layers.flatMap((layer) => layer.settings),
      placeOf,
    ).values(),
  ];
  const placed = oneForEachPlace(context, origins, winnersOf(byFile));
  const losers = shadowed(origins, placed.items);
  const items = withoutRepeatedInstructions(
    draft,
    placed.items.filter((item) => !losers.has(item)),
  );
  const disputed = byKey.filter(
    (rivals) => rivals.length > 1 && rivals.some(({ value }) => !sameValue(value, rivals[0].value)),
  );
  const findings = [
    ...[...layers, placed].flatMap((layer) => layer.findings),
    ...byFile.flatMap((rivals) => clashesIn(rivals, ({ id }) => id)),
    ...[...losers].flatMap(([loser, winner]) => clashBetween(loser, winner)),
    ...disputed.flatMap((rivals) =>
      clashesIn(rivals, ({ key, item }) => key.join('.') + (covers('plugins', item) ? ` in ${item}` : '')),
    ),
  ];
  return { origins, sources, missing, items, settings: withScriptItems(items, winnersOf(byKey)), findings };
}

export function itemIds({ items, settings }: Omit<Contents, 'findings'>): string[] {
  return [...items.map(({ id }) => id), ...settings.map(({ item }) => item)];
}
