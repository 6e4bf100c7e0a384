import { basename, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Definition, PartFolder } from '../clients/model.ts';
import type { FileView } from '../disk/view.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { once } from '../once.ts';
import type { Part } from '../parts.ts';
import { childPath, isInside } from '../paths.ts';
import { importsOf } from './companions.ts';
import { itemId, kitFolderOf, listShelf } from './layout.ts';
import { isBuiltin, type Origin } from './origin.ts';

/** One file of a kit, or one skill folder. */
export interface Item {
  /** As `--only` names it. */
  id: string;
  /** `companion`: a file that another item imports or runs. */
  part: Part | 'companion';
  /** Whose folder of the kit holds it. Codex gets many of Claude Code's too. */
  client: ClientId;
  /** Below the client's folder, such as `agents/debugger.md`. */
  name: string;
  source: string;
  origin: Origin;
  /** What that client makes of it. */
  definitions: () => Definition[];
}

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

/** Whether the path leads to something inside the kit. Nothing else is opened. */
export function admits({ draft, root, stores, findings }: KitReading, path: string): boolean {
  const real = draft.resolve(path);
  if (stores.some((store) => isInside(store, real))) return false;
  const leaves = !isInside(root, real) || isInside(join(root, '.git'), real);
  if (!leaves && !['absent', 'link'].includes(draft.outline(real).kind)) return true;
  if (draft.outline(path).kind === 'link' || leaves) {
    const message = `This link ${leaves ? 'leads out of the kit' : 'leads nowhere'}, so it is left out.`;
    findings.push(finding('kit-link-unusable', { path }, message, 'Put the file itself into the kit.'));
  }
  return false;
}

function linksBelow(draft: DraftReader, folder: string): string[] {
  return draft.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const { kind } = draft.outline(path);
    if (kind === 'folder') return linksBelow(draft, path);
    return kind === 'link' ? [path] : [];
  });
}

/** A skill goes as a whole, so every link in it counts, and every link in the folders that those lead to. */
function isSelfContained(reading: KitReading, folder: string, seen = new Set<string>()): boolean {
  const real = reading.draft.resolve(folder);
  if (seen.has(real)) return true;
  seen.add(real);
  return linksBelow(reading.draft, folder).every(
    (link) => admits(reading, link) && isSelfContained(reading, link, seen),
  );
}

function shelfItems(reading: KitReading, client: ClientId, folder: string, shelf: PartFolder): Item[] {
  const shelfFolder = childPath(folder, shelf.part);
  return listShelf(reading.draft, shelfFolder, shelf, (link) => admits(reading, link))
    .filter((name) => shelf.part !== 'skills' || isSelfContained(reading, childPath(shelfFolder, name)))
    .filter((name) => shelf.part === 'hooks' || basename(name) !== 'README.md')
    .map((name) => ({
      id: itemId(shelf, name),
      part: shelf.part,
      client,
      name: childPath(shelf.part, name),
      source: childPath(shelfFolder, name),
      origin: reading.origin,
      definitions: once(() =>
        shelf.defines ? CLIENTS[client].define(reading.disk, shelf.defines, childPath(shelfFolder, name), name) : [],
      ),
    }));
}

/** Adds a file that an item needs, unless the kit lacks it or has it as an item already. */
export function addCompanion(
  reading: KitReading,
  items: Item[],
  companion: Pick<Item, 'id' | 'client' | 'name' | 'source'>,
): void {
  const { draft, origin } = reading;
  if (items.some(({ client, name }) => client === companion.client && name === companion.name)) return;
  if (admits(reading, companion.source) && draft.outline(draft.resolve(companion.source)).kind === 'file') {
    items.push({ ...companion, part: 'companion', origin, definitions: () => [] });
  }
}

function addImports(reading: KitReading, folder: string, items: Item[]): void {
  // The loop also visits the companions that it adds.
  for (const { id, part, client, name, source } of items) {
    if (!['instructions', 'rules', 'companion'].includes(part)) continue;
    for (const imported of importsOf(reading.draft, folder, { name, path: source }).inside) {
      addCompanion(reading, items, { id, client, name: imported.name, source: imported.path });
    }
  }
}

/** The folder that holds a client's half of the kit. */
export function clientFolder(reading: KitReading, name: ClientId | 'agents'): string | undefined {
  const folder = kitFolderOf(reading.draft, reading.root, name);
  return folder !== undefined && admits(reading, folder) ? folder : undefined;
}

export function readItems(reading: KitReading, client: ClientId, folder: string): Item[] {
  const items = CLIENTS[client].parts.flatMap((shelf) => shelfItems(reading, client, folder, shelf));
  const name = CLIENTS[client].instructionsFile;
  const source = childPath(folder, name);
  if (admits(reading, source)) {
    items.unshift({
      id: 'instructions',
      part: 'instructions',
      client,
      name,
      source,
      origin: reading.origin,
      definitions: () => [],
    });
  }
  if (CLIENTS[client].expandsImports && !isBuiltin(reading)) addImports(reading, folder, items);
  return items;
}

/** Skills that a dotfiles repository keeps where Codex looks for them, in `.agents/skills`. */
export function readSharedSkills(reading: KitReading): Item[] {
  const folder = clientFolder(reading, 'agents');
  return folder === undefined ? [] : shelfItems(reading, 'codex', folder, { part: 'skills', defines: 'skill' });
}
