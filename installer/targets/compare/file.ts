// One target against what is at its path, and what dotrig wrote there. The user's own work wins.

import { dirname } from 'node:path';
import { ABSENT, isExecutable, sameEntry } from '../../engine/entry.ts';
import { lastWrite } from '../../engine/journal.ts';
import type { Label } from '../../engine/plan.ts';
import {
  fingerprint,
  isAsWritten,
  readContent,
  readTree,
  storeTree,
  type Tree,
  textOfTree,
  treeOf,
} from '../../engine/tree.ts';
import { attempt } from '../../errors.ts';
import { finding } from '../../findings/finding.ts';
import { shownTime } from '../../formats/printable.ts';
import { derivesFrom } from '../../formats/shared-lines.ts';
import { isFromSource, isOwn, originName } from '../../kit/origin.ts';
import { ancestry, contractHome } from '../../paths.ts';
import { type ClientFolder, comesBack, keyOf, previousAt } from '../client-folder.ts';
import { type Decision, type State, stateOnly, type Write } from '../decision.ts';
import type { ManagedEntry } from '../record.ts';
import { isEditedCopy, isInAStore, isStoreKey } from '../stores.ts';
import { type Target, treeBehind } from '../wanted/target.ts';
import { linkFrom } from '../wanted/trees.ts';
import { isInDotfiles, kitCopiedFrom } from '../written-through.ts';

export const RELINKED = 'a file replaced the link; its content is kept';
const REPLACE_IT = "`dotrig install --on-conflict replace` installs the kit's version, and keeps a backup of yours.";

function lostRunBit(actual: Tree, wanted: Tree): boolean {
  return [...wanted].some(([name, entry]) => isExecutable(entry) && !isExecutable(actual.get(name) ?? entry));
}

function wantedTree(folder: ClientFolder, { path, content }: Target): Tree {
  return content.kind === 'copy' ? content.tree : treeOf(linkFrom(folder, folder.draft.locate(path), content.to));
}

function differenceFrom({ draft }: ClientFolder, target: Target, path: string, state: State): Decision['differences'] {
  const { item, origin, content } = target;
  const kit = (): Tree => treeBehind(draft, content);
  return [{ item, path, state, source: origin && originName(origin), sides: { kind: 'file', kit } }];
}

function keep(folder: ClientFolder, target: Target, entry: ManagedEntry, state: State): Decision {
  const { item, path, origin } = target;
  const states = [{ item, path, state, source: origin && originName(origin) }];
  const differences = state === 'installed' ? undefined : differenceFrom(folder, target, path, state);
  return { states, differences, records: { key: keyOf(folder, path), entry: { ...entry, item } } };
}

/** What the record remembers beside the fingerprint, and the reason that the plan gives. */
type Notes = Partial<ManagedEntry> & Pick<Label, 'reason'>;

/** Writes the target over whatever is there. */
function write(folder: ClientFolder, target: Target, state: State, { reason, ...kept }: Notes = {}): Decision {
  const { item, path } = target;
  const tree = wantedTree(folder, target);
  // An edit that goes must not hide among dotrig's copies, which the plan shows as one line.
  const label = state === 'edited' ? { details: target.label?.().details, reason } : { reason, ...target.label?.() };
  const writes = [{ path, tree, label }];
  const mayBeRead = !kept.adopted && !isStoreKey(keyOf(folder, path));
  const real = folder.draft.locate(path);
  const inDotfiles = (mayBeRead && isInDotfiles(folder, real)) || undefined;
  const fromKit = mayBeRead && target.content.kind === 'copy' ? kitCopiedFrom(folder, target, real) : undefined;
  const entry = { ...kept, item, fingerprint: fingerprint(tree), inDotfiles, fromKit };
  return { ...keep(folder, target, entry, state), writes };
}

export function takePlaceOf(folder: ClientFolder, target: Target): Decision {
  const reason = target.replacesLink ?? 'replaces yours; uninstall brings it back';
  return write(folder, target, 'new', { replaced: storeTree(readTree(folder.draft, target.path)), reason });
}

export function whose(target: Target): string {
  return isFromSource(target) ? "the source's" : "the kit's";
}

/** What the user has at `path` stays, and the target is not installed. */
export function clashAt(folder: ClientFolder, target: Target, path: string, message: string): Decision {
  const notice = finding('install-clash', { path }, message, REPLACE_IT);
  const clash = { path, offered: treeBehind(folder.draft, target.content) };
  const differences = differenceFrom(folder, target, path, 'yours');
  return { ...stateOnly(target.item, path, 'yours', notice), differences, clash, blocked: target.path };
}

