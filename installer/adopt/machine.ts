// What the clients' folders hold that is the user's own. `status` reports it, and `adopt` takes it into the kit.

import { basename, dirname, join } from 'node:path';
import { CLAUDE_STATE, CODEX_HOOKS_FILE, SKILL_FILE } from '../clients/files.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { isTooLarge } from '../engine/key-file.ts';
import { isAsWritten, readTree, type Tree, treeOf, withoutJunk } from '../engine/tree.ts';
import { groupBy } from '../group-by.ts';
import { readSettings } from '../kit/config-files.ts';
import type { Item } from '../kit/items.ts';
import type { Kit } from '../kit/kit.ts';
import { type KitSetting, placeOf } from '../kit/kit-settings.ts';
import { itemId, listItems, PRIMARY_CLIENT } from '../kit/layout.ts';
import { builtinOrigin, isOwn, type Origin } from '../kit/origin.ts';
import type { Setting } from '../kit/setting.ts';
import { sourceOrigin } from '../kit/sources/sources-file.ts';
import { namesInSubfolder } from '../kit/subfolders.ts';
import { classifyFolder, type FolderContents } from '../kit/support-files.ts';
import { BYTES, withoutBlock } from '../targets/block.ts';
import { type ClientFolder, kitReader, openClientFolder, openHome, previousAt } from '../targets/client-folder.ts';
import { usersLinkOf } from '../targets/compare/codex-instructions.ts';
import { isClaudePlace } from '../targets/compare/instructions.ts';
import { INSTALLERS } from '../targets/installers.ts';
import { findRecord, pathOf } from '../targets/record.ts';
import { removal, sourcesInUse } from '../targets/requests.ts';
import { isEditedCopy, isInAStore } from '../targets/stores.ts';

export interface MachineView {
  context: Context;
  draft: Draft;
  folders: ClientFolder[];
  /** The built-in kit, the sources, and what the user's kit has already. */
  known: Kit;
  /** The settings of `known`, by `placeOf`. */
  knownSettings: ReadonlyMap<string, readonly KitSetting[]>;
  /** The items of the user's kit, by their real paths. */
  ownItems: ReadonlyMap<string, readonly Item[]>;
}

/** A file or folder in a client's folder. */
export interface LocalFile {
  id: string;
  owner: ClientFolder;
  path: string;
  /** Relative to the client's folder, and so also to the kit's subfolder. */
  name: string;
  /** Where the content lies, if not behind `path`. */
  source?: string;
  content?: Tree;
  /** For a support file: the file or folder that its item stands for. */
  top?: string;
}

export function openMachine(
  context: Context,
  draft: Draft,
  clients: readonly ClientId[],
  own: readonly Origin[],
  kitOf = kitReader(context, draft),
): MachineView {
  const sources = sourcesInUse(context, draft).map((source) => sourceOrigin(context, source));
  const known = kitOf({ origins: [builtinOrigin(context), ...sources, ...own] });
  const home = openHome(context, draft);
  return {
    context,
    draft,
    folders: clients.map((client) => openClientFolder(home, removal(client))),
    known,
    knownSettings: groupBy(known.settings, placeOf),
    ownItems: groupBy(known.items.filter(isOwn), ({ source }) => draft.resolve(source)),
  };
}

/** Whether what is at the path is the user's own work, rather than something that dotrig put there. */
export function isUsers(owner: ClientFolder, path: string): boolean {
  const { draft } = owner;
  if (isInAStore(owner, path)) return isEditedCopy(owner, draft.resolve(path));
  const previous = previousAt(owner, path);
  return !previous || !isAsWritten(readTree(draft, path), previous.fingerprint);
}

/** The real path. If stow has linked each file of a skill, this is the folder that those links lead into. */
function realPathOf(draft: Draft, path: string): string {
  const real = draft.resolve(path);
  const mark = join(real, SKILL_FILE);
  if (draft.stat(mark).kind !== 'link') return real;
  const folder = dirname(draft.resolve(mark));
  const isMirror = [...withoutJunk(readTree(draft, real))].every(
    ([name, { kind }]) => kind === 'folder' || draft.resolve(join(real, name)) === draft.resolve(join(folder, name)),
  );
  return isMirror ? folder : real;
}

/** Whether a link of the user's leads to the very file that the kit would give this client under this name. */
export function isInPlace(
  { draft, ownItems }: MachineView,
  { id, owner, name, path, source = path }: LocalFile,
): boolean {
  const items = ownItems.get(draft.resolve(source)) ?? ownItems.get(realPathOf(draft, source)) ?? [];
  return items.some(
    (item) => [owner.client.id, PRIMARY_CLIENT].includes(item.client) && (item.name === name || item.id === id),
  );
}

