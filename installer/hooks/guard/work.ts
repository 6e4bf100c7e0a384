// Finds the work below a path: each file that neither git nor a build could bring back.
import { type Dirent, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { entriesIn, isFolder, statOf } from '../../disk/real.ts';
import { submodulesOf, workTreeOf } from '../../disk/repository.ts';
import { attempt } from '../../errors.ts';
import { childPath, isInside } from '../../paths.ts';
import { repositoryOf } from '../repository.ts';
import { isClientCache } from './configuration-paths.ts';
import { isSecret, isTemporary } from './known-paths.ts';
import type { GuardPolicy } from './policy.ts';
import {
  isData,
  isInstalledSoftware,
  isRebuildable,
  isRebuildableOrTemporary,
  isToolsFolder,
  liesInCache,
} from './rebuildable.ts';

export interface Work {
  path: string;
  /** `unversioned` lies in no repository. `history` is a whole repository, for which its HEAD file stands. */
  kind: 'edited' | 'untracked' | 'ignored' | 'unversioned' | 'history';
  /** Its work tree, and its two letters in `git status --short`. */
  top?: string;
  code?: string;
}

/** The status codes of a deleted file, which has no content to lose. */
const NOTHING_NEW = /^( D|D |DD)$/;

function* inRepository(top: string, policy: GuardPolicy): Generator<Work> {
  // The `git-folder` rule protects the project's own history.
  if (isFolder(`${top}/.git`) && !policy.projects.includes(top))
    yield { path: `${top}/.git/HEAD`, kind: 'history', top };
  yield* uncommittedAndNested(top, top, policy);
}

/** Follows no link, as `rm` follows none. `skips` gets a folder's path with a slash after it. */
function* walk(
  path: string,
  skips: (path: string) => boolean,
  asWork: (file: string) => Work | undefined,
  policy: GuardPolicy,
  stats: Pick<Dirent, 'isFile' | 'isDirectory'> | undefined = attempt(() => lstatSync(path)),
): Generator<Work> {
  if (stats?.isFile() && !skips(path)) {
    const work = asWork(path);
    if (work) yield work;
  }
  if (!stats?.isDirectory() || skips(`${path}/`)) return;
  const entries = entriesIn(path) ?? [];
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  if (has('pyvenv.cfg') || has('CACHEDIR.TAG')) return;
  if (has('.git') && !policy.homes.includes(path) && workTreeOf(path) === path) yield* inRepository(path, policy);
  else for (const entry of entries) yield* walk(childPath(path, entry.name), skips, asWork, policy, entry);
}

/** What `git status` lists as edited or untracked at or below `root`. */
export function* listedWork(top: string, root: string, policy: GuardPolicy): Generator<Work> {
  for (const { code, name } of policy.git.status(top, root)) {
    if (code === '!!' || NOTHING_NEW.test(code)) continue;
    const path = join(top, name.replace(/\/$/, ''));
    if (code !== '??') yield { path, kind: 'edited', top, code };
    else if (isRebuildable(name)) continue;
    else if (name.endsWith('/')) yield* inRepository(path, policy);
    else yield { path, kind: 'untracked', top, code };
  }
}

export function* ignoredData(top: string, root: string, policy: GuardPolicy): Generator<Work> {
  const below = (path: string): string => path.slice(top.length + 1);
  for (const { code, name } of policy.git.status(top, root)) {
    if (code !== '!!') continue;
    const ignored = join(top, name.replace(/\/$/, ''));
    const asWork = (path: string): Work | undefined =>
      isData(below(path)) || isSecret(path, policy) ? { path, kind: 'ignored', top, code } : undefined;
    yield* walk(
      isInside(ignored, root) ? root : ignored,
      (path) => isRebuildableOrTemporary(below(path)),
      asWork,
      policy,
    );
  }
}

function* uncommittedAndNested(top: string, root: string, policy: GuardPolicy): Generator<Work> {
  yield* listedWork(top, root, policy);
  yield* ignoredData(top, root, policy);
  for (const name of submodulesOf(top)) {
    const module = join(top, name);
    if (module !== top && isInside(root, module) && statOf(`${module}/.git`)) yield* inRepository(module, policy);
  }
}

/** A cache, a tool's files or a temporary file. Only the part of the path below the project or home is looked at. */
export function isSafeToLose(path: string, policy: GuardPolicy, byName = isRebuildableOrTemporary): boolean {
  const holder = (folders: string[]): string | undefined => folders.find((folder) => isInside(folder, path));
  const home = holder(policy.homes);
  const project = holder(policy.projects.filter((folder) => folder !== '/'));
  if (home && (!project || isInside(project, home))) {
    const name = path.slice(home.length + 1);
    return byName(name) || isToolsFolder(name) || isClientCache(path);
  }
  if (project) return isRebuildableOrTemporary(path.slice(project.length + 1));
  return isTemporary(path, policy) || isInstalledSoftware(path) || byName(path.slice(1));
}

export function isThrowawayRepository(top: string, policy: GuardPolicy): boolean {
  return isSafeToLose(`${top}/`, policy, liesInCache);
}

/** The work at or below a real path. */
export function* workBelow(root: string, policy: GuardPolicy): Generator<Work> {
  const top = repositoryOf(root, policy.homes);
  if (top === undefined) {
    const asWork = (path: string): Work => ({ path, kind: 'unversioned' });
    const skips = (path: string): boolean =>
      isSafeToLose(path, policy, path.endsWith('/') && statOf(`${path}.git`) ? liesInCache : isRebuildableOrTemporary);
    yield* walk(root, skips, asWork, policy);
  } else if (policy.projects.some((project) => isInside(top, project)) || !isThrowawayRepository(top, policy)) {
    yield* top === root ? inRepository(top, policy) : uncommittedAndNested(top, root, policy);
  }
}
