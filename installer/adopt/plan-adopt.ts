import { join } from 'node:path';
import { CLAUDE_STATE } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findRepository } from '../disk/repository.ts';
import { isShown, UNBORN } from '../engine/plan.ts';
import { putTree } from '../engine/tree.ts';
import { distinctFindings, type Finding, finding } from '../findings/finding.ts';
import { gitOutput } from '../git.ts';
import { groupBy } from '../group-by.ts';
import { KIT_GROUP } from '../kit/clone.ts';
import { forClaude } from '../kit/servers.ts';
import { inHome } from '../kit/setting.ts';
import { neededSupportFiles } from '../kit/support-files.ts';
import { covers } from '../parts.ts';
import { contractHome, expandHome } from '../paths.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { planHome } from '../targets/plan-home.ts';
import { type Choices, type ManagedSetting } from '../targets/record.ts';
import { type InstallRequest, rememberedChoices, requestOf, requestsFor } from '../targets/requests.ts';
import { type FileCandidate, type Scan, type SettingCandidate } from './candidates.ts';
import { draftSettings } from './draft-settings.ts';
import { ignoredByGit, installedInKit, outsideDependencies } from './left-behind.ts';
import { type Originals, sortOriginals } from './originals.ts';
import { draftSharing } from './sharing.ts';
import { draftSourcesMove, SOURCES_ITEM } from './sources.ts';

/**
 * Drafts a git repository if the kit is not in one. Returns a folder in which git can be run before the plan is
 * applied.
 */
function draftGitInit({ context, draft, root }: Scan, makeFolder: MakeFolder): string {
  if (draft.stat(join(root, '.git')).kind !== 'absent' || findRepository(draft.view(), draft.resolve(root)))
    return root;
  const scratch = makeFolder();
  gitOutput(context, scratch, ['init', '--quiet']);
  const label = { group: KIT_GROUP, reason: 'a new git repository' };
  const [path, staging] = [join(draft.resolve(root), '.git'), join(scratch, '.git')];
  draft.add({ kind: 'checkout', path, after: UNBORN, staging, label });
  return scratch;
}

/** The machine keeps its own spelling of each setting, since Codex ties trust to a hook's exact command. */
function managedSettings(context: Context, settings: SettingCandidate[], client: ClientId): InstallRequest['adopted'] {
  const toManaged = ({ item, file, value }: SettingCandidate): ManagedSetting[] => {
    if (!value) return [];
    const wanted = inHome(context.home, file === CLAUDE_STATE ? forClaude(value.portable) : value.portable);
    return [{ ...wanted, item, adopted: true, local: value.local.value }];
  };
  const whole = settings.filter((candidate) => candidate.client === client && !candidate.isPartial);
  const byFile = [...groupBy(whole, ({ file }) => file)];
  return new Map(byFile.map(([file, candidates]) => [file, candidates.flatMap(toManaged)]));
}

