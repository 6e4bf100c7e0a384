// The first step of `adopt`: finds what this machine has and its kit lacks.

import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import { isChezmoi } from '../kit/chezmoi.ts';
import { OVERLAYS } from '../kit/layout.ts';
import { isOwn, type Origin } from '../kit/origin.ts';
import { kitOrigins, refuseMissingKit } from '../kit/own-kit.ts';
import { machineSourcesFile, readSourcesFile } from '../kit/sources/sources-file.ts';
import { SUBFOLDER_NAMES, subfoldersInUse, subfolderToFill } from '../kit/subfolders.ts';
import { contractHome, expandHome, isInside } from '../paths.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { folderOf } from '../targets/record.ts';
import { kitsInUse, rememberedChoices } from '../targets/requests.ts';
import { leaveBehind, type Scan } from './candidates.ts';
import { considerFile, isCopied } from './files.ts';
import { noteProjectServers, noteUnadoptable, noteUnportable } from './left-behind.ts';
import { configsOf, listLocalFiles, openMachine } from './machine.ts';
import { managerFinder } from './managers.ts';
import { considerRemovals, noteRemovedItems } from './removed.ts';
import { considerSettings, considerUndeclared } from './settings.ts';
import { noteUnsavedEdits } from './source-edits.ts';
import { considerSupportFiles } from './support-files.ts';

export interface Adoption {
  root: string;
  clients: readonly ClientId[];
  /** The items that the user named. */
  named: readonly string[];
}

/**
 * Returns the kit that `root` replaces, if any. That is allowed only if `root` is the dotfiles which that kit copied.
 */
function checkRoot(context: Context, draft: Draft, root: string): string | undefined {
  const real = draft.resolve(root);
  const refuse = (problem: string, next: string): never => {
    throw new Refusal(problem, next, { path: root });
  };
  if (!['absent', 'folder'].includes(draft.stat(real).kind))
    refuse('this is not a folder', 'Give a folder, new or existing.');
  const isInClient = CLIENT_IDS.some((id) => isInside(draft.resolve(folderOf(context, id)), real));
  if (isInClient || isInside(real, context.realHome) || real === draft.resolve(context.packageDir)) {
    const next = 'Choose a separate folder, such as ~/agent-kit.';
    refuse("a kit cannot be your home, dotrig itself or part of a client's folder", next);
  }
  const other = kitsInUse(context, draft).find((kit) => draft.resolve(kit) !== real);
  const kept = [...rememberedChoices(context, draft).values()].flatMap((choices) => Object.keys(choices.kept ?? {}));
  if (other !== undefined && !kept.some((path) => isInside(real, draft.resolve(expandHome(context.home, path))))) {
    const next =
      'To add to that kit, run `dotrig adopt` with no folder. To change kits, first run `dotrig install --from DIR` or `dotrig uninstall`.';
    refuse(`you already use the kit in ${contractHome(context.home, other)}`, next);
  }
  return other;
}

/** The user's kit with its overlays, if the folder is one yet. */
function originsAt(context: Context, draft: Draft, root: string, isInUse: boolean): Origin[] {
  if (isInUse) refuseMissingKit(draft, root);
  const subfolders = subfoldersInUse(draft, root, SUBFOLDER_NAMES);
  if (subfolders.some(isChezmoi)) {
    const next = 'Save changes there with `chezmoi add` or `chezmoi re-add`. `dotrig status --diff` shows them.';
    throw new Refusal("this is chezmoi's source, which dotrig reads and does not write", next, { path: root });
  }
  const isKit = [...subfolders, join(root, OVERLAYS)].some((folder) => draft.list(folder).length > 0);
  return isKit ? kitOrigins(context, draft, root) : [];
}

/** What went into the former kit counts as the user's again, so that the next one gets it too. */
function beforeAdoption(owner: ClientFolder): ClientFolder {
  const entries = new Map([...owner.previous.entries].filter(([, entry]) => entry.adopted === undefined));
  const configs = Object.entries(owner.previous.configs).map(
    ([file, config]) => [file, { ...config, settings: config.settings.filter(({ adopted }) => !adopted) }] as const,
  );
  return { ...owner, previous: { ...owner.previous, entries, configs: Object.fromEntries(configs) } };
}

function scanClient(scan: Scan, owner: ClientFolder): void {
  const { draft, known } = scan;
  const localFiles = listLocalFiles(scan, owner);
  for (const local of localFiles.items) considerFile(scan, local);
  const kitFiles = new Set(known.settings.filter(isOwn).map(({ source }) => draft.resolve(source)));
  for (const config of configsOf(owner)) {
    const { path, file, machineState } = config;
    if (machineState.length > 0) leaveBehind(scan, undefined, path, machineState.join(', '), 'It keeps working here.');
    if ([...kitFiles, draft.resolve(join(scan.subfolderOf(owner.client.id), file))].includes(draft.resolve(path))) {
      scan.ownConfigs.push(config);
      noteUnportable(scan, config);
      continue;
    }
    considerSettings(scan, config);
    considerRemovals(scan, config);
  }
  considerUndeclared(scan, owner);
  considerSupportFiles(scan, localFiles.supportFiles);
  noteUnadoptable(scan, owner, localFiles);
  noteRemovedItems(scan, owner);
  noteUnsavedEdits(scan, owner);
  noteProjectServers(scan, owner);
}

/** It changes nothing in the draft. */
export function scanMachine(context: Context, draft: Draft, { root, clients, named }: Adoption): Scan {
  const former = checkRoot(context, draft, root);
  const isInUse = former === undefined && kitsInUse(context, draft).length > 0;
  const origins = originsAt(context, draft, root, isInUse);
  const subfolders = new Map(SUBFOLDER_NAMES.map((name) => [name, subfolderToFill(draft, root, name)]));
  const machine = openMachine(context, draft, clients, origins);
  const managerOf = managerFinder(context, draft);
  const scan: Scan = {
    ...machine,
    folders: former === undefined ? machine.folders : machine.folders.map(beforeAdoption),
    root,
    subfolderOf: (name) => subfolders.get(name) ?? root,
    isInUse,
    isNamed: (id) => named.includes(id),
    managerOf: (local) =>
      former !== undefined && isInside(draft.resolve(former), draft.resolve(local.path)) ? undefined : managerOf(local),
    files: new Map(),
    fileAt: new Map(),
    inPlace: [],
    ownConfigs: [],
    settings: [],
    sources: readSourcesFile(draft, machineSourcesFile(context)),
    left: [],
  };
  for (const owner of scan.folders) scanClient(scan, owner);
  for (const [destination, candidate] of scan.files) {
    if (isCopied(scan, candidate) && !scan.isNamed(candidate.id)) scan.files.delete(destination);
  }
  return scan;
}
