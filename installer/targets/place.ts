import { dirname } from 'node:path';
import { isExecutable } from '../engine/entry.ts';
import type { Label } from '../engine/plan.ts';
import { fingerprint, putTree, readContent, readTree, storeTree, type Tree, treeOf } from '../engine/tree.ts';
import { ancestry, contractHome, isInside } from '../paths.ts';
import { installFinding } from './codes.ts';
import type { Holding } from './record.ts';
import { leadsToLeavingEdit, release } from './release.ts';
import { rescueEdit } from './rescue.ts';
import { isInAStore, isStoreKey, keyOf, labelOf, noteState, type Site, type State } from './site.ts';

export type Origin = { kind: 'link'; to: string } | { kind: 'copy'; tree: Tree; generated?: boolean };

/** One thing that should stand at one path. */
export interface Target {
  item: string;
  path: string;
  origin: Origin;
  builtin: boolean;
  /** Something else depends on it, so it comes back when it is missing. */
  essential?: boolean;
  /** Asked only when something is written. */
  label?: () => Omit<Label, 'group'>;
}

const TAKE_THE_KITS = "`dotrig install --on-conflict replace` takes the kit's, and keeps a backup.";

function wantedTree(site: Site, { path, origin }: Target): Tree {
  const { context, draft } = site;
  if (origin.kind === 'copy') return origin.tree;
  // A kit outside home stays where it is when home moves.
  const movesAlong = [path, origin.to].every((end) => isInside(context.realHome, draft.locate(end)));
  return treeOf(
    movesAlong || isInAStore(site, origin.to) ? draft.linkTo(path, origin.to) : { kind: 'link', target: origin.to },
  );
}

export function contentOf({ draft }: Site, origin: Origin): Tree {
  return origin.kind === 'copy' ? origin.tree : readContent(draft, origin.to);
}

function hold(site: Site, target: Target, holding: Holding, state: State): true {
  site.next.entries[keyOf(site, target.path)] = { ...holding, item: target.item };
  noteState(site, target.item, target.path, state);
  return true;
}

/** Writes the target over whatever is there. `kept` is what the holding remembers beside its fingerprint. */
export function write(site: Site, target: Target, state: State, kept: Partial<Holding> = {}, reason?: string): true {
  const tree = wantedTree(site, target);
  putTree(site.draft, target.path, tree, labelOf(site, { reason, ...target.label?.() }));
  return hold(site, target, { ...kept, item: target.item, fingerprint: fingerprint(tree) }, state);
}

export function takePlaceOf(site: Site, target: Target, reason = 'replaces yours; uninstall brings it back'): true {
  return write(site, target, 'new', { replaced: storeTree(readTree(site.draft, target.path)) }, reason);
}

export function noteClash(site: Site, target: Target, path: string, message: string): false {
  site.clashes.push({ path, offered: contentOf(site, target.origin) });
  site.findings.push(installFinding('install-clash', path, message, TAKE_THE_KITS));
  noteState(site, target.item, path, 'yours');
  return false;
}

function placeAnew(site: Site, target: Target): boolean {
  const { draft } = site;
  const { path, origin } = target;
  const outline = draft.outline(path);
  if (outline.kind === 'absent') return write(site, target, 'new');
  const wanted = wantedTree(site, target);
  const isSame = outline.kind === wanted.get('')?.kind && fingerprint(readTree(draft, path)) === fingerprint(wanted);
  // Only dotrig puts anything there, so this is an install whose record was lost.
  if (isInAStore(site, path) && (isSame || isStoreKey(keyOf(site, path)))) {
    return hold(site, target, { item: target.item, fingerprint: fingerprint(wanted) }, isSame ? 'installed' : 'edited');
  }
  if (isSame || (origin.kind === 'link' && draft.resolve(path) === draft.resolve(origin.to))) {
    noteState(site, target.item, path, 'installed');
    return true;
  }
  if (site.policy.replaces(path) && outline.kind !== 'special') return takePlaceOf(site, target);
  return noteClash(site, target, path, `This is yours, so it stays and the kit's ${target.item} is left out.`);
}

