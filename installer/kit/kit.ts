import { basename, dirname, join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/clients.ts';
import { CODEX_HOOKS, MAIN_CONFIG } from '../clients/files.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import type { Finding } from '../finding.ts';
import { derivesFrom } from '../formats/passages.ts';
import { groupBy } from '../group-by.ts';
import { kitFinding } from './codes.ts';
import { scriptsNamedBy } from './companions.ts';
import { CLAUDE_STATE, configFilesIn, itemOfSetting, readSettings } from './config-files.ts';
import { addCompanion, admits, clientFolder, type Item, type Layer, readItems, readSharedSkills } from './items.ts';
import { SERVERS_FILE, STORE } from './layout.ts';
import { nameOf, textAt } from './names.ts';
import { forClaude, forCodex } from './servers.ts';
import { identityOf, inHome, isServer, type Setting, shellCommandOf } from './setting.ts';

export interface KitSetting extends Setting {
  client: ClientId;
  /** The file of the client that it goes into. */
  file: string;
  item: string;
  /** The kit's file that declares it. */
  source: string;
  builtin: boolean;
}

/** The layers, merged. Of each layer's instruction files none is dropped, as they add up. */
export interface Kit {
  items: Item[];
  settings: KitSetting[];
  findings: Finding[];
}

interface KitChoice {
  builtin: boolean;
  /** The folder of the user's own kit. */
  own?: string;
}

/** Puts a setting where the client really reads it, which for a server declared once is in both clients. */
function routed(client: ClientId, file: string, setting: Setting): Omit<KitSetting, 'item' | 'source' | 'builtin'>[] {
  if (client === 'claude' && isServer(setting)) {
    const converted = forCodex(setting);
    const toCodex = converted ? [{ ...converted, client: 'codex' as const, file: MAIN_CONFIG.codex }] : [];
    return [{ ...forClaude(setting), client, file: CLAUDE_STATE }, ...toCodex];
  }
  // Codex warns when it finds hooks in both of its files.
  if (file === MAIN_CONFIG.codex && setting.kind === 'hook') return [{ ...setting, client, file: CODEX_HOOKS }];
  // Any other key in the one would make Codex drop it, and means nothing in the other.
  if (file === CODEX_HOOKS ? setting.kind !== 'hook' : file.endsWith(SERVERS_FILE)) return [];
  return [{ ...setting, client, file }];
}

function settingsIn(context: Context, layer: Layer, client: ClientId, source: string): KitSetting[] {
  if (!admits(layer, source)) return [];
  const file = basename(source);
  const { settings, machineState } = readSettings(layer.draft, client, dirname(source), file);
  if (machineState.length > 0) {
    const message = `It holds ${machineState.join(' and ')}, which belongs to one machine and is not installed.`;
    layer.findings.push(kitFinding('kit-machine-state', source, message, 'Remove that from the kit.'));
  }
  return settings.flatMap((setting) => {
    const origin = { item: itemOfSetting(file, setting), source, builtin: layer.builtin };
    return routed(client, file, inHome(context.home, setting)).map((placed) => ({ ...placed, ...origin }));
  });
}

/** A kit's list of items is final, so it is indexed once. */
const itemsByName = new WeakMap<readonly Item[], Map<string, Item[]>>();

/** The kit's scripts that a setting runs. Codex may run one from Claude Code's half, so that one copy serves both. */
export function scriptsOf(items: readonly Item[], setting: Setting & { client: ClientId }): Item[] {
  const byName = itemsByName.get(items) ?? groupBy(items, ({ name }) => name);
  itemsByName.set(items, byName);
  return scriptsNamedBy(shellCommandOf(setting) ?? '', setting.client).flatMap((name) => {
    const named = byName.get(name) ?? [];
    return (
      named.find(({ client }) => client === setting.client) ?? named.find(({ client }) => client === 'claude') ?? []
    );
  });
}

function readClient(context: Context, layer: Layer, client: ClientId): Pick<Kit, 'items' | 'settings'> {
  const folder = clientFolder(layer, client);
  const serverFolders = client === 'claude' ? [layer.root, folder ?? []].flat() : [];
  const files = [
    ...serverFolders.flatMap((place) => [join(place, `.${SERVERS_FILE}`), join(place, SERVERS_FILE)]),
    ...(folder === undefined ? [] : configFilesIn(layer.draft, folder, client).map((name) => join(folder, name))),
  ];
  const settings = files.flatMap((source) => settingsIn(context, layer, client, source));
  if (folder === undefined) return { items: [], settings };
  const items = readItems(layer, client, folder);
  for (const setting of settings) {
    for (const name of scriptsNamedBy(shellCommandOf(setting) ?? '', client)) {
      addCompanion(layer, items, { id: setting.item, client, name, source: join(folder, name) });
    }
  }
  return { items, settings };
}

function holdsAFile(draft: Draft, path: string): boolean {
  const { kind } = draft.outline(path);
  return kind === 'folder' ? draft.list(path).some((name) => holdsAFile(draft, join(path, name))) : kind !== 'absent';
}

function readLayer(context: Context, draft: Draft, folder: string, builtin: boolean): Kit {
  const stores = [context.claudeDir, context.codexDir].map((client) => draft.resolve(join(client, STORE)));
  const layer: Layer = { draft, root: draft.resolve(folder), builtin, stores, findings: [] };
  if (draft.outline(layer.root).kind !== 'folder') {
    const next = 'Give its place with `dotrig install --from DIR`, or stop using it with --no-from.';
    throw new Refusal('there is no kit folder here', next, { path: folder });
  }
  const halves = CLIENT_IDS.map((client) => readClient(context, layer, client));
  const items = [...readSharedSkills(layer), ...halves.flatMap((half) => half.items)];
  const settings = halves.flatMap((half) => half.settings);
  const hasFolder = ['claude', 'codex', 'templates'].some((name) => holdsAFile(draft, join(layer.root, name)));
  if (items.length === 0 && settings.every(({ source }) => dirname(source) === layer.root) && !hasFolder) {
    const next =
      'A kit holds claude/ or codex/; .claude/, .codex/ and claude/.claude/ do too. `dotrig adopt DIR` makes one.';
    throw new Refusal('this is not a kit', next, { path: folder });
  }
  return { items, settings, findings: layer.findings };
}

/** Two settings with one place are versions of each other, in one file of one client. */
export function placeOf(setting: Setting & { client: ClientId; file: string }): string {
  return `${setting.client} ${setting.file} ${identityOf(setting)}`;
}

function lastOfEach<Thing>(things: readonly Thing[], keyOf: (thing: Thing) => string): Thing[] {
  return [...new Map(things.map((thing) => [keyOf(thing), thing])).values()];
}

/** A client tells agents and styles apart by the name in them, and lets a skill hide a command. */
function withoutHidden(draft: Draft, items: readonly Item[]): Item[] {
  const callName = (item: Item): string | undefined => nameOf(draft, item.part, item.source, item.name);
  const own = new Set(items.filter((item) => !item.builtin && item.client === 'claude').map(callName));
  own.delete(undefined);
  return items.filter((item) => !item.builtin || own.size === 0 || !own.has(callName(item)));
}

/** An edited copy of the built-in instructions replaces them, or most lines would load twice. */
function withoutRepeatedInstructions(draft: Draft, items: readonly Item[]): Item[] {
  const own = items.find(({ part, client, builtin }) => part === 'instructions' && client === 'claude' && !builtin);
  const isRepeated = ({ part, builtin, source }: Item): boolean =>
    own !== undefined &&
    builtin &&
    part === 'instructions' &&
    derivesFrom(textAt(draft, own.source), textAt(draft, source));
  return items.filter((item) => !isRepeated(item));
}

export function readKit(context: Context, draft: Draft, choice: KitChoice): Kit {
  const layers = [
    ...(choice.builtin ? [readLayer(context, draft, context.packageDir, true)] : []),
    ...(choice.own === undefined ? [] : [readLayer(context, draft, choice.own, false)]),
  ];
  const byFile = lastOfEach(
    layers.flatMap((layer) => layer.items),
    ({ client, name, part, builtin }) => `${client} ${name} ${part === 'instructions' && builtin}`,
  );
  const items = withoutRepeatedInstructions(draft, withoutHidden(draft, byFile));
  const byKey = lastOfEach(
    layers.flatMap((layer) => layer.settings),
    placeOf,
  );
  // A hook belongs to the script that it runs, so that the two come and go together.
  const settings = byKey.map((setting) => {
    const script = setting.item === 'hooks' ? scriptsOf(items, setting)[0] : undefined;
    return { ...setting, item: script?.id ?? setting.item };
  });
  return { items, settings, findings: layers.flatMap((layer) => layer.findings) };
}

export function itemIds({ items, settings }: Kit): string[] {
  return [...items.map(({ id }) => id), ...settings.map(({ item }) => item)];
}
