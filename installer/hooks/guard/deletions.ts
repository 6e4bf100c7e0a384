// What deleting or overwriting files would lose, in the project and outside it.
import { basename, relative } from 'node:path';
import { followLinks, isFolder, readText, statOf } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { COMMITTED, SELECTED } from '../shell/marks.ts';
import { isClientFile, isProfile } from './configuration-places.ts';
import { type Extent, extentsOf, soughtName } from './extent.ts';
import type { ChangeOf } from './file-change.ts';
import { isSaved, type Line } from './line.ts';
import { describeLosses, firstLosses, firstLossesIn, isScratchWork, orGitFailure } from './losses.ts';
import { isScratch, named } from './places.ts';
import type { GuardPolicy, Objection } from './policy.ts';
import { isCacheFolder, isRebuildable } from './rebuildable.ts';
import { isExpendableRepository, repositoryOf, type Work, workBelow } from './work.ts';

const INSTEAD = 'Leave it, or move it aside with `mv`.';

function ruleFor(path: string, policy: GuardPolicy): Objection['rule'] {
  if (isProfile(path, policy)) return 'shell-profile';
  if (isClientFile(path, policy)) return 'client-config';
  return policy.projects.some((project) => isInside(project, path)) ? 'delete-work' : 'outside-project';
}

/** Git could bring a folder of another repository back, but that is not this session's to rely on. */
function folderOfOtherRepository({ root, covers }: Extent, policy: GuardPolicy): Objection[] {
  const top = isFolder(root) ? repositoryOf(root, policy) : undefined;
  if (!top || top === root || ruleFor(root, policy) !== 'outside-project' || !isFolder(`${top}/.git`)) return [];
  const name = relative(top, root);
  if (isExpendableRepository(top, policy) || policy.ownership.isNew(top) || isRebuildable(`${name}/`)) return [];
  const files = policy.survey.names(top, ['--literal-pathspecs', 'ls-files', '-z', '--', name]);
  if (files.length === 0 || !files.every((file) => covers({ path: `${top}/${file}`, kind: 'edited' }))) return [];
  const effect = `delete ${named(root, policy)}, a folder of another repository`;
  return [{ rule: 'outside-project', effect, instead: 'Leave it, or use `git rm` in that repository.' }];
}

/** `orElse` judges an extent that holds no uncommitted work. */
function judgeExtents(
  verb: string,
  all: Extent[],
  isAtStake: (work: Work, root: string) => boolean,
  policy: GuardPolicy,
  orElse: (extent: Extent) => Objection[] = () => [],
): Objection[] {
  const isExempt = (path: string): boolean => policy.isExemptRule(ruleFor(path, policy));
  const extents = all.filter(
    ({ root }) => !isCacheFolder(basename(root)) && !policy.isExemptPath(root) && !isExempt(root),
  );
  const lostIn = (extent: Extent): Work[] => {
    const isLost = (work: Work): boolean =>
      extent.covers(work) &&
      isAtStake(work, extent.root) &&
      !isScratchWork(work, extent, policy) &&
      !isExempt(work.path);
    return firstLosses(workBelow(extent.root, policy), isLost, policy);
  };
  const [first] = extents;
  if (!first) return [];
  const action = `${verb} ${named(first.root, policy)}${extents.length > 1 ? ' and more' : ''}`;
  return orGitFailure(ruleFor(first.root, policy), action, () => {
    const lost = firstLossesIn(extents, lostIn);
    if (!lost[0]) return extents.flatMap(orElse);
    return [
      { rule: ruleFor(lost[0].path, policy), effect: `${verb} ${describeLosses(lost, policy)}`, instead: INSTEAD },
    ];
  });
}

export function judgeDeletion(change: ChangeOf<'delete'>, policy: GuardPolicy, line: Line): Objection[] {
  const { path, recursive, mirrors } = change;
  const sought = soughtName(path, line.selections);
  if (change.toTrash || (sought && (isRebuildable(sought) || isCacheFolder(sought)))) return [];
  // What the line has moved there is still in its old place on the disk.
  const gone = followLinks(path);
  const moved = line.copies.filter(({ to, isMove }) => isMove && isInside(gone, to));
  line.copies = line.copies.filter(({ to }) => !isInside(gone, to));
  // Once the original is gone, its copy is all there is.
  for (const copy of line.copies) copy.isMove ||= isInside(gone, copy.from);
  const extents = [path, ...moved.map(({ from }) => from)].flatMap((one) => extentsOf(one, recursive, line.selections));
  const isMirrored = (work: Work): boolean =>
    mirrors?.sources.some((source) => statOf(`${source}/${relative(followLinks(mirrors.target), work.path)}`)) ?? false;
  const isAtStake = (work: Work): boolean => !isSaved(line, work) && !isMirrored(work);
  const orElse = (extent: Extent): Objection[] => (mirrors ? [] : folderOfOtherRepository(extent, policy));
  return judgeExtents('delete', extents, isAtStake, policy, orElse);
}

/** A file that the session made, such as a temporary one, is its way of editing. Any other takes the target's place. */
function isDisplacedBy(source: string, root: string, work: Work, policy: GuardPolicy): boolean {
  const other = source + work.path.slice(root.length);
  if (!statOf(other)?.isFile() || isScratch(other, policy) || policy.ownership.isNew(other)) return false;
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
  line: Line,
): Objection[] {
  const real = path.includes(SELECTED) ? path : followLinks(path);
  const isWiped = text?.trim() === '' || text?.includes(COMMITTED) || /\.(db|sqlite3?)$/.test(real);
  const isCopy = source !== undefined && statOf(source) !== undefined;
  const rule = ruleFor(real, policy);
  // A client's skills and notes are the agent's to write, like a project's files.
  const isOutside = rule !== 'delete-work' && !(rule === 'client-config' && real.endsWith('.md'));
  if (!isWiped && !isCopy && !isOutside) return [];
  const isReplaced = ({ kind, path: file }: Work, root: string): boolean =>
    kind === 'unversioned' && file === root && !(isCopy && readText(source) === (readText(file) ?? null));
  const isAtStake = (work: Work, root: string): boolean => {
    if (isSaved(line, work) || work.kind === 'history') return false;
    return isWiped || (isCopy && isDisplacedBy(source, root, work, policy)) || (isOutside && isReplaced(work, root));
  };
  return judgeExtents('overwrite', extentsOf(real, isCopy, line.selections), isAtStake, policy);
}