function lostRunBit(actual: Tree, wanted: Tree): boolean {
  return [...wanted].some(([name, entry]) => isExecutable(entry) && !isExecutable(actual.get(name) ?? entry));
}

function placeAgain(site: Site, target: Target, held: Holding): boolean {
  const { path, origin } = target;
  const actual = readTree(site.draft, path);
  const wanted = wantedTree(site, target);
  const found = fingerprint(actual);
  if (found === fingerprint(wanted)) {
    if (lostRunBit(actual, wanted)) return write(site, target, 'broken', held);
    return hold(site, target, { ...held, fingerprint: found }, 'installed');
  }
  if (found === held.fingerprint) {
    if (origin.kind === 'copy' && origin.generated) return write(site, target, 'stale', held);
    return site.policy.upgrades ? write(site, target, 'outdated', held) : hold(site, target, held, 'outdated');
  }
  if (actual.size === 0) {
    if (target.essential) return write(site, target, 'broken', held);
    if (site.policy.restores) return write(site, target, 'missing', held);
    const fix = `\`dotrig doctor --fix\` brings it back; \`dotrig install --skip ${target.item}\` stops this notice.`;
    site.findings.push(installFinding('install-missing', path, 'This was removed, and stays so.', fix));
    return hold(site, target, held, 'missing');
  }
  const isRescued = origin.kind === 'link' && rescueEdit(site, path, origin.to, held);
  if (isRescued) return write(site, target, 'replaced', held, 'a file replaced the link; its content is kept');
  if (site.policy.replaces(path)) {
    const replaced = isStoreKey(keyOf(site, path)) ? undefined : (held.replaced ?? storeTree(actual));
    return write(site, target, 'edited', { ...held, replaced }, "goes back to the kit's; your version is backed up");
  }
  site.findings.push(installFinding('install-edited', path, 'You edited this, so it stays as it is.', TAKE_THE_KITS));
  return hold(site, target, held, 'edited');
}

/** A link on the way that leads nowhere is the user's to mend: its folder may be a clone that is still to come. */
function danglingParent({ draft }: Site, path: string): string | undefined {
  if (draft.outline(draft.resolve(dirname(path))).kind === 'folder') return undefined;
  return ancestry(dirname(path)).find(
    (folder) => draft.outline(folder).kind === 'link' && draft.outline(draft.resolve(folder)).kind !== 'folder',
  );
}

/** Puts the target in place as far as the user's own work allows. Returns whether its path now serves it. */
export function place(site: Site, target: Target): boolean {
  const { draft } = site;
  const { path, origin } = target;
  const key = keyOf(site, path);
  const held = site.held.entries.get(key);
  site.held.entries.delete(key);

  const dangling = danglingParent(site, path);
  if (dangling !== undefined) {
    const message = 'This link leads to no folder, so nothing is installed below it.';
    site.findings.push(installFinding('install-skipped', dangling, message, 'Repair or remove it, then run again.'));
    return held ? hold(site, target, held, 'missing') : false;
  }
  // The client's folder is linked into the kit, and a link here would replace the very file that it names.
  if (origin.kind === 'link' && [draft.locate(origin.to), draft.resolve(origin.to)].includes(draft.locate(path))) {
    noteState(site, target.item, path, 'installed');
    return true;
  }
  const adopted = site.policy.adopts.get(path);
  if (adopted !== undefined && !target.builtin) {
    site.rescued.add(draft.resolve(path));
    const kept = {
      replaced: target.item === 'instructions' ? undefined : held?.replaced,
      adopted: contractHome(site.context.home, adopted),
    };
    return write(site, target, 'new', kept, 'now comes from your kit');
  }
  if (!held) return site.policy.upgrades && placeAnew(site, target);
  const isHandedBack = held.adopted ? target.builtin : leadsToLeavingEdit(site, path);
  if (!isHandedBack || isStoreKey(key)) return placeAgain(site, target, held);
  release(site, key, held);
  return placeAnew(site, target);
}
