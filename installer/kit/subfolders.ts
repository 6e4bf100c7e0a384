// Finds a kit's subfolders: the folders that hold what belongs in ~/.claude, ~/.codex and ~/.agents.

import { basename, dirname, join, relative } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { SHARED_FOLDER } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Client } from '../clients/model.ts';
import type { DraftReader } from '../engine/draft.ts';
import { childPath } from '../paths.ts';
import { chezmoiFolders, isChezmoi, plainName } from './chezmoi.ts';
import { OVERLAYS, SERVERS_FILE } from './layout.ts';

export type SubfolderName = ClientId | 'agents';

export const SUBFOLDER_NAMES: readonly SubfolderName[] = [...CLIENT_IDS, 'agents'];

/** Folders that may hold a `.claude/` or skills which are not meant to be installed. */
export const NOT_FOR_INSTALL = new RegExp(`^(?:${OVERLAYS}|templates?|examples?|docs?|tests?|node_modules)$`);

/** Stow's layouts first, since they hold a `claude/` too. */
function kitPlaces(name: SubfolderName): string[] {
  return [
    `${name}/.${name}`,
    `${name}/dot-${name}`,
    ...(name === 'agents' ? ['codex/.agents', 'claude/.agents'] : [name]),
  ];
}

function dotfilesPlaces(name: SubfolderName): string[] {
  const parents = ['home', 'config', 'configs', '.config', 'home/.config', `${name}/.config`, 'dotfiles'];
  return [`home/.${name}`, `home/dot-${name}`, `dot-${name}`].concat(
    // A plain `agents` is as likely to be Claude Code's own folder of that name.
    parents.flatMap((parent) => [`${parent}/.${name}`, ...(name === 'agents' ? [] : [`${parent}/${name}`])]),
  );
}

function isFolder(draft: DraftReader, path: string): boolean {
  return draft.kindOf(path) === 'folder';
}

/**
 * A stow package may have any name. It differs from a project by a client's name in its own, or by holding only
 * dotfiles.
 */
function packagePlaces(draft: DraftReader, root: string, name: SubfolderName): string[] {
  const isPackage = (folder: string): boolean => {
    const names = draft.list(childPath(root, folder));
    const isNamed = CLIENT_IDS.some((client) => folder.includes(client));
    return !names.includes('.git') && (isNamed || names.every((one) => /^(?:\.|dot-|README)/.test(one)));
  };
  return draft
    .list(root)
    .filter((folder) => !folder.startsWith('.') && !NOT_FOR_INSTALL.test(folder))
    .filter((folder) => draft.stat(childPath(root, folder)).kind === 'folder')
    .flatMap((folder) =>
      [`${folder}/.${name}`, `${folder}/dot-${name}`].filter(
        (place) => isFolder(draft, childPath(root, place)) && isPackage(folder),
      ),
    );
}

/** A repository that is cloned as ~/.claude. A project, or a collection of skills, has no settings at its root. */
function isClaudeFolder(draft: DraftReader, root: string): boolean {
  const names = draft.list(root);
  const { mainConfig, instructionsFile, parts } = CLIENTS.claude;
  const content = [instructionsFile, ...parts.map(({ part }) => part)];
  return names.includes(mainConfig) && content.some((name) => names.includes(name));
}

/** The names that dotrig reads in a kit's subfolder for this client. `names` is that folder's listing. */
export function namesInSubfolder(client: Client, names: readonly string[]): string[] {
  return [
    ...client.parts.map(({ part }) => part),
    client.instructionsFile,
    ...client.configFiles(names).taken,
    SERVERS_FILE,
    `.${SERVERS_FILE}`,
  ];
}

function holdsConfig(draft: DraftReader, name: SubfolderName, folder: string): boolean {
  const names = draft.list(folder).map(plainName);
  const known = name === 'agents' ? ['skills'] : namesInSubfolder(CLIENTS[name], names);
  return names.some((one) => known.includes(one));
}

/**
 * For the built-in kit and for sources. In a source, a deeper `.claude/` is usually an example, so it does not count.
 */
export function plainSubfolderOf(draft: DraftReader, root: string, name: SubfolderName): string | undefined {
  return [...kitPlaces(name), `.${name}`].map((place) => childPath(root, place)).find((path) => isFolder(draft, path));
}

/**
 * The folders of the user's kit that could be this subfolder, the one in use first. A `.claude` at the root comes last,
 * as it is often for working on the dotfiles themselves.
 */
export function subfolderCandidates(draft: DraftReader, root: string, name: SubfolderName): string[] {
  const inRoot = (places: string[]): string[] => places.map((place) => childPath(root, place));
  const found = [
    ...inRoot(kitPlaces(name)),
    ...chezmoiFolders(draft, root, name),
    ...inRoot([...dotfilesPlaces(name), ...packagePlaces(draft, root, name)]),
    ...(name === 'claude' && isClaudeFolder(draft, root) ? [root] : []),
    ...inRoot([`.${name}`]),
  ].filter((path) => isFolder(draft, path));
  const filled = found.filter((path) => holdsConfig(draft, name, path));
  return filled.length > 0 ? [...new Set(filled)] : found.slice(0, 1);
}

export function subfoldersInUse(
  draft: DraftReader,
  root: string,
  names: readonly SubfolderName[] = CLIENT_IDS,
): string[] {
  return names.flatMap((name) => subfolderCandidates(draft, root, name).slice(0, 1));
}

/** Whether the kit is a general dotfiles repository. Config files at its root are then for working on that repository. */
export function isAmongDotfiles(draft: DraftReader, root: string): boolean {
  const subfolders = subfoldersInUse(draft, root);
  const isPackage = (name: string): boolean =>
    !name.startsWith('.') && draft.list(childPath(root, name)).some((inner) => /^(?:\.|dot-)/.test(inner));
  // Stow's layout with no package but the clients' is a kit.
  const isStowedKit = (subfolder: string): boolean =>
    SUBFOLDER_NAMES.some((name) => subfolder === childPath(root, `${name}/.${name}`)) &&
    draft.list(root).every((name) => SUBFOLDER_NAMES.some((own) => own === name) || !isPackage(name));
  return (
    !subfolders.includes(root) &&
    subfolders.some((subfolder) => (dirname(subfolder) !== root && !isStowedKit(subfolder)) || isChezmoi(subfolder))
  );
}

/** The subfolder to write to. If the kit has none yet, its path follows the layout of the other client's. */
export function subfolderToFill(draft: DraftReader, root: string, name: SubfolderName): string {
  const [existing] = subfolderCandidates(draft, root, name);
  if (existing !== undefined) return existing;
  const patterns = CLIENT_IDS.flatMap((other) =>
    subfolderCandidates(draft, root, other).map((path) => relative(root, path).replaceAll(other, name)),
  );
  const place = patterns.find((one) => (name === 'agents' ? basename(one) === SHARED_FOLDER : one !== ''));
  return join(root, place ?? (name === 'agents' ? `agents/${SHARED_FOLDER}` : name));
}
