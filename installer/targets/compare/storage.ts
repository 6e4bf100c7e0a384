// Where a config file's text lies: at its path, behind a link of the user's, or behind dotrig's own.

import { dirname } from 'node:path';
import { mayAccess } from '../../disk/real.ts';
import type { Stat } from '../../disk/stat.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { ABSENT } from '../../engine/entry.ts';
import type { Label } from '../../engine/plan.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { contractHome } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { Decision, Write } from '../decision.ts';

export interface Storage {
  text: string | undefined;
  /** Whether the text is an excerpt, whose lines are not the file's. */
  isShortened?: boolean;
  /** Problems with the file or its link, as opposed to the settings in it. */
  report?: Pick<Decision, 'states' | 'findings'>;
  /** Whether the text is saved behind dotrig's own link. */
  linked?: true;
  /** `isManaged` is whether anything of dotrig's is left in the text. No text means no file. */
  save(text: string | undefined, isManaged: boolean, label: Label): Write[];
}

/** The file where it lies, behind any link. A finding, when it cannot be edited. */
export function plainStorage(
  { draft, context }: ClientFolder,
  path: string,
  text = draft.readText(path),
): Storage | Finding {
  const real = draft.resolve(path);
  const isLink = draft.stat(path).kind === 'link';
  const hasFolder = draft.stat(dirname(real)).kind === 'folder';
  if (isLink && (!hasFolder || isReadOnly(draft, real))) {
    const [why, fix] = hasFolder
      ? ['which is read-only', 'Make the change where that file is generated.']
      : ['whose folder is missing', 'Repair or remove the link, then run again.'];
    const message = `This links to ${contractHome(context.realHome, real)}, ${why}, so dotrig does not edit it.`;
    return finding('install-skipped', { path }, message, fix);
  }
  const save: Storage['save'] = (edited, _isManaged, given) => {
    const label = { ...given, ...(isLink && { link: path }), isUsers: text !== undefined && edited !== undefined };
    return [edited === undefined ? { path: real, entry: ABSENT, label } : { path, text: edited, label }];
  };
  return { text, save };
}

/** Whether the file behind one of the user's links is not to be edited, as under Nix. The mode counts for root too. */
export function isReadOnly(draft: DraftReader, real: string): boolean {
  const lacksWriteBit = (stat: Stat): boolean => 'mode' in stat && (stat.mode & 0o222) === 0;
  return !mayAccess(dirname(real), 'W_OK') || [real, dirname(real)].map(draft.stat).some(lacksWriteBit);
}
