import { basename, join } from 'node:path';
import { ALL_CLIENTS, CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Definition, PartFolder } from '../clients/model.ts';
import type { Context } from '../context.ts';
import { type FileView, lookUp } from '../disk/view.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import type { Part } from '../parts.ts';
import { childPath, isInside } from '../paths.ts';
import { type HalfName, kitFolderOf, ownHalves } from './halves.ts';
import { itemId, listItems, SKILLS, STORE } from './layout.ts';
import { isBuiltin, isOwn, type Origin } from './origin.ts';
import { importsOf } from './referenced-files.ts';
import type { PackedPlugin } from './sources/plugin.ts';

/** One file of a kit, or one skill folder. */
export interface Item {
  /** As `--only` names it. */
  id: string;
  /** `referenced`: a file that another item imports or runs. */
  part: Part | 'referenced';
  /** Whose folder of the kit holds it. Codex gets many of Claude Code's too. */
  client: ClientId;
  /** Below the client's folder, such as `agents/debugger.md`. */
  name: string;
  source: string;
  origin: Origin;
  /** Its files have other names or modes on the disk, so no link can stand for it. */
  needsCopy?: true;
  /** Set for a source's plugin, which stands among the skills. */
  plugin?: PackedPlugin;
  /** What that client makes of it, or another that takes the same file. */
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
  /** dotrig's copies. Links to them turn up in a kit that a client's folder is linked into, and are no part of it. */
  stores: readonly string[];
  findings: Finding[];
}

function liesOutside(root: string, real: string): boolean {
  return !isInside(root, real) || real.slice(root.length).split('/').includes('.git');
}

/** To the view of a source, a link that leaves it is not there, so that no reader can be led outside. */
export function openReading(context: Context, draft: DraftReader, origin: Origin, folder = origin.root): KitReading {
  const root = draft.resolve(folder);
  const stores = ALL_CLIENTS.map((client) => draft.resolve(join(client.folder(context), STORE)));
  const leaves = (path: string): boolean =>
    isInside(root, path) && draft.stat(path).kind === 'link' && liesOutside(root, draft.resolve(path));
  return { draft, disk: draft.view(origin.kind === 'source' ? leaves : undefined), root, origin, stores, findings: [] };
}

/** Whether the path leads to something inside the kit. Nothing else is opened. */
export function admits({ draft, root, origin, stores, findings }: KitReading, path: string): boolean {
  const real = draft.resolve(path);
  if (stores.some((store) => isInside(store, real))) return false;
  const leaves = liesOutside(root, real);
  if (!leaves && !['absent', 'link'].includes(draft.stat(real).kind)) return true;
  if (draft.stat(path).kind === 'link' || leaves) {
    const noun = origin.kind === 'source' ? 'source' : 'kit';
    const message = `This link ${leaves ? `leads out of the ${noun}` : 'leads nowhere'}, so it is left out.`;
    findings.push(finding('kit-link-unusable', { path }, message, `The ${noun} has to hold the file itself.`));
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

/** A skill goes as a whole, so every link in it counts, and every link in the folders that those lead to. */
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
    .filter((name) => part === 'hooks' || basename(name) !== 'README.md')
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

/** The folder that holds a client's half of the kit. */
export function halfOf(reading: KitReading, kit: string, name: HalfName): string | undefined {
  const folder = isOwn(reading) ? ownHalves(reading.draft, kit, name)[0] : kitFolderOf(reading.draft, kit, name);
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
  const folder = halfOf(reading, kit, 'agents');
  return folder === undefined ? [] : itemsIn(reading, 'codex', childPath(folder, 'skills'), SKILLS);
}

/** Whether a path that a source names is a folder of that source. */
export function isFolderIn({ disk, root }: KitReading, path: string): boolean {
  const found = isInside(root, path) ? lookUp(disk, path) : undefined;
  return found?.kind === 'folder' && !liesOutside(root, found.real);
}
