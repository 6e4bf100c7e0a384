import { basename, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Definition, PartFolder } from '../clients/model.ts';
import type { FileView } from '../disk/view.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import type { Part } from '../parts.ts';
import { childPath, isInside } from '../paths.ts';
import { itemId, kitFolderOf, listItems } from './layout.ts';
import { isBuiltin, type Origin } from './origin.ts';
import { importsOf } from './referenced-files.ts';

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

/** Whether the path leads to something inside the kit. Nothing else is opened. */
export function admits({ draft, root, stores, findings }: KitReading, path: string): boolean {
  const real = draft.resolve(path);
  if (stores.some((store) => isInside(store, real))) return false;
  const leaves = !isInside(root, real) || isInside(join(root, '.git'), real);
  if (!leaves && !['absent', 'link'].includes(draft.stat(real).kind)) return true;
  if (draft.stat(path).kind === 'link' || leaves) {
    const message = `This link ${leaves ? 'leads out of the kit' : 'leads nowhere'}, so it is left out.`;
    findings.push(finding('kit-link-unusable', { path }, message, 'Put the file itself into the kit.'));
  }
  return false;
}

function linksBelow(draft: DraftReader, folder: string): string[] {
  return draft.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    const { kind } = draft.stat(path);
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

function partItems(reading: KitReading, client: ClientId, folder: string, partFolder: PartFolder): Item[] {
  const { part, defines } = partFolder;
  const sourceOf = (name: string): string => childPath(childPath(folder, part), name);
  const definer = (name: string): Item['definitions'] => {
    const known: Partial<Record<ClientId, Definition[]>> = {};
    return (reader = client) =>
      (known[reader] ??= defines ? CLIENTS[reader].define(reading.disk, defines, sourceOf(name), name) : []);
  };
  return listItems(reading.draft, sourceOf(''), partFolder, (link) => admits(reading, link))
    .filter((name) => part !== 'skills' || isSelfContained(reading, sourceOf(name)))
    .filter((name) => part === 'hooks' || basename(name) !== 'README.md')
    .map((name) => ({
      id: itemId(partFolder, name),
      part,
      client,
      name: childPath(part, name),
      source: sourceOf(name),
      origin: reading.origin,
      definitions: definer(name),
    }));
}

/** Adds a file that an item needs, unless the kit lacks it or has it as an item already. */
export function addReferenced(reading: KitReading, items: Item[], referenced: PlainItem): void {
  const { draft, origin } = reading;
  if (items.some(({ client, name }) => client === referenced.client && name === referenced.name)) return;
  if (admits(reading, referenced.source) && draft.stat(draft.resolve(referenced.source)).kind === 'file') {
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
export function halfOf(reading: KitReading, name: ClientId | 'agents'): string | undefined {
  const folder = kitFolderOf(reading.draft, reading.root, name);
  return folder !== undefined && admits(reading, folder) ? folder : undefined;
}

export function readItems(reading: KitReading, client: ClientId, folder: string): Item[] {
  const items = CLIENTS[client].parts.flatMap((partFolder) => partItems(reading, client, folder, partFolder));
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
export function readSharedSkills(reading: KitReading): Item[] {
  const folder = halfOf(reading, 'agents');
  return folder === undefined ? [] : partItems(reading, 'codex', folder, { part: 'skills', defines: 'skill' });
}
