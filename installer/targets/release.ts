import { dirname, join } from 'node:path';
import { fingerprint, loadTree, NOTHING, putTree, readContent, readTree, type Tree } from '../engine/tree.ts';
import { STORE } from '../kit/layout.ts';
import { expandHome } from '../paths.ts';
import { installFinding } from './codes.ts';
import type { Holding } from './record.ts';
import { isStoreKey, labelOf, noteState, pathOf, type Run, type Site } from './site.ts';

/** Bundled code, which nobody edits on purpose. */
export const RUNTIME = `${STORE}/runtime`;

/** Where a file of the user's goes when it is due back and its place has since been taken by other work of theirs. */
const SET_ASIDE = 'dotrig-set-aside';

export function isEditedCopy({ draft, copies }: Run, real: string): boolean {
  const written = copies.get(real);
  if (written === undefined) return false;
  const tree = readTree(draft, real);
  return tree.size > 0 && fingerprint(tree) !== written;
}

/** Whether `path` is a link to a copy that the user edited and that this run retires. */
export function leadsToLeavingEdit(site: Site, path: string): boolean {
  const real = site.draft.resolve(path);
  return site.draft.outline(path).kind === 'link' && site.leaving.has(real) && isEditedCopy(site, real);
}

/** Where the user's own content for an untouched holding lies, if it has any. */
function usersContent(site: Site, path: string, held: Holding): string | undefined {
  const { draft, context } = site;
  if (held.adopted === undefined) return leadsToLeavingEdit(site, path) ? path : undefined;
  if (site.isWithdrawn(held.item)) return undefined;
  // The kit may have moved since, or gone; then what is here is the best there is.
  const places = [expandHome(context.home, held.adopted), path];
  return places.find((place) => draft.outline(draft.resolve(place)).kind !== 'absent');
}

function noteLostKit(site: Site, path: string, adopted: string): void {
  const message = `This went into your kit as ${adopted}, which is gone, so no real file can take the link's place.`;
  const fix = 'If the kit has moved, name its place with `dotrig install --from DIR` while the links are still there.';
  site.findings.push(installFinding('install-missing', path, message, fix));
}

function setAside(site: Site, key: string, original: Tree): void {
  const root = original.get('');
  const path = pathOf(site, key);
  if (root?.kind === 'link') {
    const message = `It was your link to ${root.target}. It holds edits now, so the link is not put back.`;
    site.findings.push(installFinding('install-edited', path, message, 'Move the edits there, then link it again.'));
    return;
  }
  let aside = join(site.folder, SET_ASIDE, key.replace(/^~?\//, ''));
  while (site.draft.outline(aside).kind !== 'absent') aside += '.older';
  putTree(site.draft, aside, original, labelOf(site, { reason: `what you had in ${dirname(key)} before dotrig` }));
}

function leave(site: Site, { item }: Holding, path: string): void {
  noteState(site, item, path, 'edited');
  site.findings.push(
    installFinding('install-edited', path, 'You edited this, so it stays.', 'Delete it if you are done with it.'),
  );
}

function releaseCopy(site: Site, key: string, held: Holding): void {
  const path = pathOf(site, key);
  const real = site.draft.resolve(path);
  if (isEditedCopy(site, real) && !site.rescued.has(real) && !key.startsWith(RUNTIME)) return leave(site, held, path);
  putTree(site.draft, path, NOTHING, labelOf(site, { bulk: join(site.folder, STORE), reason: "dotrig's copies" }));
}

/** Gives up a holding: dotrig's part goes, the user's part stays, and what it replaced comes back. */
export function release(site: Site, key: string, held: Holding): void {
  const { draft } = site;
  site.held.entries.delete(key);
  if (isStoreKey(key)) return releaseCopy(site, key, held);
  const path = pathOf(site, key);
  const original = loadTree(held.replaced ?? {});
  const actual = readTree(draft, path);
  const content = actual.size > 0 ? usersContent(site, path, held) : undefined;

  if (actual.size > 0 && fingerprint(actual) !== held.fingerprint) leave(site, held, path);
  else if (content !== undefined) {
    site.rescued.add(draft.resolve(path));
    putTree(draft, path, readContent(draft, content), labelOf(site, { reason: 'yours, so it stays as a real file' }));
    noteState(site, held.item, path, 'retired');
  } else {
    if (held.adopted && actual.size > 0 && !site.isWithdrawn(held.item)) noteLostKit(site, path, held.adopted);
    putTree(draft, path, original, labelOf(site, { reason: original.size > 0 ? 'yours comes back' : undefined }));
    return noteState(site, held.item, path, 'retired');
  }
  if (original.size > 0) setAside(site, key, original);
}

/** Whether a file of the user's will stand at the holding's path once it is given up. */
export function leavesUsersFile(site: Site, key: string, held: Holding): boolean {
  const path = pathOf(site, key);
  const actual = readTree(site.draft, path);
  if (isStoreKey(key) || actual.size === 0) return false;
  return fingerprint(actual) !== held.fingerprint || usersContent(site, path, held) !== undefined;
}

export function releaseRest(site: Site, which: (key: string) => boolean): void {
  for (const [key, held] of site.held.entries) {
    if (!which(key)) continue;
    if (site.policy.upgrades) release(site, key, held);
    else site.next.entries[key] = held;
  }
}