/** The file may be the user's text with dotrig's block after it. */
function instructionsIn(machine: MachineView, owner: ClientFolder): LocalFile[] {
  const { draft } = machine;
  const path = INSTALLERS[owner.client.id].instructionsPath(owner);
  const local = { id: 'instructions', owner, path, name: owner.client.instructionsFile };
  const entry = draft.entry(draft.resolve(path));
  const block = owner.previous.block?.file === basename(path) ? owner.previous.block : undefined;
  if (entry.kind !== 'file' || (!block && !isUsers(owner, path))) return [];
  // A generated file starts with what the user's link led to, which may be a kit's text.
  const linked = block && usersLinkOf(owner);
  if (linked && (!isUsers(owner, linked) || isInPlace(machine, { ...local, source: linked }))) return [];
  const own = block ? Buffer.from(withoutBlock(entry.content.toString(BYTES), block), BYTES) : entry.content;
  return own.toString().trim() === '' ? [] : [{ ...local, content: treeOf({ ...entry, content: own }) }];
}

export interface LocalFiles extends Pick<FolderContents, 'state' | 'others'> {
  items: LocalFile[];
  supportFiles: LocalFile[];
}

/** Names that mean something in a kit, such as mcp.json, but that the client does not read in its own folder. */
function unreadIn(owner: ClientFolder): FolderContents['others'] {
  const { draft, client } = owner;
  const names = draft.list(owner.path);
  const files = [basename(INSTALLERS[client.id].instructionsPath(owner)), ...client.configFiles(names).taken];
  const isRead = (name: string): boolean => {
    const { kind } = draft.stat(draft.resolve(join(owner.path, name)));
    return kind === 'folder' ? client.parts.some(({ part }) => part === name) : kind === 'file' && files.includes(name);
  };
  return namesInSubfolder(client, names)
    .filter((name) => names.includes(name) && !isRead(name))
    .map((name) => ({ path: join(owner.path, name), why: `files that ${client.title} does not read` }));
}

/** Every entry in a client's folders that dotrig did not put there, but for its config files. */
export function listLocalFiles(machine: MachineView, owner: ClientFolder): LocalFiles {
  const { context, draft } = machine;
  const { client } = owner;
  const shared = client.sharedFolder?.(context);
  const items = client.parts.flatMap((partFolder) =>
    [(partFolder.part === 'skills' && shared) || [], owner.path].flat().flatMap((root) =>
      listItems(draft, join(root, partFolder.part), partFolder).flatMap((file) => {
        const name = join(partFolder.part, file);
        const isOthers = isClaudePlace(name) || client.isMachineState(name);
        return isOthers ? [] : { id: itemId(partFolder, file), owner, path: join(root, name), name };
      }),
    ),
  );
  const own = classifyFolder(draft, client, owner.path);
  const all = [own, ...(shared === undefined ? [] : [classifyFolder(draft, client, shared, { isShared: true })])];
  const isLeft = ({ path }: { path: string }): boolean => isUsers(owner, path);
  const instructions = instructionsIn(machine, owner);
  return {
    items: [...instructions, ...items.filter(isLeft)],
    supportFiles: all.flatMap(({ supportFiles }) =>
      supportFiles.filter(isLeft).map((supportFile) => ({ ...supportFile, owner })),
    ),
    state: own.state,
    others: [...all.flatMap(({ others }) => others), ...unreadIn(owner)].filter(
      ({ path }) => !previousAt(owner, path) && !instructions.some((local) => local.path === path),
    ),
  };
}

/** One of the machine's config files. */
export interface MachineConfig {
  owner: ClientFolder;
  file: string;
  path: string;
  settings: Setting[];
  /** The kinds of machine state that were skipped, such as "project trust". */
  machineState: string[];
}

/** A state file that is too large to open is left out. */
export function configsOf(owner: ClientFolder): MachineConfig[] {
  const { context, draft, client } = owner;
  const stateFile = client.stateFile?.(context);
  const paths = [
    ...client.configFiles(draft.list(owner.path)).taken.map((file) => join(owner.path, file)),
    ...(stateFile === undefined || isTooLarge(stateFile) ? [] : [stateFile]),
  ];
  return paths.map((path) => {
    const file = path === stateFile ? CLAUDE_STATE : basename(path);
    const { settings, machineState } = readSettings(draft, client.id, dirname(path), file);
    return {
      owner,
      file,
      path,
      settings: settings.filter(({ kind }) => file !== CODEX_HOOKS_FILE || kind === 'hook'),
      machineState,
    };
  });
}

/** The files of the user's kit that this machine had, as links or as kept originals, and no longer has. */
export function removedItems(
  { context, draft, known }: MachineView,
  owner: ClientFolder,
): { item: string; path: string }[] {
  const own = new Set(known.items.filter(isOwn).map(({ id }) => id));
  const kept = findRecord(context, draft, owner.client.id)?.choices.kept ?? {};
  return [...owner.previous.entries, ...Object.entries(kept)]
    .map(([key, { item }]) => ({ item, path: pathOf(owner, key) }))
    .filter(({ item, path }) => own.has(item) && !isInAStore(owner, path) && draft.kindOf(path) === 'absent');
}
