import { basename, dirname, resolve } from 'node:path';
import type { Draft } from '../engine/draft.ts';
import type { Label } from '../engine/plan.ts';
import { barePathOf } from '../memory/document.ts';
import { intendedName } from '../memory/names.ts';
import { isInside } from '../paths.ts';

/**
 * Where links are off, git checks a link out as a text file that holds its target. This turns such a file back into a
 * link, unless the target lies outside the real folder `within`.
 */
export function restoreTextLink(draft: Draft, path: string, within: string, label: Label): void {
  const entry = draft.entry(path);
  const target = entry.kind === 'file' ? barePathOf(entry.content.toString()) : undefined;
  if (target === undefined) return;
  const real = draft.resolve(resolve(dirname(draft.locate(path)), target));
  const isMeant = draft.stat(real).kind === 'file' || intendedName(basename(target)) === basename(target);
  if (isMeant && real !== draft.locate(path) && isInside(within, real))
    draft.put(path, { kind: 'link', target }, label);
}
