// One commit of a repository, fetched into a temporary folder. git runs nothing that the repository brings.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from '../../context.ts';
import { isFolder, realPath } from '../../disk/real.ts';
import { orRefusal, Refusal } from '../../errors.ts';
import { redact } from '../../formats/secrets.ts';
import { type GitResult, git, gitOutput } from '../../git.ts';
import { isInside } from '../../paths.ts';
import type { MakeFolder } from '../../scratch-folder.ts';
import { sumOf } from '../../sum-of.ts';
import { cannotFetch } from '../clone.ts';
import { besideUrl, mayLeadTo, type Remote } from './address.ts';
import { fits, overLimit, type Size } from './limits.ts';

interface Fetched {
  staging: string;
  commit: string;
  /** The reason for each submodule that could not be fetched. */
  failures: string[];
}

export type Fetch = (remote: Remote) => Fetched;

/** A remote-tracking ref, so that the pinned commit does not look like unpushed work of the user's. */
const PINNED = 'refs/remotes/origin/dotrig-pin';
const DEEPEST_SUBMODULE = 3;
/** The files stay as they were committed: none counts as edited for its line ends, and no filter runs on one. */
const ATTRIBUTES = '* -text -filter -ident -working-tree-encoding\n';
/** A checkout can be fetched again, so it needs neither garbage collection nor fsync. */
const PLAIN_FETCH = ['protocol.ext.allow=never', 'core.fsync=none', 'gc.auto=0', 'maintenance.auto=false'].flatMap(
  (setting) => ['-c', setting],
);

function fetchRefs(context: Context, folder: string, url: string, refspecs: string[], flags: string[] = []): GitResult {
  return git(context, folder, [
    ...PLAIN_FETCH,
    'fetch',
    '--quiet',
    '--keep',
    '--no-tags',
    '--no-recurse-submodules',
    ...flags,
    '--',
    url,
    ...refspecs,
  ]);
}

function notFound({ url, ref, commit }: Remote): Refusal {
  const shown = redact(url);
  if (commit !== undefined) {
    const next =
      'The commit may have been deleted from the repository. `dotrig update NAME --force` moves to the newest commit, and `dotrig remove NAME` drops the source.';
    return new Refusal(`${shown} does not have the commit ${commit}`, next);
  }
  if (ref === undefined)
    return new Refusal(
      `${shown} has no commit on its default branch`,
      'Name a branch with `dotrig add SOURCE --ref NAME`.',
    );
  return new Refusal(
    `${shown} has no branch, tag or commit named "${ref}"`,
    'Choose another with `dotrig add SOURCE --ref NAME`.',
  );
}

