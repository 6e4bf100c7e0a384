import { dirname } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findRepository } from '../disk/repository.ts';
import type { DraftReader } from '../engine/draft.ts';
import { readClaudeOnly } from '../kit/kit-file.ts';
import { PRIMARY_CLIENT } from '../kit/layout.ts';
import { builtinOrigin, type Origin, type SourceOrigin } from '../kit/origin.ts';
import { kitOrigins } from '../kit/own-kit.ts';
import { listSources, remoteOf, type Source, sourceOrigin } from '../kit/sources/sources-file.ts';
import { covers, type Selection } from '../parts.ts';
import { expandHome } from '../paths.ts';
import { type Choices, findRecord, type ManagedSetting, type OwnKit } from './record.ts';

/** Top-level keys of a client's main config file. Null takes an earlier choice back. */
export type ChosenValues = Record<string, string | null | undefined>;

/** What the user asked for on this run. Whatever is absent stays as it was chosen before. */
export interface Overrides {
  clients?: readonly ClientId[];
  selection?: Selection;
  builtin?: boolean;
  copy?: boolean;
  /** False stops using the user's kit. */
  kit?: OwnKit | false;
  values?: Partial<Record<ClientId, ChosenValues>>;
}

/** What is asked of one client folder. */
export interface ClientRequest {
  client: ClientId;
  /** Undefined removes dotrig from the folder. */
  choices: Choices | undefined;
  /** The layers to install, the weakest first. */
  origins: readonly Origin[];
  /** The keys of `choices.values` that were chosen on this run. */
  asked?: readonly string[];
  /** The keys and items that go back to the kit on this run. */
  resets?: readonly string[];
  /** Settings of the user's that have just gone into their kit, by file. */
  adopted?: ReadonlyMap<string, readonly ManagedSetting[]>;
}

export type InstallRequest = ClientRequest & { choices: Choices };

const DEFAULTS: Choices = { clients: [...CLIENT_IDS], builtin: true, copy: false, values: {} };

function sourcesOf(context: Context, draft: DraftReader, kit: OwnKit | undefined): Source[] {
  return listSources(context, draft, kit && expandHome(context.home, kit.path));
}

/** The folder of each kit of the user's that a client has. */
export function kitsInUse(context: Context, draft: DraftReader): string[] {
  const paths = [...rememberedChoices(context, draft).values()].flatMap(({ kit }) => kit?.path ?? []);
  return [...new Set(paths.map((path) => expandHome(context.home, path)))];
}

/** The sources of all clients, without repeats. */
export function sourcesInUse(context: Context, draft: DraftReader): Source[] {
  const kits = [...rememberedChoices(context, draft).values()].map(({ kit }) => kit);
  const sources = (kits.length > 0 ? kits : [undefined]).flatMap((kit) => sourcesOf(context, draft, kit));
  return [...new Map(sources.map((source) => [source.name, source])).values()];
}

/** Until a pin that has moved is fetched, the commit that is installed stays in use. */
function installedOrigin(context: Context, draft: DraftReader, client: ClientId, source: Source): SourceOrigin {
  const origin = sourceOrigin(context, source);
  if (draft.stat(origin.root).kind !== 'absent' || !remoteOf(context, source)) return origin;
  const [installed] = findRecord(context, draft, client)?.sources?.[source.name]?.checkouts ?? [];
  return installed === undefined ? origin : { ...origin, root: expandHome(context.home, installed) };
}

