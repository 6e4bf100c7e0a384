import { basename, dirname, join } from 'node:path';
import { ALL_CLIENTS, CLIENTS } from '../clients/clients.ts';
import { callNames } from '../clients/definition.ts';
import { CODEX_CONFIG_FILE, CODEX_HOOKS } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { folded, isSamePath } from '../disk/spelling.ts';
import type { DraftReader } from '../engine/draft.ts';
import { textAt } from '../engine/tree.ts';
import { Refusal } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { derivesFrom } from '../formats/passages.ts';
import { groupBy } from '../group-by.ts';
import { childPath } from '../paths.ts';
import { itemOfSetting, readSettings } from './config-files.ts';
import { addReferenced, admits, halfOf, type Item, type KitReading, readItems, readSharedSkills } from './items.ts';
import { SERVERS_FILE, SHARED_HALF, STORE } from './layout.ts';
import { isBuiltin, type Origin } from './origin.ts';
import { scriptsNamedBy } from './referenced-files.ts';
import { SERVER_FORMS } from './servers.ts';
import { identityOf, inHome, isServer, type Setting, shellCommandOf } from './setting.ts';

export interface KitSetting extends Setting {
  client: ClientId;
  /** The file of the client that it goes into. */
  file: string;
  item: string;
  /** The kit's file that declares it. */
  source: string;
  origin: Origin;
}

/** The layers, merged. Of each layer's instruction files none is dropped, as they add up. */
export interface Kit {
  /** The weakest first. */
  origins: readonly Origin[];
  items: Item[];
  settings: KitSetting[];
  findings: Finding[];
}

/** Puts a setting where the client really reads it, which for a server declared once is in both clients. */
function routed(client: ClientId, file: string, setting: Setting): Omit<KitSetting, 'item' | 'source' | 'origin'>[] {
  if (client === SHARED_HALF && isServer(setting)) {
    return CLIENT_IDS.flatMap((id) => {
      const converted = SERVER_FORMS[id].convert(setting);
      return converted ? { ...converted, client: id, file: SERVER_FORMS[id].file } : [];
    });
  }
  // Codex warns when it finds hooks in both of its files.
  if (file === CODEX_CONFIG_FILE && setting.kind === 'hook') return [{ ...setting, client, file: CODEX_HOOKS }];
  // Any other key in the one would make Codex drop it, and means nothing in the other.
  if (file === CODEX_HOOKS ? setting.kind !== 'hook' : file.endsWith(SERVERS_FILE)) return [];
  return [{ ...setting, client, file }];
}

function settingsIn(context: Context, reading: KitReading, client: ClientId, source: string): KitSetting[] {
  if (!admits(reading, source)) return [];
  const file = basename(source);
  const { settings, machineState } = readSettings(reading.draft, client, dirname(source), file);
  if (machineState.length > 0) {
    const message = `It holds ${machineState.join(' and ')}, which belongs to one machine and is not installed.`;
    reading.findings.push(finding('kit-machine-state', { path: source }, message, 'Remove that from the kit.'));
  }
  return settings.flatMap((setting) => {
    const declared = { item: itemOfSetting(file, setting), source, origin: reading.origin };
    return routed(client, file, inHome(context.home, setting)).map((placed) => ({ ...placed, ...declared }));
  });
}

/** A kit's items and settings are final, so each is indexed once. */
const namedScripts = new WeakMap<Setting, string[]>();
const itemsByName = new WeakMap<readonly Item[], Map<string, Item[]>>();

/** The kit's scripts that a setting runs. Codex may run one from Claude Code's half, so that one copy serves both. */
export function scriptsOf(items: readonly Item[], setting: Setting & { client: ClientId }): Item[] {
  const byName = itemsByName.get(items) ?? groupBy(items, ({ name }) => name);
  itemsByName.set(items, byName);
  const names = namedScripts.get(setting) ?? scriptsNamedBy(shellCommandOf(setting) ?? '', setting.client);
  namedScripts.set(setting, names);
  return names.flatMap((name) => {
    const named = byName.get(name) ?? [];
    const inHalf = (half: ClientId): Item | undefined => named.find(({ client }) => client === half);
    return inHalf(setting.client) ?? inHalf(SHARED_HALF) ?? [];
  });
}

