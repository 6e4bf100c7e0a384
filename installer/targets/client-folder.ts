import { CLIENTS } from '../clients/clients.ts';
import { CLAUDE_STATE } from '../clients/files.ts';
import type { Client } from '../clients/model.ts';
import type { Context } from '../context.ts';
import type { DraftReader } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import type { Item } from '../kit/items.ts';
import { type Kit, layerReader, readKit } from '../kit/kit.ts';
import { STORE } from '../kit/layout.ts';
import { isOwn, type Origin, originName } from '../kit/origin.ts';
import { identityOf } from '../kit/setting.ts';
import { neededSupportFiles } from '../kit/support-files.ts';
import { isSelected } from '../parts.ts';
import { contractHome, isInside } from '../paths.ts';
import { hasLostRecord } from './lost-record.ts';
import {
  type Choices,
  isInFolder,
  type ManagedBlock,
  type ManagedConfig,
  type ManagedEntry,
  type ManagedState,
  type OwnKit,
  pathOf,
} from './record.ts';
import type { ClientRequest } from './requests.ts';
import { isStoreKey, readStores, type Stores } from './stores.ts';
import { recordWithoutOriginals, withoutWrittenFiles, withoutWrittenSettings } from './written-through.ts';

/** What a run may change. */
export interface Strategy {
  /** Whether the user agreed to replace what they have at this path. */
  replaces: (path: string) => boolean;
  /** Whether the links, files and protection that were removed come back. */
  restores: boolean;
  /** Whether the user has just asked for this item, so that all of it that was removed comes back. */
  enables: (item: string) => boolean;
  /** Whether the kit's new, changed and retired items are followed. If not, what is installed is only repaired. */
  upgrades: boolean;
  /** Paths whose content has just gone into the user's kit, and where in the kit. */
  adopts: ReadonlyMap<string, string>;
}

/** What dotrig manages in a client's folder, by its record. */
export interface Previous {
  /** By `keyOf` their path. */
  entries: ReadonlyMap<string, ManagedEntry>;
  configs: Readonly<Record<string, ManagedConfig>>;
  block?: ManagedBlock;
  kit?: OwnKit;
  sources?: ManagedState['sources'];
  /** The items that have a copy in the store. */
  copied?: ReadonlySet<string>;
  /** All of dotrig's files were deleted, so a missing item was not removed on purpose. */
  isWiped?: boolean;
}

/** What all clients share in one run. */
export interface Home {
  readonly context: Context;
  readonly draft: DraftReader;
  readonly strategy: Strategy;
  readonly stores: Stores;
}

/** One client's folder, and what is asked of it. Every step reads this, and none changes it. */
export interface ClientFolder extends Home {
  readonly client: Client;
  readonly path: string;
  /** Undefined when dotrig is leaving this folder. */
  readonly choices: Choices | undefined;
  /** The keys of `choices.values` that were chosen on this run. */
  readonly asked?: readonly string[];
  /** The keys and items that go back to the kit on this run. */
  readonly resets?: readonly string[];
  /** What is selected of the kit. */
  readonly kit: Kit;
  /** Whether the user's kit is in use and no longer has this item's id, or this setting's identity. */
  readonly isRemovedFromKit: (name: string) => boolean;
  /** Whether the item came from a source whose files are missing. Such an item is left as it is. */
  readonly isFromMissingSource: (item: string) => boolean;
  readonly previous: Previous;
  /** Whether dotrig's files are here with no record of them. */
  readonly lostRecord: boolean;
}

const DEFAULT_STRATEGY: Strategy = {
  replaces: () => false,
  restores: false,
  enables: () => false,
  upgrades: true,
  adopts: new Map(),
};
const NO_KIT: Kit = { origins: [], sources: {}, missing: [], items: [], settings: [], findings: [] };

/** Whether an item that was removed comes back. */
export function comesBack({ strategy, previous }: ClientFolder, item: string): boolean {
  return !!previous.isWiped || strategy.enables(item);
}

/** A path as the record names it. */
export function keyOf({ context, path: folder }: ClientFolder, path: string): string {
  return isInside(folder, path) ? path.slice(folder.length + 1) : contractHome(context.home, path);
}

export function previousAt(folder: ClientFolder, path: string): ManagedEntry | undefined {
  return folder.previous.entries.get(keyOf(folder, path));
}

export type KitReader = (request: Pick<ClientRequest, 'origins'>) => Kit;

/** The clients mostly have the same layers, which are then read once. */
export function kitReader(context: Context, draft: DraftReader): KitReader {
  const readLayer = layerReader(context, draft);
  const layerOf: typeof readLayer = (origin) => {
    const layer = readLayer(origin);
    if (origin.kind === 'builtin') return layer;
    return {
      ...layer,
      items: withoutWrittenFiles(context, draft, layer.items),
      settings: withoutWrittenSettings(context, draft, layer.settings),
    };
  };
  const kits = new Map<string, Kit>();
  return ({ origins }) => {
    const key = JSON.stringify(origins);
    const kit = kits.get(key) ?? readKit(context, draft, origins, layerOf);
    kits.set(key, kit);
    return kit;
  };
}

