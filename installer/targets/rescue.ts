// Some editors and clients save by putting a file in the place of a link.
import { fingerprint, putTree, readContent, readTree, textOfTree } from '../engine/tree.ts';
import { derivesFrom } from '../formats/passages.ts';
import type { Holding } from './record.ts';
import { isEditedCopy } from './release.ts';
import { labelOf, type Site } from './site.ts';

/**
 * Moves an edit that replaced the link from `path` to `source` into dotrig's copy, where it would have gone. Returns
 * whether the link can now come back without loss.
 */
export function rescueEdit(site: Site, path: string, source: string, held: Holding | undefined): boolean {
  const { draft } = site;
  if (!held?.fingerprint.startsWith('link:') || draft.outline(path).kind === 'link') return false;
  const [actual, linked] = [readTree(draft, path), readContent(draft, source)];
  if (fingerprint(actual) === fingerprint(linked)) return true;

  const real = draft.resolve(source);
  const hasRoom = site.copies.has(real) && !isEditedCopy(site, real);
  const isEditOfIt =
    actual.get('')?.kind === linked.get('')?.kind && derivesFrom(textOfTree(actual), textOfTree(linked));
  if (!hasRoom || !isEditOfIt || site.policy.replaces(path)) return false;
  putTree(draft, real, actual, labelOf(site, { reason: 'takes the content that replaced its link' }));
  return true;
}
