// What dotrig stops managing: its own part goes, the user's part stays, and what it replaced comes back.

import { dirname, join } from 'node:path';
import { isAsWritten, loadTree, NOTHING, readContent, readTree, type Tree, treeOf } from '../../engine/tree.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { isDefinition, SET_ASIDE } from '../../kit/layout.ts';
import { isOwn } from '../../kit/origin.ts';
import { expandHome } from '../../paths.ts';
import { type ClientFolder, keyOf } from '../client-folder.ts';
import { committedText } from '../clone-edits.ts';
import { type Decision, stateOnly } from '../decision.ts';
import { losesEdit, unusedLinkTargets } from '../linked-edits.ts';
import { type ManagedEntry, pathOf } from '../record.ts';
import { isEditedCopy, isStoreKey, RUNTIME, storeLabel } from '../stores.ts';
import type { Target } from '../wanted/target.ts';
import { adoptedAs, danglingParent } from './file.ts';

const STAYS = 'yours, so it stays as a real file';

export type KeyedEntry = [key: string, entry: ManagedEntry];

/** Where the user's own content for an untouched entry lies, if it has any. */
function usersContent(folder: ClientFolder, path: string, entry: ManagedEntry): string | undefined {
  const { draft, context } = folder;
  if (entry.adopted === undefined) return losesEdit(folder, path, entry) ? path : undefined;
  if (folder.isRemovedFromKit(entry.item)) return undefined;
  // The kit may have moved since, or gone; then what is here is the best there is.
  const places = [expandHome(context.home, entry.adopted), path];
  return places.find((place) => draft.kindOf(place) !== 'absent');
}

function lostKit(path: string, adopted: string): Finding {
  const message = `You adopted this into your kit as ${adopted}, which is gone, so dotrig cannot put your file back.`;
  const fix = 'If the kit has moved, run `dotrig install --from DIR` with its new folder before the links are removed.';
  return finding('install-missing', { path }, message, fix);
}

function setAside(folder: ClientFolder, key: string, original: Tree): Decision[] {
  const root = original.get('');
  if (!root) return [];
  if (root.kind === 'link') {
    const message = `Before dotrig, this was your link to ${root.target}. You have edited it since, so the link is not put back.`;
    const fix = "Move your edits to the link's target, then make the link again.";
    return [{ findings: [finding('install-edited', { path: pathOf(folder, key) }, message, fix)] }];
  }
  let path = join(folder.path, SET_ASIDE, key.replace(/^~?\//, ''));
  while (folder.draft.stat(path).kind !== 'absent') path += '.older';
  return [{ writes: [{ path, tree: original, label: { reason: `what you had in ${dirname(key)} before dotrig` } }] }];
}

function leaveEdited(key: string, { item }: ManagedEntry, path: string): Decision {
  const fix = 'Delete it if you are done with it.';
  const notice = finding('install-edited', { path }, 'You edited this, so it stays.', fix);
  return { ...stateOnly(item, path, 'edited', notice), records: { key } };
}

/** `savedEdits` are the edited copies whose content has been saved elsewhere. */
export function retireCopy(folder: ClientFolder, savedEdits: ReadonlySet<string>, [key, entry]: KeyedEntry): Decision {
  const path = pathOf(folder, key);
  const real = folder.draft.resolve(path);
  const holdsEdit = !key.startsWith(RUNTIME) && !savedEdits.has(real) && isEditedCopy(folder, real);
  if (holdsEdit) return leaveEdited(key, entry, path);
  return { records: { key }, writes: [{ path, tree: NOTHING, label: storeLabel(folder.path) }] };
}

/** What the user added at the end of a source's instructions, if that is the whole edit. The old text must not load on. */
function appendedLines(folder: ClientFolder, path: string): Tree | undefined {
  const { context, draft } = folder;
  const [real] = unusedLinkTargets(folder, path);
  const original = real === undefined ? undefined : committedText(context, real);
  const content = draft.content(path);
  // Compared as bytes, because a text that is not UTF-8 changes its length when it is decoded.
  if (!original?.endsWith('\n') || content?.indexOf(original) !== 0) return undefined;
  return treeOf(draft.newFile(content.subarray(Buffer.byteLength(original))));
}

export function retireFile(folder: ClientFolder, [key, entry]: KeyedEntry): Decision[] {
  const { draft } = folder;
  const path = pathOf(folder, key);
  const [original, actual] = [loadTree(entry.replaced ?? {}), readTree(draft, path)];
  if (actual.size > 0 && !isAsWritten(actual, entry.fingerprint)) {
    // A folder that dotrig made may be links in part, and their checkout is about to go.
    const needsFiles = actual.size > 1 && unusedLinkTargets(folder, path).length > 0;
    const writes = needsFiles ? [{ path, tree: readContent(draft, path), label: { bulk: path, reason: STAYS } }] : [];
    return [
      { ...leaveEdited(key, entry, path), writes, keptEdits: unusedLinkTargets(folder, path) },
      ...setAside(folder, key, original),
    ];
  }
  const retired = { ...stateOnly(entry.item, path, 'retired'), records: { key } };
  const content = actual.size > 0 ? usersContent(folder, path, entry) : undefined;
  if (content !== undefined) {
    const added = entry.item === 'instructions' ? appendedLines(folder, path) : undefined;
    const label = { reason: added ? "the lines that you added to the source's text stay, as a real file" : STAYS };
    const writes = [{ path, tree: added ?? readContent(draft, content), label }];
    const savedEdit = draft.resolve(path);
    return [
      { ...retired, writes, savedEdit, keptEdits: [savedEdit, ...unusedLinkTargets(folder, path)] },
      ...setAside(folder, key, original),
    ];
  }
  const findings =
    entry.adopted && actual.size > 0 && !folder.isRemovedFromKit(entry.item) ? [lostKit(path, entry.adopted)] : [];
  const label = { reason: original.size > 0 ? 'yours comes back' : undefined };
  return [{ ...retired, findings, writes: [{ path, tree: original, label }] }];
}

/** Whether this is a folder of links that the user has edited. Its links cannot be moved to the next checkout. */
function isEditedFolder(folder: ClientFolder, path: string, entry: ManagedEntry): boolean {
  const isOfLinks = folder.draft.stat(path).kind === 'folder' && unusedLinkTargets(folder, path).length > 0;
  return isOfLinks && !isAsWritten(readTree(folder.draft, path), entry.fingerprint);
}

/**
 * The entries that become the user's on this run. They retire before the targets are compared, since they may have the
 * path or the name of one.
 */
export function returningToUser(folder: ClientFolder, targets: readonly Target[]): KeyedEntry[] {
  const { draft, strategy, previous } = folder;
  const wanted = new Map(targets.map((target) => [keyOf(folder, target.path), target]));
  return [...previous.entries].filter(([key, entry]) => {
    if (!strategy.upgrades || isStoreKey(key) || folder.isFromMissingSource(entry.item)) return false;
    const target = wanted.get(key);
    if (target) {
      const goes = entry.adopted
        ? !isOwn(target)
        : losesEdit(folder, target.path, entry) || isEditedFolder(folder, target.path, entry);
      return goes && !adoptedAs(folder, target) && !danglingParent(folder, target.path);
    }
    if (!isDefinition(entry.item)) return false;
    const path = pathOf(folder, key);
    const actual = readTree(draft, path);
    return actual.size > 0 && (!isAsWritten(actual, entry.fingerprint) || !!usersContent(folder, path, entry));
  });
}
