import { basename, join } from 'node:path';
import type { ClientId } from '../clients/clients.ts';
import { INSTRUCTIONS_FILE } from '../clients/files.ts';
import type { Draft } from '../engine/draft.ts';
import type { Finding } from '../finding.ts';
import { childPath, isInside } from '../paths.ts';
import { kitFinding } from './codes.ts';
import { importsOf } from './companions.ts';
import { itemId, kitFolderOf, listShelf, SHELVES, type Shelf } from './layout.ts';
import type { Part } from './parts.ts';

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
  builtin: boolean;
}

/** One kit folder, being read. */
export interface Layer {
  draft: Draft;
  /** Free of links. */
  root: string;
  builtin: boolean;
  /** dotrig's copies. Links to them turn up in a kit that a client's folder is linked into, and are no part of it. */
  stores: readonly string[];
  findings: Finding[];
}

/** Whether the path leads to something inside the kit. Nothing else is opened. */
export function admits({ draft, root, stores, findings }: Layer, path: string): boolean {
  const real = draft.resolve(path);
  if (stores.some((store) => isInside(store, real))) return false;
  const leaves = !isInside(root, real) || isInside(join(root, '.git'), real);
  if (!leaves && !['absent', 'link'].includes(draft.outline(real).kind)) return true;
  if (draft.outline(path).kind === 'link' || leaves) {
    const message = `This link ${leaves ? 'leads out of the kit' : 'leads nowhere'}, so it is left out.`;
    findings.push(kitFinding('kit-link-unusable', path, message, 'Put the file itself into the kit.'));
  }
  return false;
}

function linksBelow(draft: Draft, folder: string): string[] {
  return draft.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const { kind } = draft.outline(path);
    if (kind === 'folder') return linksBelow(draft, path);
    return kind === 'link' ? [path] : [];
  });
}

/** A skill goes as a whole, so every link in it counts, and every link in the folders that those lead to. */
function isSelfContained(layer: Layer, folder: string, seen = new Set<string>()): boolean {
  const real = layer.draft.resolve(folder);
  if (seen.has(real)) return true;
  seen.add(real);
  return linksBelow(layer.draft, folder).every((link) => admits(layer, link) && isSelfContained(layer, link, seen));
}

function shelfItems(layer: Layer, client: ClientId, folder: string, shelf: Shelf): Item[] {
  const shelfFolder = childPath(folder, shelf.folder);
  return listShelf(layer.draft, shelfFolder, shelf, (link) => admits(layer, link))
    .filter((name) => shelf.part !== 'skills' || isSelfContained(layer, childPath(shelfFolder, name)))
    .filter((name) => shelf.part === 'hooks' || basename(name) !== 'README.md')
    .map((name) => ({
      id: itemId(shelf, name),
      part: shelf.part,
      client,
      name: childPath(shelf.folder, name),
      source: childPath(shelfFolder, name),
      builtin: layer.builtin,
    }));
}

/** Adds a file that an item needs, unless the kit lacks it or has it as an item already. */
export function addCompanion(layer: Layer, items: Item[], companion: Omit<Item, 'part' | 'builtin'>): void {
  const { draft, builtin } = layer;
  if (items.some(({ client, name }) => client === companion.client && name === companion.name)) return;
  if (admits(layer, companion.source) && draft.outline(draft.resolve(companion.source)).kind === 'file') {
    items.push({ ...companion, part: 'companion', builtin });
  }
}

function addImports(layer: Layer, folder: string, items: Item[]): void {
  // The loop also visits the companions that it adds.
  for (const { id, part, name, source } of items) {
    if (!['instructions', 'rules', 'companion'].includes(part)) continue;
    for (const imported of importsOf(layer.draft, folder, { name, path: source }).inside) {
      addCompanion(layer, items, { id, client: 'claude', name: imported.name, source: imported.path });
    }
  }
}

/** The folder that holds a client's half of the kit. */
export function clientFolder(layer: Layer, name: ClientId | 'agents'): string | undefined {
  const folder = kitFolderOf(layer.draft, layer.root, name);
  return folder !== undefined && admits(layer, folder) ? folder : undefined;
}

export function readItems(layer: Layer, client: ClientId, folder: string): Item[] {
  const items = SHELVES[client].flatMap((shelf) => shelfItems(layer, client, folder, shelf));
  const name = INSTRUCTIONS_FILE[client];
  const source = childPath(folder, name);
  if (admits(layer, source)) {
    items.unshift({ id: 'instructions', part: 'instructions', client, name, source, builtin: layer.builtin });
  }
  if (client === 'claude' && !layer.builtin) addImports(layer, folder, items);
  return items;
}

/** Skills that a dotfiles repository keeps where Codex looks for them, in `.agents/skills`. */
export function readSharedSkills(layer: Layer): Item[] {
  const folder = clientFolder(layer, 'agents');
  return folder === undefined ? [] : shelfItems(layer, 'codex', folder, { part: 'skills', folder: 'skills' });
}