/** Whether what the user has at `path` is the very thing that the target is made from, or reads the same. */
export function isOwnCopy({ draft }: ClientFolder, { content, source }: Target, path: string): boolean {
  const actual = attempt(() => fingerprint(readContent(draft, path)));
  const forms = [treeBehind(draft, content), ...(source === undefined ? [] : [readContent(draft, source)])];
  return forms.some((tree) => fingerprint(tree) === actual);
}

function compareNew(folder: ClientFolder, target: Target): Decision {
  const { draft, strategy } = folder;
  const { item, path, content } = target;
  const stat = draft.stat(path);
  if (stat.kind === 'absent') return write(folder, target, 'new');
  const wanted = wantedTree(folder, target);
  const isSame = stat.kind === wanted.get('')?.kind && fingerprint(readTree(draft, path)) === fingerprint(wanted);
  // Only dotrig puts anything into a store, so this is an install whose record was lost.
  if (isInAStore(folder, path) && (isSame || isStoreKey(keyOf(folder, path)))) {
    return keep(folder, target, { item, fingerprint: fingerprint(wanted) }, isSame ? 'installed' : 'edited');
  }
  if (isSame && content.kind === 'copy' && content.generated && folder.lostRecord) {
    return keep(folder, target, { item, fingerprint: fingerprint(wanted) }, 'installed');
  }
  if (isSame || (content.kind === 'link' && draft.resolve(path) === draft.resolve(content.to))) {
    return stateOnly(item, path, 'installed');
  }
  if (strategy.replaces(path) && stat.kind !== 'special') return takePlaceOf(folder, target);
  if (isOwnCopy(folder, target, path)) return stateOnly(item, path, 'installed');
  return clashAt(folder, target, path, `This is yours, so it stays and ${whose(target)} ${item} is left out.`);
}

/**
 * Some editors and clients save by putting a file in the place of a link. These writes move such an edit into the copy
 * at `source`, where it would have gone. Undefined if the link cannot come back without loss.
 */
export function moveEditToCopy(folder: ClientFolder, path: string, source: string): Write[] | undefined {
  const { draft, strategy } = folder;
  if (!previousAt(folder, path)?.fingerprint.startsWith('link:') || draft.stat(path).kind === 'link') return undefined;
  const [actual, linked] = [readTree(draft, path), readContent(draft, source)];
  if (fingerprint(actual) === fingerprint(linked)) return [];
  const real = draft.resolve(source);
  const hasRoom = folder.stores.written.has(real) && !isEditedCopy(folder, real);
  const isEditOfIt =
    actual.get('')?.kind === linked.get('')?.kind && derivesFrom(textOfTree(actual), textOfTree(linked));
  if (!hasRoom || !isEditOfIt || strategy.replaces(path)) return undefined;
  return [{ path: real, tree: actual, label: { reason: 'gets the content of the file that replaced its link' } }];
}

/** A deleted copy comes back with any edit that `moveEditToCopy` moved into it. The journal has no other edits. */
function restoreEdit(folder: ClientFolder, target: Target, previous: ManagedEntry): Decision | undefined {
  const { path } = target;
  const last = isStoreKey(keyOf(folder, path)) ? lastWrite(folder.context, folder.draft.locate(path)) : undefined;
  if (!last || last.label.bulk !== undefined || fingerprint(treeOf(last.file)) === previous.fingerprint)
    return undefined;
  const writes = [{ path, entry: last.file, label: { reason: `with your edits, as of ${shownTime(last.time)}` } }];
  return { ...keep(folder, target, previous, 'broken'), writes };
}