function checkFolder(context: Context, draft: DraftReader, client: Client): void {
  const path = client.folder(context);
  if (context.env[client.folderVariable]?.startsWith('~')) {
    const problem = `${client.folderVariable} starts with a ~ that no shell expanded`;
    throw new Refusal(problem, 'Write $HOME in place of the ~, then run again.');
  }
  if (draft.stat(path).kind !== 'absent' && draft.kindOf(path) !== 'folder') {
    throw new Refusal('this does not lead to a folder', 'Repair it or move it away, then run again.', { path });
  }
}

/** A folder that was deleted as a whole is installed afresh. Its items do not count as removed by the user. */
function readPrevious(context: Context, draft: DraftReader, client: Client): Previous {
  const record = recordWithoutOriginals(context, draft, client.id);
  if (!record) return { entries: new Map(), configs: {} };
  const entries = Object.entries(record.entries);

  const isThere = (key: string): boolean =>
    draft.stat(pathOf({ context, path: client.folder(context) }, key)).kind !== 'absent';
  const isWiped = entries.some(([key]) => isStoreKey(key))
    ? !isThere(STORE) && !entries.some(([key]) => isInFolder(key) && isThere(key))
    : !isThere('.');
  const { configs, block, sources } = record;
  const { kit } = record.choices;
  const copied = new Set(entries.flatMap(([key, { item }]) => (isStoreKey(key) ? item : [])));
  if (!isWiped) return { entries: new Map(entries), configs, block, kit, sources, copied };
  const outside = new Map(entries.filter(([key]) => !isInFolder(key)));
  // After `git clean`, say, the user's files are still there, with settings and a block of dotrig's in them.
  const surviving = Object.entries(configs).filter(([file]) => file === CLAUDE_STATE || isThere('.'));
  return { entries: outside, configs: Object.fromEntries(surviving), block, kit, sources, isWiped };
}

/** Settings that have just gone into the user's kit count as managed. */
function withAdopted(previous: Previous, { adopted = new Map() }: ClientRequest): Previous {
  const configs = [...adopted].map(([file, settings]): [string, ManagedConfig] => {
    const earlier = previous.configs[file] ?? { settings: [], containers: [] };
    // A value that overrode the user's is not adopted, and uninstall still has to restore theirs.
    const overriding = new Set(earlier.settings.filter(({ replaced }) => replaced !== undefined).map(identityOf));
    const theirs = new Map(settings.map((one) => [identityOf(one), one]));
    for (const identity of overriding) theirs.delete(identity);
    const others = earlier.settings.filter((one) => !theirs.has(identityOf(one)));
    return [file, { ...earlier, settings: [...others, ...theirs.values()] }];
  });
  return { ...previous, configs: { ...previous.configs, ...Object.fromEntries(configs) } };
}

export function openHome(context: Context, draft: DraftReader, strategy: Partial<Strategy> = {}): Home {
  return { context, draft, strategy: { ...DEFAULT_STRATEGY, ...strategy }, stores: readStores(context, draft) };
}

export function openClientFolder(home: Home, request: ClientRequest, whole = NO_KIT): ClientFolder {
  const { context, draft } = home;
  const { choices } = request;
  const client: Client = CLIENTS[request.client];
  if (choices) checkFolder(context, draft, client);
  const inOwnKit = new Set([
    ...whole.items.filter(isOwn).map(({ id }) => id),
    ...whole.settings.filter(isOwn).map(identityOf),
  ]);
  const previous = withAdopted(readPrevious(context, draft, client), request);
  const held = new Set(whole.missing.flatMap((name) => previous.sources?.[name]?.items ?? []));
  const isChosen = (origin: Origin, item: string): boolean => isSelected(choices ?? {}, item, originName(origin));
  // While a source is missing, a weaker layer's version of its item must not take that item's place.
  const items = whole.items.filter(
    ({ origin, id }) => isChosen(origin, id) && (id === 'instructions' || !held.has(id)),
  );
  // A support file is installed with the items that need it, unless it is switched off itself.
  const spare = whole.items.filter(
    ({ part, origin, id }) => part === 'files' && !isChosen(origin, id) && isSelected({ skip: choices?.skip }, id),
  );
  const sourceOf = ({ source }: Item): string => source;
  return {
    ...home,
    client,
    path: client.folder(context),
    choices,
    asked: request.asked,
    resets: request.resets,
    kit: {
      ...whole,
      items: [...items, ...neededSupportFiles(draft, items.filter(isOwn).map(sourceOf), spare, sourceOf)],
      settings: whole.settings.filter(({ origin, item }) => isChosen(origin, item)),
    },
    isRemovedFromKit: (name) => choices?.kit !== undefined && !inOwnKit.has(name),
    isFromMissingSource: (item) => held.has(item) && isSelected({ ...choices, only: undefined }, item),
    previous,
    lostRecord: hasLostRecord(context, draft, client.id),
  };
}
