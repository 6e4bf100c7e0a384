import { dirname, resolve } from 'node:path';
import type { Draft } from '../../engine/draft.ts';

export function restoreLink(draft: Draft, path: string, group: string): void {
  const target = draft.readText(path)?.trim() ?? '';
  if (draft.outline(draft.resolve(resolve(dirname(path), target))).kind !== 'file') return;
  draft.put(path, { kind: 'link', target }, { group, reason: `a link to ${target} again` });
}
