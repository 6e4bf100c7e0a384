import { join } from 'node:path';
import { ALL_CLIENTS, CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Definition, PartFolder } from '../clients/model.ts';
import type { Context } from '../context.ts';
import { type FileView, lookUp } from '../disk/view.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { once } from '../once.ts';
import type { Part } from '../parts.ts';
import { childPath, isInside } from '../paths.ts';
import { itemId, listItems, SKILLS, STORE } from './layout.ts';
import { isBuiltin, isOwn, type Origin } from './origin.ts';
import { importsOf } from './referenced-files.ts';
import { checkoutsFolder } from './sources/address.ts';
import type { SourcePlugin } from './sources/plugin.ts';
import { listSources, sourceOrigin } from './sources/sources-file.ts';
import { plainSubfolderOf, type SubfolderName, subfolderCandidates } from './subfolders.ts';

/** One file of a kit, or one skill folder. */
export interface Item {
  /** As `--only` names it. */
  id: string;
  /** `referenced`: a file that another item imports or runs. */
  part: Part | 'referenced';
  /** The client whose subfolder holds it. Codex gets many of Claude Code's items too. */
  client: ClientId;
  /** Below the client's folder, such as `agents/debugger.md`. */
  name: string;
  source: string;
  origin: Origin;
  /** Set for chezmoi's files, whose names and modes on the disk are encoded, so that a link would not work. */
  needsCopy?: true;
  /** Set for a source's plugin, which is installed in skills/. */
  plugin?: SourcePlugin;
  /** The agents, commands or skills that a client finds in it. By default that is its own client. */
  definitions: (reader?: ClientId) => Definition[];
}

type PlainItem = Pick<Item, 'id' | 'client' | 'name' | 'source'>;

/** One kit folder, being read. */
export interface KitReading {
  draft: DraftReader;
  /** Free of links. */
  root: string;
  origin: Origin;
  disk: FileView;
  /** dotrig's copies of the built-in kit. Links to them appear in a kit that ~/.claude links to, and are ignored. */
  stores: readonly string[];
  /** Where the sources lie. dotrig's links to their items appear in such a kit too. */
  sourceFolders: () => string[];
  findings: Finding[];
}

function liesOutside(root: string, real: string): boolean {
  return !isInside(root, real) || real.slice(root.length).split('/').includes('.git');
}

/** In a source, `disk` hides every link that leads out of it, so that no reader can follow one. */
export function openReading(context: Context, draft: DraftReader, origin: Origin, folder = origin.root): KitReading {
  const root = draft.resolve(folder);
  const stores = ALL_CLIENTS.map((client) => draft.resolve(join(client.folder(context), STORE)));
  const leaves = (path: string): boolean =>
    isInside(root, path) && draft.stat(path).kind === 'link' && liesOutside(root, draft.resolve(path));
  const sourceFolders = once(() =>
    [checkoutsFolder(context), ...listSources(context, draft, root).map((one) => sourceOrigin(context, one).root)].map(
      draft.resolve,
    ),
  );
  const disk = draft.view(origin.kind === 'source' ? leaves : undefined);
  return { draft, disk, root, origin, stores, sourceFolders, findings: [] };
}

/** Whether the path leads to something inside the kit. For a link that does not, it adds a finding. */
export function admits({ draft, root, origin, stores, sourceFolders, findings }: KitReading, path: string): boolean {
  const real = draft.resolve(path);
  if (stores.some((store) => isInside(store, real))) return false;
  const leaves = liesOutside(root, real);
  if (!leaves && !['absent', 'link'].includes(draft.stat(real).kind)) return true;
  if (draft.stat(path).kind === 'link' || leaves) {
    if (leaves && origin.kind === 'kit' && sourceFolders().some((folder) => isInside(folder, real))) return false;
    const noun = origin.kind === 'source' ? 'source' : 'kit';
    const message = `This link ${leaves ? `leads out of the ${noun}` : 'leads nowhere'}, so it is left out.`;
    findings.push(
      finding('kit-link-unusable', { path }, message, `Replace the link with the file itself in the ${noun}.`),
    );
  }
  return false;
}