/** The files that dotrig leaves as they are in one client's folder. */
function keptAfter(scan: Scan, { client, choices }: InstallRequest, { adopts, kept }: Originals): Choices['kept'] {
  const { home } = scan.context;
  const entries = [
    ...Object.entries((scan.isInUse && choices.kept) || {}).filter(([path]) => !adopts.has(expandHome(home, path))),
    ...kept
      .filter(({ owner }) => owner.client.id === client)
      .map(({ path, item, name, fingerprint }) => [contractHome(home, path), { item, name, fingerprint }] as const),
  ];
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function keepsConfig({ draft, folders, managerOf }: Scan, id: ClientId): true | undefined {
  const isKept = folders.some((owner) => {
    const { client, previous } = owner;
    const path = join(owner.path, client.mainConfig);
    return (
      client.id === id &&
      !previous.configs[client.mainConfig]?.linked &&
      draft.stat(path).kind === 'file' &&
      managerOf({ owner, path })
    );
  });
  return isKept || undefined;
}

/** A client that dotrig has not set up gets the user's kit alone: adopting is no reason to add the built-in one. */
function requestsAfter(
  scan: Scan,
  originals: Originals,
  ids: readonly string[],
  movesSources: boolean,
): InstallRequest[] {
  const { context, draft, root, folders } = scan;
  const remembered = rememberedChoices(context, draft);
  const clients = folders.map(({ client }) => client.id);
  const all = CLIENT_IDS.filter(
    (client) => clients.includes(client) || remembered.get(client)?.kit || (movesSources && remembered.has(client)),
  );
  return requestsFor(context, draft, { clients: all }).map((request) => {
    const { client, choices } = request;
    const next = {
      ...choices,
      kit: (scan.isInUse && choices.kit) || { path: contractHome(context.home, root) },
      builtin: remembered.get(client)?.builtin ?? false,
      only: choices.only && [...new Set([...choices.only, ...ids])],
      skip: choices.skip?.filter((name) => !ids.includes(name)),
      kept: keptAfter(scan, request, originals),
      keepsConfig: choices.keepsConfig ?? keepsConfig(scan, client),
      added: movesSources ? undefined : choices.added,
    };
    return requestOf(context, draft, client, next);
  });
}

export interface AdoptionChoice {
  isChosen: (id: string) => boolean;
  /** Whether the user excluded it, so that it is not even adopted for an item that needs it. */
  isSkipped: (id: string) => boolean;
  /** Whether Codex gets what only Claude Code had. */
  shares: boolean;
}

/** The chosen files, and the support files that they need. */
function chosenFiles({ draft, files }: Scan, { isChosen, isSkipped }: AdoptionChoice): FileCandidate[] {
  const all = [...files.values()];
  const pathOf = ({ locals: [{ path, source = path }] }: FileCandidate): string => source;
  const chosen = all.filter(({ id }) => isChosen(id));
  const spare = all.filter(({ id }) => covers('files', id) && !isChosen(id) && !isSkipped(id));
  return [...chosen, ...neededSupportFiles(draft, chosen.map(pathOf), spare, pathOf)];
}

function notChosen({ root, files, settings }: Scan, taken: readonly { id: string }[]): Finding[] {
  const ids = new Set([...files.values(), ...settings].map(({ id }) => id));
  for (const { id } of taken) ids.delete(id);
  const message = `Left on this machine, as you chose: ${[...ids].join(', ')}.`;
  return ids.size > 0
    ? [finding('adopt-left', { path: root }, message, 'Run `dotrig adopt` again to add any of them.')]
    : [];
}

/** Drafts the chosen candidates into the kit, and the links back to them. Returns findings for what stays behind. */
export function planAdoption(scan: Scan, choice: AdoptionChoice, makeFolder: MakeFolder): Finding[] {
  const { isChosen, shares } = choice;
  const { context, draft, inPlace, ownConfigs } = scan;
  const files = chosenFiles(scan, choice);
  const settings = scan.settings.filter(({ id }) => isChosen(id));
  const sources = isChosen(SOURCES_ITEM) ? scan.sources : [];
  const left = [
    ...scan.left.flatMap(({ id, finding: one }) => (id === undefined || isChosen(id) ? one : [])),
    ...notChosen(scan, [...files, ...settings]),
    ...outsideDependencies(
      scan,
      [...settings.flatMap(({ value }) => value?.local ?? []), ...ownConfigs.flatMap((config) => config.settings)],
      [...files.flatMap(({ locals }) => locals), ...inPlace],
    ),
  ];
  const startsInPlace = !scan.isInUse && inPlace.length + ownConfigs.length > 0;
  if (files.length + settings.length + sources.length === 0 && !startsInPlace && !(shares && scan.isInUse))
    return distinctFindings(left);

  const repository = draftGitInit(scan, makeFolder);
  for (const { destination, content } of files) putTree(draft, destination, content, { group: KIT_GROUP });
  draftSettings(scan, settings);
  left.push(...draftSourcesMove(scan, sources), ...draftSharing(scan, files, settings, shares ? isChosen : undefined));
  const written = draft.changes().flatMap((change) => (change.kind === 'entry' && isShown(change) ? change.path : []));
  const linked = startsInPlace ? [...inPlace, ...ownConfigs].map(({ path }) => draft.resolve(path)) : [];
  left.push(...ignoredByGit(scan, repository, [...written, ...linked]), ...installedInKit(scan, repository));
  const originals = sortOriginals(scan, files);
  const items = [...files.map(({ id }) => id), ...settings.flatMap(({ item, value }) => (value ? item : []))];
  const requests = requestsAfter(scan, originals, items, sources.length > 0).map((request) => ({
    ...request,
    adopted: managedSettings(context, settings, request.client),
    // The built-in kit or a source may have a value for a key that has just left the user's kit.
    resets: settings.flatMap(({ client, value, replaces }) =>
      client === request.client && !value && replaces?.kind === 'key' ? replaces.key.join('.') : [],
    ),
  }));
  const { findings } = planHome(context, draft, requests, { adopts: originals.adopts });
  return distinctFindings([...left, ...originals.findings, ...findings]);
}
