// What deleting or overwriting files would lose, in the project and outside it.
import { basename, relative } from 'node:path';
import { followLinks, isFolder, readText, statOf } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { repositoryOf } from '../repository.ts';
import { COMMITTED, SELECTED } from '../shell/marks.ts';
import { type CommandLineState, isSaved } from './command-line-state.ts';
import { isClientFile, isProfile } from './configuration-paths.ts';
import type { ChangeOf } from './file-change.ts';
import { type FileSet, fileSetsOf, searchedName } from './file-set.ts';
import { isTemporary, named } from './known-paths.ts';
import { describeLosses, firstLosses, firstLossesIn, isSessionsOwn, MOVE_ASIDE, orGitFailure } from './losses.ts';
import type { GuardPolicy, Violation } from './policy.ts';
import { isCacheFolder, isRebuildable } from './rebuildable.ts';
import { isThrowawayRepository, type Work, workBelow } from './work.ts';

function ruleFor(path: string, policy: GuardPolicy): Violation['rule'] {
  if (isProfile(path, policy)) return 'shell-profile';
  if (isClientFile(path, policy)) return 'client-config';
  return policy.projects.some((project) => isInside(project, path)) ? 'delete-work' : 'outside-project';
}

/** Git could restore a committed folder, but deleting one in another repository is most likely a mistake. */
function folderOfOtherRepository({ root, covers }: FileSet, policy: GuardPolicy): Violation[] {
  const top = isFolder(root) ? repositoryOf(root, policy.homes) : undefined;
  if (!top || top === root || ruleFor(root, policy) !== 'outside-project' || !isFolder(`${top}/.git`)) return [];
  const name = relative(top, root);
  if (isThrowawayRepository(top, policy) || policy.session.isNew(top) || isRebuildable(`${name}/`)) return [];
  const files = policy.git.names(top, ['--literal-pathspecs', 'ls-files', '-z', '--', name]);
  if (files.length === 0 || !files.every((file) => covers({ path: `${top}/${file}`, kind: 'edited' }))) return [];
  const effect = `delete ${named(root, policy)}, a folder of another repository`;
  return [{ rule: 'outside-project', effect, advice: 'Keep it, or use `git rm` in that repository.' }];
}

/** `orElse` judges a set of files that holds no uncommitted work. */
function judgeFileSets(
  verb: string,
  all: FileSet[],
  isAtRisk: (work: Work, root: string) => boolean,
  policy: GuardPolicy,
  orElse: (fileSet: FileSet) => Violation[] = () => [],
): Violation[] {
  const isExempt = (path: string): boolean => policy.isExemptRule(ruleFor(path, policy));
  const fileSets = all.filter(
    ({ root }) => !isCacheFolder(basename(root)) && !policy.isExemptPath(root) && !isExempt(root),
  );
  const lostIn = (fileSet: FileSet): Work[] => {
    const isLost = (work: Work): boolean =>
      fileSet.covers(work) &&
      isAtRisk(work, fileSet.root) &&
      !isSessionsOwn(work, fileSet, policy) &&
      !isExempt(work.path);
    return firstLosses(workBelow(fileSet.root, policy), isLost, policy);
  };
  const [first] = fileSets;
  if (!first) return [];
  const action = `${verb} ${named(first.root, policy)}${fileSets.length > 1 ? ' and more' : ''}`;
  return orGitFailure(ruleFor(first.root, policy), action, () => {
    const lost = firstLossesIn(fileSets, lostIn);
    if (!lost[0]) return fileSets.flatMap(orElse);
    return [
      { rule: ruleFor(lost[0].path, policy), effect: `${verb} ${describeLosses(lost, policy)}`, advice: MOVE_ASIDE },
    ];
  });
}

export function judgeDeletion(change: ChangeOf<'delete'>, policy: GuardPolicy, state: CommandLineState): Violation[] {
  const { path, recursive, mirrors } = change;
  const sought = searchedName(path, state.selections);
  if (change.toTrash || (sought && (isRebuildable(sought) || isCacheFolder(sought)))) return [];
  // Nothing has run yet, so a file that an earlier command moves there is still at its old path.
  const gone = followLinks(path);
  const moved = state.copies.filter(({ to, isMove }) => isMove && isInside(gone, to));
  state.copies = state.copies.filter(({ to }) => !isInside(gone, to));
  // Once the original is gone, its copy is all there is.
  for (const copy of state.copies) copy.isMove ||= isInside(gone, copy.from);
  const fileSets = [path, ...moved.map(({ from }) => from)].flatMap((one) =>
    fileSetsOf(one, recursive, state.selections),
  );
  const isMirrored = (work: Work): boolean =>
    mirrors?.sources.some((source) => statOf(`${source}/${relative(followLinks(mirrors.target), work.path)}`)) ?? false;
  const isAtRisk = (work: Work): boolean => !isSaved(state, work) && !isMirrored(work);
  const orElse = (fileSet: FileSet): Violation[] => (mirrors ? [] : folderOfOtherRepository(fileSet, policy));
  return judgeFileSets('delete', fileSets, isAtRisk, policy, orElse);
}

/** Copying a temporary or new file over the target is a way to edit it. Copying any other file over it replaces it. */
function isDisplacedBy(source: string, root: string, work: Work, policy: GuardPolicy): boolean {
  const other = source + work.path.slice(root.length);
  if (!statOf(other)?.isFile() || isTemporary(other, policy) || policy.session.isNew(other)) return false;
  const text = readText(other);
  return text === undefined || text !== readText(work.path);
}

/**
 * Writing a file anew is how an agent edits it. So in a repository, only a write that leaves nothing of the user's
 * counts: one that empties the file, puts git's version or another file in its place, or replaces a database.
 */
export function judgeOverwrite(
  { path, text, source }: ChangeOf<'write'>,
  policy: GuardPolicy,
  state: CommandLineState,
): Violation[] {
  const real = path.includes(SELECTED) ? path : followLinks(path);
  const isWiped = text?.trim() === '' || text?.includes(COMMITTED) || /\.(db|sqlite3?)$/.test(real);
  const isCopy = source !== undefined && statOf(source) !== undefined;
  const rule = ruleFor(real, policy);
  // A client's skills and notes are the agent's to write, like a project's files.
  const isOutside = rule !== 'delete-work' && !(rule === 'client-config' && real.endsWith('.md'));
  if (!isWiped && !isCopy && !isOutside) return [];
  const isReplaced = ({ kind, path: file }: Work, root: string): boolean =>
    kind === 'unversioned' && file === root && !(isCopy && readText(source) === (readText(file) ?? null));
  const isAtRisk = (work: Work, root: string): boolean => {
    if (isSaved(state, work) || work.kind === 'history') return false;
    return isWiped || (isCopy && isDisplacedBy(source, root, work, policy)) || (isOutside && isReplaced(work, root));
  };
  return judgeFileSets('overwrite', fileSetsOf(real, isCopy, state.selections), isAtRisk, policy);
}
