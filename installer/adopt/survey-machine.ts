import { join } from 'node:path';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import { isChezmoi } from '../kit/chezmoi.ts';
import { HALF_NAMES, halfToFill, ownHalves } from '../kit/halves.ts';
import { OVERLAYS } from '../kit/layout.ts';
import { isOwn, type Origin } from '../kit/origin.ts';
import { kitOrigins, refuseMissingKit } from '../kit/own-kit.ts';
import { machineSourcesFile, readSourcesFile } from '../kit/sources/sources-file.ts';
import { contractHome, expandHome, isInside } from '../paths.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { folderOf } from '../targets/record.ts';
import { kitsInUse, rememberedChoices } from '../targets/requests.ts';
import { isCopied, offerFile } from './files.ts';
import { offerHelpers } from './helpers.ts';
import { openKeepers } from './keepers.ts';
import { configsOf, inventoryOf, openMachine } from './machine.ts';
import { noteRemovedItems, surveyRemovals } from './removed.ts';
import { surveySettings, surveyUndeclared } from './settings.ts';
import { noteOthers, noteProjectServers, noteUnportable } from './staying.ts';
import { leaveBehind, type Survey } from './survey.ts';

export interface Adoption {
  root: string;
  clients: readonly ClientId[];
  /** The items that the user named. */
  named: readonly string[];
}

/** Returns the kit that goes out of use, which it does only for the dotfiles that it has copies of. */
function checkRoot(context: Context, draft: Draft, root: string): string | undefined {
  const real = draft.resolve(root);
  const refuse = (problem: string, next: string): never => {
    throw new Refusal(problem, next, { path: root });
  };
  if (!['absent', 'folder'].includes(draft.stat(real).kind))
    refuse('this is not a folder', 'Give a folder, new or existing.');
  const isInClient = CLIENT_IDS.some((id) => isInside(draft.resolve(folderOf(context, id)), real));
  if (isInClient || isInside(real, context.realHome) || real === draft.resolve(context.packageDir)) {
    const next = 'Give it a folder of its own, such as ~/agent-kit.';
    refuse("a kit cannot be your home, dotrig itself or part of a client's folder", next);
  }
  const other = kitsInUse(context, draft).find((kit) => draft.resolve(kit) !== real);
  const kept = [...rememberedChoices(context, draft).values()].flatMap((choices) => Object.keys(choices.kept ?? {}));
  if (other !== undefined && !kept.some((path) => isInside(real, draft.resolve(expandHome(context.home, path))))) {
    const next = 'Adopt into that one. To change kits, first run `dotrig install --from DIR` or `dotrig uninstall`.';
    refuse(`you already use the kit in ${contractHome(context.home, other)}`, next);
  }
  return other;
}

/** The user's kit with its overlays, if the folder is one yet. */
function originsAt(context: Context, draft: Draft, root: string, isInUse: boolean): Origin[] {
  if (isInUse) refuseMissingKit(draft, root);
  const halves = HALF_NAMES.flatMap((name) => ownHalves(draft, root, name).slice(0, 1));
  if (halves.some(isChezmoi)) {
    const next = 'Save changes there with `chezmoi add` or `chezmoi re-add`. `dotrig status --diff` shows them.';
    throw new Refusal("this is chezmoi's source, which dotrig reads and does not write", next, { path: root });
  }
  const isKit = [...halves, join(root, OVERLAYS)].some((folder) => draft.list(folder).length > 0);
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

function surveyClient(survey: Survey, owner: ClientFolder): void {
  const { draft, known } = survey;
  const inventory = inventoryOf(survey, owner);
  for (const offer of inventory.items) offerFile(survey, offer);
  const kitFiles = new Set(known.settings.filter(isOwn).map(({ source }) => draft.resolve(source)));
  for (const config of configsOf(owner)) {
    const { path, file, machineState } = config;
    if (machineState.length > 0)
      leaveBehind(survey, undefined, path, machineState.join(', '), 'It keeps working here.');
    if ([...kitFiles, draft.resolve(join(survey.halfOf(owner.client.id), file))].includes(draft.resolve(path))) {
      survey.ownConfigs.push(config);
      noteUnportable(survey, config);
      continue;
    }
    surveySettings(survey, config);
    surveyRemovals(survey, config);
  }
  surveyUndeclared(survey, owner);
  offerHelpers(survey, inventory.helpers);
  noteOthers(survey, owner, inventory);
  noteRemovedItems(survey, owner);
  noteProjectServers(survey, owner);
}

/** What this machine has that the kit at `root` lacks. It drafts nothing. */
export function surveyMachine(context: Context, draft: Draft, { root, clients, named }: Adoption): Survey {
  const former = checkRoot(context, draft, root);
  const isInUse = former === undefined && kitsInUse(context, draft).length > 0;
  const origins = originsAt(context, draft, root, isInUse);
  const halves = new Map(HALF_NAMES.map((name) => [name, halfToFill(draft, root, name)]));
  const machine = openMachine(context, draft, clients, origins);
  const keeperOf = openKeepers(context, draft);
  const survey: Survey = {
    ...machine,
    folders: former === undefined ? machine.folders : machine.folders.map(beforeAdoption),
    root,
    halfOf: (name) => halves.get(name) ?? root,
    isInUse,
    isNamed: (id) => named.includes(id),
    keeperOf: (offer) =>
      former !== undefined && isInside(draft.resolve(former), draft.resolve(offer.path)) ? undefined : keeperOf(offer),
    files: new Map(),
    fileAt: new Map(),
    inPlace: [],
    ownConfigs: [],
    settings: [],
    sources: readSourcesFile(draft, machineSourcesFile(context)),
    left: [],
  };
  for (const owner of survey.folders) surveyClient(survey, owner);
  for (const [destination, candidate] of survey.files) {
    if (isCopied(survey, candidate) && !survey.isNamed(candidate.id)) survey.files.delete(destination);
  }
  return survey;
}