/** The user's kit and its overlays, without what this client is not to get from them. */
function ownOrigins(
  context: Context,
  draft: DraftReader,
  client: ClientId,
  { kit, kept = {}, also = [] }: Choices,
): Origin[] {
  if (!kit) return [];
  const root = expandHome(context.home, kit.path);
  const listed = client === PRIMARY_CLIENT ? [] : readClaudeOnly(draft, root);
  // The kit's file is installed once the other tool's is gone, unless that one was deleted from a repository.
  const isKept = (path: string): boolean =>
    draft.kindOf(path) !== 'absent' || !!findRepository(draft.view(), draft.resolve(dirname(path)));
  const files = Object.entries(kept).flatMap(([path, file]) => (isKept(expandHome(context.home, path)) ? file : []));
  const names = files.map(({ name }) => (name === CLIENTS[client].instructionsFile ? 'instructions' : name));
  // A kept file still wins over Claude Code's item of its name. A command would become a skill.
  const outranked =
    client === PRIMARY_CLIENT ? [] : files.flatMap(({ item }) => [item, item.replace(/^skills\//, 'commands/')]);
  const unshared = [...listed.filter((id) => !also.some((name) => covers(name, id))), ...outranked];
  return kitOrigins(context, draft, root).map((origin) => ({ ...origin, unshared, kept: names }));
}

export function originsOf(context: Context, draft: DraftReader, client: ClientId, choices: Choices): Origin[] {
  const { builtin, kit } = choices;
  const sources = sourcesOf(context, draft, kit).filter(({ clients }) => clients?.includes(client) ?? true);
  return [
    ...(builtin ? [builtinOrigin(context)] : []),
    ...sources.map((source) => installedOrigin(context, draft, client, source)),
    ...ownOrigins(context, draft, client, choices),
  ];
}

export function requestOf(context: Context, draft: DraftReader, client: ClientId, choices: Choices): InstallRequest {
  return { client, choices, origins: originsOf(context, draft, client, choices) };
}

/** Removes dotrig from a client's folder. */
export function removal(client: ClientId): ClientRequest {
  return { client, choices: undefined, origins: [] };
}

export function rememberedChoices(context: Context, draft: DraftReader): Map<ClientId, Choices> {
  const found = CLIENT_IDS.flatMap((client) => findRecord(context, draft, client) ?? []);
  return new Map(found.map(({ client, choices }) => [client, choices]));
}

/** The clients that are set up, each as it was chosen. */
export function savedRequests(context: Context, draft: DraftReader): InstallRequest[] {
  const remembered = [...rememberedChoices(context, draft)];
  return remembered.map(([client, choices]) => requestOf(context, draft, client, choices));
}

export function requestsFor(context: Context, draft: DraftReader, overrides: Overrides = {}): InstallRequest[] {
  const remembered = rememberedChoices(context, draft);
  const [first] = remembered.values();
  const known = [...remembered].flatMap(([client, choices]) => [client, ...choices.clients]);
  const clients = CLIENT_IDS.filter((id) => (overrides.clients ?? (first ? known : CLIENT_IDS)).includes(id));
  const setUp = CLIENT_IDS.filter((id) => clients.includes(id) || remembered.has(id));

  return clients.map((client) => {
    // A client that is new here starts from the other's choices.
    const earlier = remembered.get(client) ?? {
      ...(first ?? DEFAULTS),
      kept: undefined,
      keepsConfig: undefined,
      values: {},
    };
    const given = Object.entries(overrides.values?.[client] ?? {}).filter(([, value]) => value !== undefined);
    const { only, skip, also, exempt } = overrides.selection ?? earlier;
    const kit = overrides.kit === false ? undefined : (overrides.kit ?? earlier.kit);
    const hasNothingElse = (): boolean => kit === undefined && sourcesOf(context, draft, kit).length === 0;
    const { builtin = earlier.builtin || hasNothingElse(), copy = earlier.copy } = overrides;
    const chosen = Object.entries({ ...earlier.values, ...Object.fromEntries(given) });
    const values = Object.fromEntries(chosen.filter((pair): pair is [string, string] => typeof pair[1] === 'string'));
    const choices: Choices = {
      clients: setUp,
      builtin,
      copy,
      only,
      skip,
      also,
      exempt,
      kit,
      kept: kit?.path === earlier.kit?.path ? earlier.kept : undefined,
      keepsConfig: earlier.keepsConfig,
      added: earlier.added,
      values,
    };
    return { ...requestOf(context, draft, client, choices), asked: given.map(([key]) => key) };
  });
}
