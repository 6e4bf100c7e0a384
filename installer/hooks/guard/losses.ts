// Collects the work that a command would lose, and describes it for a message.
import { isInside } from '../../paths.ts';
import { GitFailure } from '../git.ts';
import type { FileSet } from './file-set.ts';
import { named } from './known-paths.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import type { Work } from './work.ts';

const MAX_NAMED = 3;

export const MOVE_ASIDE = 'Keep it, or move it aside with `mv`.';

const NOUNS: Record<Work['kind'], string> = {
  edited: 'the uncommitted edits to',
  untracked: 'the untracked',
  ignored: 'the ignored data in',
  unversioned: 'the only copy of',
  history: 'the repository',
};

/** Whether the session made the file. Its edits to a file that was clean count too, if the command names that file. */
export function isSessionsOwn(work: Work, { root, how }: FileSet, { session }: GuardPolicy): boolean {
  const { path, kind, top = '/', code } = work;
  if (how === 'everything') return false;
  // The folder has to be new, and not only its `.git`: a session may run `git init` among the user's files.
  if (kind === 'history') return session.isNew(top);
  if (kind !== 'edited' || code?.includes('A')) return session.isNew(path);
  if (how === 'named' && session.wasClean(path, top)) return true;
  return (how === 'named' || isInside(root, top)) && session.isNew(top);
}

/** Stops searching once there are more losses than a message names. */
export function firstLosses(all: Iterable<Work>, isLost: (work: Work) => boolean, policy: GuardPolicy): Work[] {
  const lost: Work[] = [];
  for (const work of all) {
    if (!isLost(work) || policy.isExemptPath(work.path)) continue;
    if (lost.push(work) > MAX_NAMED || work.kind === 'history') break;
  }
  return lost;
}

/** The same for several sets of files, which may overlap. */
export function firstLossesIn(fileSets: FileSet[], lostIn: (fileSet: FileSet) => Work[]): Work[] {
  const lost = new Map<string, Work>();
  for (const fileSet of fileSets) {
    for (const work of lostIn(fileSet)) lost.set(work.path, work);
    if (lost.size > MAX_NAMED) break;
  }
  return [...lost.values()];
}

export function describeLosses(lost: Work[], policy: GuardPolicy): string {
  const nameOf = ({ path, kind, top = path }: Work): string => {
    const project = policy.projects.find((folder) => isInside(folder, path));
    if (kind === 'history') return named(top, policy);
    return project && project !== path ? path.slice(project.length + 1) : named(path, policy);
  };
  const kinds = [...new Set(lost.map(({ kind }) => kind))];
  // One of each kind comes first, so that a few untracked files do not hide a database.
  const firsts = kinds.flatMap((kind) => lost.find((work) => work.kind === kind) ?? []);
  const shown = [...new Set([...firsts, ...lost])].slice(0, MAX_NAMED);
  const groups = kinds.slice(0, MAX_NAMED).map((kind) => {
    const names = shown.filter((work) => work.kind === kind).map(nameOf);
    return `${NOUNS[kind]} ${names.join(', ')}`;
  });
  return groups.join(' and ') + (lost.length > MAX_NAMED ? ', and more' : '');
}

/** Where git cannot say what would be lost, the call is stopped with git's reason. */
export function orGitFailure(rule: Violation['rule'], action: string, judge: () => Violation[]): Violation[] {
  try {
    return judge();
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const effect = `${action}, and dotrig cannot tell what would be lost because ${error.message}`;
    return [{ rule, effect, advice: 'Check that `git status` works there.' }];
  }
}
