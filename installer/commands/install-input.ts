import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Draft, openDraft } from '../engine/draft.ts';
import type { CheckoutChange } from '../engine/plan.ts';
import { Refusal, UsageError } from '../errors.ts';
import type { Finding } from '../findings/finding.ts';
import { clonePathOf, isBareRepository, stageClone } from '../kit/clone.ts';
import { itemIds } from '../kit/kit.ts';
import { sourcesAmong } from '../kit/origin.ts';
import { draftSource } from '../kit/sources/draft-source.ts';
import { openFetcher } from '../kit/sources/fetch.ts';
import { checkedSelection, type Selection, UNSET } from '../parts.ts';
import { contractHome, expandHome } from '../paths.ts';
import type { MakeFolder } from '../scratch-folder.ts';
import { kitReader } from '../targets/client-folder.ts';
import type { OwnKit } from '../targets/record.ts';
import { type Overrides, requestsFor } from '../targets/requests.ts';
import { parseAddress, withGitHubHint } from './addresses.ts';
import type { WriteOptions } from './confirm.ts';
import { fetchRunFor } from './plan-install.ts';

export interface InstallOptions extends WriteOptions, Selection {
  client?: ClientId[];
  onConflict?: 'keep' | 'replace';
  reset?: string[];
  copy?: boolean;
  from?: string | false;
  ref?: string;
  builtin?: boolean;
  outputStyle?: string;
  codexModel?: string;
  codexSandbox?: string;
  codexApproval?: string;
}

export interface InstallInput {
  overrides: Overrides;
  /** A fresh draft, in which the kit and the sources that are still to be cloned can already be read. */
  newDraft: () => Draft;
  /** Such a draft, with a finding for each part of a source that could not be fetched. */
  prepare: () => { draft: Draft; findings: Finding[] };
}

/** Anything that is not a local folder and looks like an address goes to git, which says if it is wrong. */
function isForGit(from: string, path: string): boolean {
  if (existsSync(path)) return isBareRepository(path);
  return /^-|^[^/]+:/.test(from);
}

type LocatedKit = { kit?: OwnKit | false; clone?: CheckoutChange };

function locateKit(context: Context, options: InstallOptions, makeFolder: MakeFolder): LocatedKit {
  const { from, ref, client } = options;
  const cloneOf = (url: string, at = ref): LocatedKit => {
    const path = contractHome(context.home, clonePathOf(context, { url, ref: at }));
    const inFull = (repository: string): string => `https://github.com/${repository}`;
    const clone = withGitHubHint(url, inFull, () => stageClone(context, { url, ref: at }, makeFolder));
    return { kit: { path, url, ref: at }, clone };
  };
  if (from === '') throw new UsageError('--from is empty', 'Give a folder or a git URL.');
  if (from) {
    const path = resolve(context.cwd, expandHome(context.home, from));
    if (isForGit(from, path)) return cloneOf(existsSync(path) ? path : from);
    // owner/repo is not expanded here: a mistyped folder would install a stranger's hooks and settings.
    const { url } = parseAddress(from);
    if (url !== undefined && !existsSync(path))
      throw new Refusal('there is no kit folder here', `For the repository on GitHub, write ${url}.`, { path });
    if (ref === undefined) return { kit: { path: contractHome(context.home, path) } };
  }
  if (from === false && ref === undefined) return { kit: false };
  const earlier = requestsFor(context, openDraft(context.umask), { clients: client })[0]?.choices.kit;
  // A clone that was deleted, or was left out of a backup, is made again.
  const needsClone = earlier && (ref !== undefined || !existsSync(expandHome(context.home, earlier.path)));
  if (from === undefined && needsClone && earlier.url !== undefined) return cloneOf(earlier.url, ref ?? earlier.ref);
  if (ref === undefined) return {};
  throw new UsageError('--ref needs a kit from a URL', 'Add --from URL. For a folder, check the branch out there.');
}

/** The flags, checked, with the kit that they name fetched. */
export function readInput(context: Context, options: InstallOptions, makeFolder: MakeFolder): InstallInput {
  const { only, skip, builtin, copy } = options;
  const mode = (given?: string): string | null | undefined => (given === UNSET ? null : given);
  const values = {
    claude: { outputStyle: options.outputStyle },
    codex: {
      model: options.codexModel,
      sandbox_mode: mode(options.codexSandbox),
      approval_policy: mode(options.codexApproval),
    },
  };
  if ([options.outputStyle, options.codexModel].some((value) => value?.trim() === '')) {
    throw new UsageError('--output-style and --codex-model need a name', 'Give one, or leave the flag out.');
  }
  const { kit, clone } = locateKit(context, options, makeFolder);
  const overrides: Overrides = { clients: options.client, builtin, copy, kit, values };
  const fetch = openFetcher(context, makeFolder);
  const prepare: InstallInput['prepare'] = () => {
    const draft = openDraft(context.umask);
    if (clone && !existsSync(clone.path)) draft.add({ ...clone, path: draft.locate(clone.path) });
    const origins = requestsFor(context, draft, overrides).flatMap((request) => request.origins);
    const fetchRun = fetchRunFor(context, draft, fetch);
    return { draft, findings: sourcesAmong(origins).flatMap(({ source }) => draftSource(fetchRun, source)) };
  };
  const newDraft = (): Draft => prepare().draft;
  if (builtin !== false && !only && !skip) return { overrides, newDraft, prepare };

  const draft = newDraft();
  const requests = requestsFor(context, draft, overrides);
  if (requests.some(({ origins }) => origins.length === 0)) {
    const next = 'Add --from with your own kit, or run `dotrig uninstall`.';
    throw new UsageError('--no-builtin leaves nothing to install', next);
  }
  const items = requests.map(kitReader(context, draft)).flatMap(itemIds);
  const selection = only || skip ? checkedSelection({ only, skip }, items) : undefined;
  return { overrides: { ...overrides, selection }, newDraft, prepare };
}
