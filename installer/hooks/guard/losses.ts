// Whose a piece of work is, and the words for losing it.
import { isInside } from '../../paths.ts';
import { GitFailure } from '../git.ts';
import type { Extent } from './extent.ts';
import { named } from './places.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import type { Work } from './work.ts';

const MAX_NAMED = 3;

const NOUNS: Record<Work['kind'], string> = {
  edited: 'the uncommitted edits to',
  untracked: 'the untracked',
  ignored: 'the ignored data in',
  unversioned: 'the only copy of',
  history: 'the repository',
};

/** Scratch is what the session made itself. An edit to a file that was clean is scratch too, if that file is named. */
export function isScratchWork(work: Work, { root, how }: Extent, { survey }: GuardPolicy): boolean {
  const { path, kind, top, code } = work;
  if (how === 'everything') return false;
  if (kind === 'history') return survey.isNew(`${top}/.git`);
  if (kind !== 'edited' || code?.includes('A')) return survey.isNew(path);
  if (how === 'named' && survey.wasClean(path, top)) return true;
  return top !== undefined && (how === 'named' || isInside(root, top)) && survey.isNew(`${top}/.git`);
}

/** Enough to name: the search ends there. */
export function firstLosses(all: Iterable<Work>, isLost: (work: Work) => boolean, policy: GuardPolicy): Work[] {
  const lost: Work[] = [];
  for (const work of all) {
    if (!isLost(work) || policy.isExemptPath(work.path)) continue;
    if (lost.push(work) > MAX_NAMED || work.kind === 'history') break;
  }
  return lost;
}

export function describeLosses(lost: Work[], policy: GuardPolicy): string {
  const nameOf = ({ path, kind, top = path }: Work): string => {
    const project = policy.projects.find((folder) => isInside(folder, path));
    if (kind === 'history') return named(top, policy);
    return project && project !== path ? path.slice(project.length + 1) : named(path, policy);
  };
  const shown = lost.slice(0, MAX_NAMED);
  const groups = [...new Set(shown.map(({ kind }) => kind))].map((kind) => {
    const names = shown.filter((work) => work.kind === kind).map(nameOf);
    return `${NOUNS[kind]} ${names.join(', ')}`;
  });
  return groups.join(' and ') + (lost.length > MAX_NAMED ? ', and more' : '');
}

/** Where git cannot say what would be lost, the call is stopped with git's reason. */
export function orGitFailure(rule: Objection['rule'], action: string, judge: () => Objection[]): Objection[] {
  try {
    return judge();
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const effect = `${action}, and what that loses is unknown, as ${error.message}`;
    return [{ rule, effect, instead: 'See whether `git status` works there.' }];
  }
}
