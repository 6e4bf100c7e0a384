import { dirname, join } from 'node:path';
import { fingerprint, loadTree, NOTHING, putTree, readContent, readTree, type Tree } from '../engine/tree.ts';
import { STORE } from '../kit/layout.ts';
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

/** Whether the link at `path` is how the user reaches work of theirs that would otherwise go out of sight. */
export function leadsToUsersWork(site: Site, path: string, held: Holding): boolean {
  const real = site.draft.resolve(path);
  if (held.adopted) return site.draft.outline(real).kind !== 'absent';
  return site.leaving.has(real) && isEditedCopy(site, real);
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
  const isLink = actual.get('')?.kind === 'link';
  const isStillWanted = held.adopted && !site.isWithdrawn((kit) => kit.items.some(({ id }) => id === held.item));

  if (actual.size > 0 && fingerprint(actual) !== held.fingerprint) leave(site, held, path);
  else if (isLink && leadsToUsersWork(site, path, held)) {
    site.rescued.add(draft.resolve(path));
    putTree(draft, path, readContent(draft, path), labelOf(site, { reason: 'yours, so it stays as a real file' }));
    noteState(site, held.item, path, 'retired');
  } else if (isLink || !isStillWanted) {
    putTree(draft, path, original, labelOf(site, { reason: original.size > 0 ? 'yours comes back' : undefined }));
    return noteState(site, held.item, path, 'retired');
  }
  if (original.size > 0) setAside(site, key, original);
}

export function releaseRest(site: Site, which: (key: string) => boolean): void {
  for (const [key, held] of site.held.entries) if (which(key)) release(site, key, held);
}
