import { join } from 'node:path';
import { CLAUDE_STATE } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import { formatOf } from '../clients/layer.ts';
import type { Context } from '../context.ts';
import { findRepository } from '../disk/repository.ts';
import type { Draft } from '../engine/draft.ts';
import { UNBORN } from '../engine/plan.ts';
import { putTree } from '../engine/tree.ts';
import { Refusal } from '../errors.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import { gitOutput } from '../git.ts';
import { groupBy } from '../group-by.ts';
import { KIT_GROUP } from '../kit/clone.ts';
import { inShapedFile } from '../kit/config-files.ts';
import { readKit } from '../kit/kit.ts';
import { placeOf } from '../kit/kit-settings.ts';
import { kitFolderOf } from '../kit/layout.ts';
import { builtinOrigin } from '../kit/origin.ts';
import { forClaude } from '../kit/servers.ts';
import { describe, inHome } from '../kit/setting.ts';
import { machineSourcesFile, readSourcesFile, sourceOrigin } from '../kit/sources/sources-file.ts';
import { contractHome, expandHome, isInside } from '../paths.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { openClientFolder, openHome } from '../targets/client-folder.ts';
import { openDocument } from '../targets/document.ts';
import { planHome } from '../targets/plan-home.ts';
import { folderOf, type ManagedSetting } from '../targets/record.ts';
import {
  type InstallRequest,
  rememberedChoices,
  removal,
  requestOf,
  requestsFor,
  sourcesInUse,
} from '../targets/requests.ts';
import { surveyFiles } from './files.ts';
import { surveySettings } from './settings.ts';
import { draftSourcesMove, SOURCES_ITEM } from './sources.ts';
import { leaveBehind, type SettingCandidate, type Survey } from './survey.ts';

export interface Adoption {
  root: string;
  clients: readonly ClientId[];
  /** The items that the user named. */
  named: readonly string[];
}

function checkRoot(context: Context, draft: Draft, root: string): void {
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
  for (const { kit } of rememberedChoices(context, draft).values()) {
    if (kit && draft.resolve(expandHome(context.home, kit.path)) !== real) {
      refuse(`you already use the kit in ${kit.path}`, 'Adopt into that one, or first run `dotrig install --no-from`.');
    }
  }
}

/** What this machine has that the kit at `root` lacks. It drafts nothing. */
export function surveyMachine(context: Context, draft: Draft, { root, clients, named }: Adoption): Survey {
  checkRoot(context, draft, root);
  const halfOf = (client: ClientId): string => kitFolderOf(draft, root, client) ?? join(root, client);
  const isKit = CLIENT_IDS.some((client) => draft.list(halfOf(client)).length > 0);
  const sources = sourcesInUse(context, draft).map((source) => sourceOrigin(context, source));
  const known = readKit(context, draft, [
    builtinOrigin(context),
    ...sources,
    ...(isKit ? [{ kind: 'kit', root } as const] : []),
  ]);
  const survey: Survey = {
    context,
    draft,
    root,
    halfOf,
    known,
    knownSettings: groupBy(known.settings, placeOf),
    folders: clients.map((client) => openClientFolder(openHome(context, draft), removal(client))),
    isNamed: (id) => named.includes(id),
    files: new Map(),
    fileAt: new Map(),
    settings: [],
    sources: readSourcesFile(draft, machineSourcesFile(context)),
    left: [],
  };
  for (const owner of survey.folders) {
    surveyFiles(survey, owner);
    surveySettings(survey, owner);
    const state = owner.client.machineFiles.filter((name) => draft.stat(join(owner.path, name)).kind !== 'absent');
    if (state.length > 0)
      leaveBehind(survey, undefined, owner.path, state.join(', '), 'That is machine state, and keeps working here.');
  }
  return survey;
}

