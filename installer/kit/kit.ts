// Merges the built-in kit, the sources and the user's kit into the one kit that is installed.

import { CLIENTS } from '../clients/clients.ts';
import { callNames } from '../clients/definition.ts';
import type { Context } from '../context.ts';
import { folded, isSamePath } from '../disk/spelling.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { sameValue } from '../formats/config.ts';
import { derivesFrom } from '../formats/shared-lines.ts';
import { groupBy } from '../group-by.ts';
import { covers } from '../parts.ts';
import { childPath } from '../paths.ts';
import { type Item, openReading } from './items.ts';
import { placeOf, withScriptItems } from './kit-settings.ts';
import { PRIMARY_CLIENT } from './layout.ts';
import { isBuiltin, isFromSource, type Origin, originTitle } from './origin.ts';
import { readOwnKit, withoutUnwanted } from './own-kit.ts';
import { type Contents, readKitFolder } from './read-folder.ts';
import { readSource } from './sources/read.ts';

/** The later origin wins, by name and by key. Instructions add up, so every origin's are kept. */
export interface Kit extends Contents {
  /** The weakest first. */
  origins: readonly Origin[];
  /** By the name of each source. */
  sources: Record<string, SourceUse>;
  /** The names of the sources whose files are not on this machine. */
  missing: string[];
}

/** What an install takes of one source. */
export interface SourceUse {
  /** The source's own repository first, then those of its plugins. */
  checkouts: string[];
  items: string[];
}

/** Each group competes for one path or key, and is in the order of its origins. */
function winnersOf<One>(groups: readonly (readonly One[])[]): One[] {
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

/** On a disk that ignores case, two names can be one path. The later item wins. */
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
      const message = `This and ${winner.name} are one name on this disk, so this item is left out.`;
      findings.push(finding('install-skipped', { path: item.source }, message, 'Rename one of the two.'));
    }
  }
  return { items: items.filter((item) => !losers.has(item)), findings };
}

/** An edited copy of the built-in instructions replaces them, or most lines would load twice. */
function withoutRepeatedInstructions(draft: DraftReader, items: readonly Item[]): Item[] {
  const others = items.filter(
    (item) => item.part === 'instructions' && item.client === PRIMARY_CLIENT && !isBuiltin(item),
  );
  const isRepeated = ({ source }: Item): boolean =>
    others.some((other) => derivesFrom(textAt(draft, other.source), textAt(draft, source)));
  return items.filter((item) => !(item.part === 'instructions' && isBuiltin(item) && isRepeated(item)));
}

function howToGetLoser({ id, origin }: Pick<Item, 'id' | 'origin'>): string {
  return origin.kind === 'source'
    ? `To use the first, run \`dotrig add\` for ${origin.source.name} again, and leave out its ${id} with --only or --skip.`
    : `To use the first, remove ${id} from ${originTitle(origin)}.`;
}

/** The user's kit is meant to replace built-in items, so only a clash that involves a source is reported. */
export function clashBetween(
  loser: Pick<Item, 'id' | 'origin' | 'source'>,
  winner: Pick<Item, 'id' | 'origin'>,
  lead = '',
): Finding[] {
  if ((loser.origin === winner.origin && loser.id === winner.id) || ![loser, winner].some(isFromSource)) return [];
  const message = `${lead}${loser.id} of ${originTitle(loser.origin)} gives way to ${winner.id} of ${originTitle(winner.origin)}, as they have the same name.`;
  return [finding('source-clash', { path: loser.source }, message, howToGetLoser(winner))];
}

function clashesIn<One extends Pick<Item, 'origin' | 'source'>>(
  rivals: readonly One[],
  idOf: (one: One) => string,
): Finding[] {
  const named = rivals.length > 1 ? rivals.map((one) => ({ ...one, id: idOf(one) })) : [];
  const winner = named.pop();
  return winner ? named.flatMap((loser) => clashBetween(loser, winner)) : [];
}

type OriginContents = Contents & { checkouts?: string[]; isMissing?: boolean };

function readOrigin(context: Context, draft: DraftReader, origin: Origin): OriginContents {
  if (origin.kind === 'kit') return readOwnKit(context, draft, origin);
  if (origin.kind === 'source') return readSource(context, draft, origin);
  const reading = openReading(context, draft, origin);
  return { ...readKitFolder(context, reading, reading.root), findings: reading.findings };
}

/** Reads each origin only once, although each client merges its own list of origins. */
export function layerReader(context: Context, draft: DraftReader): (origin: Origin) => OriginContents {
  const layers = new Map<string, OriginContents>();
  return (origin) => {
    const key = JSON.stringify({ ...origin, unshared: undefined, kept: undefined });
    const earlier = layers.get(key);
    // Origins are compared by identity, so cached items get the caller's object.
    const inOrigin = <One>(one: One): One => ({ ...one, origin });
    const layer = earlier
      ? { ...earlier, items: earlier.items.map(inOrigin), settings: earlier.settings.map(inOrigin) }
      : readOrigin(context, draft, origin);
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