export function linksBelow(draft: DraftReader, folder: string): string[] {
  return draft.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const { kind } = draft.stat(path);
    if (kind === 'folder') return name === '.git' ? [] : linksBelow(draft, path);
    return kind === 'link' ? [path] : [];
  });
}

/** A skill is installed whole, so each link in it has to stay inside the kit, and each link behind those too. */
export function isSelfContained(reading: KitReading, folder: string, seen = new Set<string>()): boolean {
  const real = reading.draft.resolve(folder);
  if (seen.has(real)) return true;
  seen.add(real);
  return linksBelow(reading.draft, folder).every(
    (link) => admits(reading, link) && isSelfContained(reading, link, seen),
  );
}

/** The file or folder at `source`, as the item that stands at `name` in its part. */
export function itemAt(
  reading: KitReading,
  client: ClientId,
  partFolder: PartFolder,
  name: string,
  source: string,
): Item {
  const { part, defines } = partFolder;
  const known: Partial<Record<ClientId, Definition[]>> = {};
  return {
    id: itemId(partFolder, name),
    part,
    client,
    name: childPath(part, name),
    source,
    origin: reading.origin,
    definitions: (reader = client) =>
      (known[reader] ??= defines ? CLIENTS[reader].define(reading.disk, defines, source, name) : []),
  };
}

/** The items in the folder of one part. */
export function itemsIn(reading: KitReading, client: ClientId, folder: string, partFolder: PartFolder): Item[] {
  const { part } = partFolder;
  return listItems(reading.draft, folder, partFolder, (link) => admits(reading, link))
    .filter((name) => part !== 'skills' || isSelfContained(reading, childPath(folder, name)))
    .map((name) => itemAt(reading, client, partFolder, name, childPath(folder, name)));
}

/** Adds a file that an item needs, unless the kit lacks it or has it as an item already. */
export function addReferenced(reading: KitReading, items: Item[], referenced: PlainItem): void {
  const { draft, origin } = reading;
  if (items.some(({ client, name }) => client === referenced.client && name === referenced.name)) return;
  if (admits(reading, referenced.source) && draft.kindOf(referenced.source) === 'file') {
    items.push({ ...referenced, part: 'referenced', origin, definitions: () => [] });
  }
}

function addImports(reading: KitReading, folder: string, items: Item[]): void {
  // The loop also visits the files that it adds.
  for (const { id, part, client, name, source } of items) {
    if (!['instructions', 'rules', 'referenced'].includes(part)) continue;
    for (const imported of importsOf(reading.draft, folder, { name, path: source }).inside) {
      addReferenced(reading, items, { id, client, name: imported.name, source: imported.path });
    }
  }
}

export function subfolderOf(reading: KitReading, kit: string, name: SubfolderName): string | undefined {
  const folder = isOwn(reading)
    ? subfolderCandidates(reading.draft, kit, name)[0]
    : plainSubfolderOf(reading.draft, kit, name);
  return folder !== undefined && admits(reading, folder) ? folder : undefined;
}

export function readItems(reading: KitReading, client: ClientId, folder: string): Item[] {
  const items = CLIENTS[client].parts.flatMap((partFolder) =>
    itemsIn(reading, client, childPath(folder, partFolder.part), partFolder),
  );
  const name = CLIENTS[client].instructionsFile;
  const source = childPath(folder, name);
  if (admits(reading, source)) {
    const { origin } = reading;
    items.unshift({ id: 'instructions', part: 'instructions', client, name, source, origin, definitions: () => [] });
  }
  if (CLIENTS[client].expandsImports && !isBuiltin(reading)) addImports(reading, folder, items);
  return items;
}

/** Skills that a dotfiles repository keeps where Codex looks for them, in `.agents/skills`. */
export function readSharedSkills(reading: KitReading, kit: string): Item[] {
  const folder = subfolderOf(reading, kit, 'agents');
  return folder === undefined ? [] : itemsIn(reading, 'codex', childPath(folder, 'skills'), SKILLS);
}

/** Whether a path that a source names is a folder of that source. */
export function isFolderIn({ disk, root }: KitReading, path: string): boolean {
  const found = isInside(root, path) ? lookUp(disk, path) : undefined;
  return found?.kind === 'folder' && !liesOutside(root, found.real);
}