/** Starts a repository where the kit is in none. dotrig commits nothing to it. */
function draftRepository({ context, draft, root }: Survey, makeFolder: MakeFolder): void {
  if (draft.stat(join(root, '.git')).kind !== 'absent' || findRepository(draft.view(), draft.resolve(root))) return;
  const scratch = makeFolder();
  gitOutput(context, scratch, ['init', '--quiet']);
  const label = { group: KIT_GROUP, reason: 'a new git repository' };
  const [path, staging] = [join(draft.resolve(root), '.git'), join(scratch, '.git')];
  draft.add({ kind: 'checkout', path, after: UNBORN, staging, label });
}

function draftSettings(draft: Draft, settings: readonly SettingCandidate[]): void {
  for (const [path, candidates] of groupBy(settings, ({ destination }) => destination)) {
    const added = candidates.map(({ portable }) => portable);
    const text = draft.readText(path) ?? '';
    inShapedFile(path, text, () => {
      const document = openDocument(formatOf(path), text);
      document.add(added);
      const details = added.map((setting) => `+ ${describe(setting)}`);
      draft.writeText(path, document.text(), { group: KIT_GROUP, details });
    });
  }
}

/** The machine keeps its own spelling of each setting, since Codex ties trust to a hook's exact command. */
function managedSettings(context: Context, settings: SettingCandidate[], client: ClientId): InstallRequest['adopted'] {
  const toManaged = ({ id, file, local, portable }: SettingCandidate): ManagedSetting => {
    const wanted = inHome(context.home, file === CLAUDE_STATE ? forClaude(portable) : portable);
    return { ...wanted, item: id, adopted: true, local: local.value };
  };
  const whole = settings.filter((candidate) => candidate.client === client && !candidate.isPartial);
  const byFile = [...groupBy(whole, ({ file }) => file)];
  return new Map(byFile.map(([file, candidates]) => [file, candidates.map(toManaged)]));
}

/** A client that dotrig has not set up gets the user's kit alone: adopting is no reason to add the built-in one. */
function requestsAfter(
  { context, draft, root, folders }: Survey,
  ids: readonly string[],
  movesSources: boolean,
): InstallRequest[] {
  const remembered = rememberedChoices(context, draft);
  const clients = folders.map(({ client }) => client.id);
  const all = CLIENT_IDS.filter(
    (client) => clients.includes(client) || remembered.get(client)?.kit || (movesSources && remembered.has(client)),
  );
  return requestsFor(context, draft, { clients: all }).map(({ client, choices }) => {
    const next = {
      ...choices,
      kit: choices.kit ?? { path: contractHome(context.home, root) },
      builtin: remembered.get(client)?.builtin ?? false,
      only: choices.only && [...new Set([...choices.only, ...ids])],
      skip: choices.skip?.filter((name) => !ids.includes(name)),
      added: movesSources ? undefined : choices.added,
    };
    return requestOf(context, draft, client, next);
  });
}

/** Drafts the selected candidates into the kit, and the links back. Returns what is left alone. */
export function planAdoption(survey: Survey, isChosen: (id: string) => boolean, makeFolder: MakeFolder): Finding[] {
  const { context, draft } = survey;
  const files = [...survey.files.values()].filter(({ id }) => isChosen(id));
  const settings = survey.settings.filter(({ id }) => isChosen(id));
  const relevant = survey.left.filter(({ id }) => id === undefined || isChosen(id));
  const left = distinctFindings(relevant.map(({ finding }) => finding));
  const sources = isChosen(SOURCES_ITEM) ? survey.sources : [];
  if (files.length + settings.length + sources.length === 0) return left;

  draftRepository(survey, makeFolder);
  for (const { destination, content } of files) putTree(draft, destination, content, { group: KIT_GROUP });
  draftSettings(draft, settings);
  left.push(...draftSourcesMove(survey, sources));
  const adopts = new Map(files.flatMap(({ paths, destination }) => paths.map((path) => [path, destination] as const)));
  const ids = [...files, ...settings].map(({ id }) => id);
  const requests = requestsAfter(survey, ids, sources.length > 0).map((request) => ({
    ...request,
    adopted: managedSettings(context, settings, request.client),
  }));
  return [...left, ...planHome(context, draft, requests, { adopts }).findings];
}