function compareManaged(folder: ClientFolder, target: Target, previous: ManagedEntry): Decision {
  const { draft, strategy } = folder;
  const { path, content } = target;
  const [actual, wanted] = [readTree(draft, path), wantedTree(folder, target)];
  const found = fingerprint(actual);
  if (found === fingerprint(wanted)) {
    if (lostRunBit(actual, wanted)) return write(folder, target, 'broken', previous);
    return keep(folder, target, { ...previous, fingerprint: found }, 'installed');
  }
  if (isAsWritten(actual, previous.fingerprint)) {
    if (content.kind === 'copy' && content.generated) return write(folder, target, 'stale', previous);
    return strategy.upgrades ? write(folder, target, 'outdated', previous) : keep(folder, target, previous, 'outdated');
  }
  if (actual.size === 0) {
    if (target.essential) return restoreEdit(folder, target, previous) ?? write(folder, target, 'broken', previous);
    if (strategy.restores || comesBack(folder, target.item)) return write(folder, target, 'missing', previous);
    const fix = `\`dotrig doctor --fix\` brings it back; \`dotrig disable ${target.item}\` stops this notice.`;
    const notice = finding(
      'install-missing',
      { path },
      'This was removed, and `dotrig install` does not bring it back.',
      fix,
    );
    return { ...keep(folder, target, previous, 'missing'), findings: [notice] };
  }
  const editWrites = content.kind === 'link' && moveEditToCopy(folder, path, content.to);
  if (editWrites) {
    const relinked = write(folder, target, 'replaced', { ...previous, reason: RELINKED });
    return { ...relinked, writes: editWrites.concat(relinked.writes ?? []) };
  }
  if (strategy.replaces(path)) {
    const replaced = isStoreKey(keyOf(folder, path)) ? undefined : (previous.replaced ?? storeTree(actual));
    const reason = "goes back to the kit's version; your version is backed up";
    return write(folder, target, 'edited', { ...previous, replaced, reason });
  }
  const isBehind = content.kind === 'copy' && !isAsWritten(wanted, previous.fingerprint);
  const [message, fix] = isBehind
    ? [
        `You edited this, so it stays as it is, although ${whose(target)} version has changed since.`,
        `\`dotrig status --diff\` compares the two. \`dotrig install --reset ${target.item}\` installs the newer version, and keeps a backup of yours.`,
      ]
    : ['You edited this, so it stays as it is.', REPLACE_IT];
  const notice = finding('install-edited', { path }, message, fix);
  return { ...keep(folder, target, previous, 'edited'), findings: [notice] };
}

/** A link on the way that leads nowhere is the user's to repair: its folder may be a clone that is still to come. */
export function danglingParent({ draft }: ClientFolder, path: string): string | undefined {
  if (draft.kindOf(dirname(path)) === 'folder') return undefined;
  return ancestry(dirname(path)).find(
    (folder) => draft.stat(folder).kind === 'link' && draft.kindOf(folder) !== 'folder',
  );
}

/** The place in the user's kit that the content at the target's path has just gone to. */
export function adoptedAs({ strategy }: ClientFolder, target: Target): string | undefined {
  return isOwn(target) ? strategy.adopts.get(target.path) : undefined;
}

export function compareFile(folder: ClientFolder, target: Target): Decision {
  const { context, draft, strategy } = folder;
  const { item, path, content } = target;
  const previous = previousAt(folder, path);
  if (target.replacesLink && !previous) return takePlaceOf(folder, target);
  const dangling = danglingParent(folder, path);
  if (dangling !== undefined) {
    const message = 'This link leads to no folder, so nothing is installed below it.';
    const notice = finding('install-skipped', { path: dangling }, message, 'Repair or remove it, then run again.');
    return previous
      ? { ...keep(folder, target, previous, 'missing'), findings: [notice] }
      : { findings: [notice], blocked: path };
  }
  // The client's folder is linked into the kit, and a link here would replace the very file that it names.
  if (content.kind === 'link' && [draft.locate(content.to), draft.resolve(content.to)].includes(draft.locate(path))) {
    return { ...stateOnly(item, path, 'installed'), records: { key: keyOf(folder, path) } };
  }
  const adopted = adoptedAs(folder, target);
  if (adopted !== undefined) {
    const replaced = item === 'instructions' ? undefined : previous?.replaced;
    const kept = { replaced, adopted: contractHome(context.home, adopted), reason: 'now comes from your kit' };
    return { ...write(folder, target, 'new', kept), savedEdit: draft.resolve(path) };
  }
  if (previous) return compareManaged(folder, target, previous);
  return strategy.upgrades ? compareNew(folder, target) : { blocked: path };
}

/** Nobody edits bundled code on purpose, so a bundle that has changed is damaged, and is written again. */
export function compareBundle(folder: ClientFolder, target: Target): Decision {
  const previous = previousAt(folder, target.path);
  const [actual = ABSENT, wanted = ABSENT] = [readTree(folder.draft, target.path), wantedTree(folder, target)].map(
    (tree) => tree.get(''),
  );
  // Bundles are large, and comparing is far cheaper than hashing.
  if (previous && sameEntry(actual, wanted)) return keep(folder, target, previous, 'installed');
  const found = fingerprint(treeOf(actual));
  if (found === previous?.fingerprint || found === fingerprint(treeOf(wanted))) return compareFile(folder, target);
  return previous || folder.strategy.upgrades ? write(folder, target, previous ? 'broken' : 'new') : {};
}
