// What deleting or overwriting files would lose, in the project and outside it.
import { basename, relative } from 'node:path';
import { followLinks, isFolder, readText, statOf } from '../../disk/real.ts';
import { isInside } from '../../paths.ts';
import { COMMITTED, SELECTED } from '../shell/marks.ts';
import { isClientFile, isProfile } from './configuration-places.ts';
import { type Extent, extentsOf, soughtName } from './extent.ts';
import type { ChangeOf } from './file-change.ts';
import { isSaved, type Line } from './line.ts';
import { describeLosses, firstLosses, isScratchWork, orGitFailure } from './losses.ts';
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
  if (isExpendableRepository(top, policy) || policy.survey.isNew(`${top}/.git`) || isRebuildable(`${name}/`)) return [];
  const files = policy.survey.names(top, ['--literal-pathspecs', 'ls-files', '-z', '--', name]);
  if (files.length === 0 || !files.every((file) => covers({ path: `${top}/${file}`, kind: 'edited' }))) return [];
  const effect = `delete ${named(root, policy)}, a folder of another repository`;
  return [{ rule: 'outside-project', effect, instead: 'Leave it, or use `git rm` in that repository.' }];
}

function judgeExtent(
  verb: string,
  extent: Extent,
  isAtStake: (work: Work) => boolean,
  policy: GuardPolicy,
): Objection[] {
  const isLost = (work: Work): boolean =>
    extent.covers(work) &&
    isAtStake(work) &&
    !isScratchWork(work, extent, policy) &&
    !policy.isExemptRule(ruleFor(work.path, policy));
  const lost = firstLosses(workBelow(extent.root, policy), isLost, policy);
  const [first] = lost;
  if (!first) return [];
  return [{ rule: ruleFor(first.path, policy), effect: `${verb} ${describeLosses(lost, policy)}`, instead: INSTEAD }];
}

function judgeEach(
  verb: string,
  extents: Extent[],
  policy: GuardPolicy,
  judge: (extent: Extent) => Objection[],
): Objection[] {
  for (const extent of extents) {
    const { root } = extent;
    const rule = ruleFor(root, policy);
    if (isCacheFolder(basename(root)) || policy.isExemptPath(root) || policy.isExemptRule(rule)) continue;
    const objections = orGitFailure(rule, `${verb} ${named(root, policy)}`, () => judge(extent));
    if (objections.length > 0) return objections;
  }
  return [];
}

export function judgeDeletion(change: ChangeOf<'delete'>, policy: GuardPolicy, line: Line): Objection[] {
  const { path, recursive, mirrors } = change;
  const sought = soughtName(path, line.selections);
  if (change.toTrash || (sought && (isRebuildable(sought) || isCacheFolder(sought)))) return [];
  // What the line has moved there is still in its old place on the disk.
  const gone = followLinks(path);
  const moved = line.copies.filter(({ to, isMove }) => isMove && isInside(gone, to));
  line.copies = line.copies.filter(({ to }) => !isInside(gone, to));
  const extents = [path, ...moved.map(({ from }) => from)].flatMap((one) => extentsOf(one, recursive, line.selections));
  const isMirrored = (work: Work): boolean =>
    mirrors?.sources.some((source) => statOf(`${source}/${relative(followLinks(mirrors.target), work.path)}`)) ?? false;
  return judgeEach('delete', extents, policy, (extent) => {
    const objections = judgeExtent('delete', extent, (work) => !isSaved(line, work) && !isMirrored(work), policy);
    return objections.length > 0 || mirrors ? objections : folderOfOtherRepository(extent, policy);
  });
}

/** A file that the session made, such as a temporary one, is its way of editing. Any other takes the target's place. */
function isDisplacedBy(source: string, root: string, work: Work, policy: GuardPolicy): boolean {
  const other = source + work.path.slice(root.length);
  if (!statOf(other)?.isFile() || isScratch(other, policy) || policy.survey.isNew(other)) return false;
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
  return judgeEach('overwrite', extentsOf(real, isCopy, line.selections), policy, (extent) =>
    judgeExtent('overwrite', extent, (work) => isAtStake(work, extent.root), policy),
  );
}