function readClient(context: Context, reading: KitReading, client: ClientId): Pick<Kit, 'items' | 'settings'> {
  const folder = halfOf(reading, client);
  const serverFolders = client === SHARED_HALF ? [reading.root, folder ?? []].flat() : [];
  const { taken, refused } = CLIENTS[client].configFiles(folder === undefined ? [] : reading.draft.list(folder));
  for (const name of refused) {
    const message = `${CLIENTS[client].title} refuses this as the name of a profile, so it is left out.`;
    const fix = 'Rename it, with letters, digits, - and _ alone.';
    reading.findings.push(finding('install-skipped', { path: join(folder ?? '', name) }, message, fix));
  }
  const files = [
    ...serverFolders.flatMap((place) => [join(place, `.${SERVERS_FILE}`), join(place, SERVERS_FILE)]),
    ...(folder === undefined ? [] : taken.map((name) => join(folder, name))),
  ];
  const settings = files.flatMap((source) => settingsIn(context, reading, client, source));
  if (folder === undefined) return { items: [], settings };
  const items = readItems(reading, client, folder);
  for (const setting of settings) {
    for (const name of scriptsNamedBy(shellCommandOf(setting) ?? '', client)) {
      addReferenced(reading, items, { id: setting.item, client, name, source: join(folder, name) });
    }
  }
  return { items, settings };
}

function holdsAFile(draft: DraftReader, path: string): boolean {
  const { kind } = draft.stat(path);
  return kind === 'folder' ? draft.list(path).some((name) => holdsAFile(draft, join(path, name))) : kind !== 'absent';
}

function readOrigin(context: Context, draft: DraftReader, origin: Origin): Omit<Kit, 'origins'> {
  const { root: folder } = origin;
  const stores = ALL_CLIENTS.map((client) => draft.resolve(join(client.folder(context), STORE)));
  const reading: KitReading = { draft, disk: draft.view(), root: draft.resolve(folder), origin, stores, findings: [] };
  if (draft.stat(reading.root).kind !== 'folder') {
    const next = 'Give its place with `dotrig install --from DIR`, or stop using it with --no-from.';
    throw new Refusal('there is no kit folder here', next, { path: folder });
  }
  const halves = CLIENT_IDS.map((client) => readClient(context, reading, client));
  const items = [...readSharedSkills(reading), ...halves.flatMap((half) => half.items)];
  const settings = halves.flatMap((half) => half.settings);
  const hasFolder = [...CLIENT_IDS, 'templates'].some((name) => holdsAFile(draft, join(reading.root, name)));
  if (items.length === 0 && settings.every(({ source }) => dirname(source) === reading.root) && !hasFolder) {
    const next =
      'A kit holds claude/ or codex/; .claude/, .codex/ and claude/.claude/ do too. `dotrig adopt DIR` makes one.';
    throw new Refusal('this is not a kit', next, { path: folder });
  }
  return { items, settings, findings: reading.findings };
}

/** Two settings with one place are versions of each other, in one file of one client. */
export function placeOf(setting: Setting & { client: ClientId; file: string }): string {
  return `${setting.client} ${setting.file} ${identityOf(setting)}`;
}

function lastOfEach<From, One>(layers: From[], thingsOf: (layer: From) => One[], keyOf: (thing: One) => string): One[] {
  return [...new Map(layers.flatMap(thingsOf).map((thing) => [keyOf(thing), thing])).values()];
}

/** A client tells definitions apart by their names, whatever their files are called. So do the layers. */
function withoutShadowed(origins: readonly Origin[], items: readonly Item[]): Item[] {
  if (origins.length < 2) return [...items];
  const winners = new Map<string, Origin>();
  for (const origin of origins) {
    for (const item of items.filter((one) => one.origin === origin)) {
      for (const { key } of callNames(item.definitions())) winners.set(`${item.client} ${key}`, origin);
    }
  }
  return items.filter(({ client, origin, definitions }) =>
    callNames(definitions()).every(({ key, isAlias }) => isAlias || winners.get(`${client} ${key}`) === origin),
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

export function readKit(context: Context, draft: DraftReader, origins: readonly Origin[]): Kit {
  const layers = origins.map((origin) => readOrigin(context, draft, origin));
  const fileOf = ({ client, name, part, origin }: Item): string =>
    `${client} ${name} ${part === 'instructions' && origins.indexOf(origin)}`;
  const byFile = lastOfEach(layers, (layer) => layer.items, fileOf);
  const placed = oneForEachPlace(context, origins, byFile);
  const items = withoutRepeatedInstructions(draft, withoutShadowed(origins, placed.items));
  const byKey = lastOfEach(layers, (layer) => layer.settings, placeOf);
  // A hook belongs to the script that it runs, so that the two come and go together.
  const settings = byKey.map((setting) => {
    const script = setting.item === 'hooks' ? scriptsOf(items, setting)[0] : undefined;
    return { ...setting, item: script?.id ?? setting.item };
  });
  return { origins, items, settings, findings: [...layers, placed].flatMap(({ findings }) => findings) };
}

export function itemIds({ items, settings }: Kit): string[] {
  return [...items.map(({ id }) => id), ...settings.map(({ item }) => item)];
}