function fetchCommit(context: Context, folder: string, remote: Remote): void {
  const { url } = remote;
  const name = remote.commit ?? remote.ref ?? 'HEAD';
  gitOutput(context, folder, ['init', '--quiet', '--template='], { GIT_DEFAULT_REF_FORMAT: 'files' });
  mkdirSync(join(folder, '.git/info'));
  writeFileSync(join(folder, '.git/info/attributes'), ATTRIBUTES);
  if (fetchRefs(context, folder, url, [`+${name}:${PINNED}`], ['--depth=1']).ok) return;
  // Not every server gives out a single commit, and none knows one by its short hash.
  const all = fetchRefs(context, folder, url, ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*']);
  if (!all.ok) throw cannotFetch(url, all);
  if (fetchRefs(context, folder, url, [`+${name}:${PINNED}`]).ok) return;
  if (!git(context, folder, ['update-ref', PINNED, `${name}^{commit}`]).ok) throw notFound(remote);
}

interface TreeListing extends Size {
  submodules: { path: string; commit: string }[];
}

/** The returned size includes `used`. */
function listTree(context: Context, folder: string, used: Size, path?: string): TreeListing {
  const { ok, stdout } = git(context, folder, [
    '--literal-pathspecs',
    'ls-tree',
    '-r',
    '-l',
    '-z',
    PINNED,
    '--',
    ...(path ? [path] : []),
  ]);
  const entries = [...stdout.matchAll(/\d+ (\w+) (\w+) +(\d+|-)\t([^\0]*)\0/g)];
  return {
    files: ok ? used.files + entries.length : Number.POSITIVE_INFINITY,
    bytes: used.bytes + sumOf(entries, ([, , , size]) => Number(size) || 0),
    submodules: entries.flatMap(([, type, commit = '', , at = '']) => (type === 'commit' ? { path: at, commit } : [])),
  };
}

/** The URL of each submodule, by its path. */
function submoduleUrls(context: Context, folder: string): Map<string, string | undefined> {
  const { stdout } = git(context, folder, [
    'config',
    '--no-includes',
    '--blob',
    `${PINNED}:.gitmodules`,
    '--null',
    '--list',
  ]);
  const values = new Map(stdout.split('\0').map((entry) => entry.split('\n') as [string, string]));
  return new Map(
    [...values].flatMap(([key, path]) =>
      key.endsWith('.path') ? [[path, values.get(key.replace(/path$/, 'url'))] as const] : [],
    ),
  );
}

/** `used` grows by what is checked out, so that submodules share the limit. */
function checkOut(
  context: Context,
  folder: string,
  remote: Remote,
  used: Size,
  depth: number,
): Omit<Fetched, 'staging'> {
  fetchCommit(context, folder, remote);
  const whole = listTree(context, folder, used);
  const { path: wanted = '' } = remote;
  const taken = fits(whole) || wanted === '' ? whole : listTree(context, folder, used, wanted);
  if (!fits(taken)) throw overLimit(remote.url, taken);
  Object.assign(used, { files: taken.files, bytes: taken.bytes });
  if (taken !== whole) gitOutput(context, folder, ['sparse-checkout', 'set', '--no-cone', '--', `/${wanted}/`]);
  gitOutput(context, folder, ['checkout', '--quiet', '--detach', PINNED]);
  const commit = readFileSync(join(folder, '.git/HEAD'), 'utf8').trim();

  const needed = taken.submodules.filter(
    ({ path }) => wanted === '' || isInside(wanted, path) || isInside(path, wanted),
  );
  const urls = needed.length > 0 ? submoduleUrls(context, folder) : undefined;
  const failures = needed.flatMap(({ path, commit: pinned }) => {
    const [place, url] = [join(folder, path), besideUrl(remote.url, urls?.get(path) ?? '')];
    // On a disk that ignores case, a link of another spelling can stand in its place.
    const isInPlace = isFolder(place) && realPath(place) === place;
    if (!isInPlace || !mayLeadTo(remote.url, url) || depth >= DEEPEST_SUBMODULE)
      return `dotrig does not follow the submodule ${path}, as its address or path is unsafe or it is nested too deeply`;
    const result = orRefusal(() => checkOut(context, place, { url, commit: pinned }, used, depth + 1));
    if (!(result instanceof Refusal)) return result.failures;
    for (const name of readdirSync(place)) rmSync(join(place, name), { recursive: true });
    return result.message;
  });
  return { commit, failures };
}

/** Asks each remote once in a run, however often the plan is built. */
export function openFetcher(context: Context, makeFolder: MakeFolder): Fetch {
  const known = new Map<string, Fetched | Refusal>();
  const keyOf = ({ url, ref, commit, path }: Remote): string => JSON.stringify([url, commit ?? ref, path]);
  const fetchAnew = (remote: Remote): Fetched => {
    const staging = makeFolder();
    const fetched = { staging, ...checkOut(context, staging, remote, { files: 0, bytes: 0 }, 0) };
    if (remote.commit === undefined) known.set(keyOf({ ...remote, commit: fetched.commit }), fetched);
    return fetched;
  };
  return (remote) => {
    const result = known.get(keyOf(remote)) ?? orRefusal(() => fetchAnew(remote));
    known.set(keyOf(remote), result);
    if (result instanceof Refusal) throw result;
    return result;
  };
}

/** The commits after `since`, the newest first. Undefined where the history no longer has it. */
export function commitsSince(
  context: Context,
  { staging, commit }: Fetched,
  url: string,
  since: string,
): string[] | undefined {
  if (existsSync(join(staging, '.git/shallow'))) {
    const deepened = fetchRefs(context, staging, url, [commit], ['--unshallow']);
    if (!deepened.ok) throw cannotFetch(url, deepened);
  }
  if (!git(context, staging, ['merge-base', '--is-ancestor', since, commit]).ok) return undefined;
  return gitOutput(context, staging, ['log', '--no-show-signature', '--format=%h %s', `${since}..${commit}`]).split(
    '\n',
  );
}
