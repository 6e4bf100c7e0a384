// Where a config file's text lies: at its path, behind a link of the user's, or in dotrig's store.

import { basename, dirname, join, resolve } from 'node:path';
import { mayAccess } from '../../disk/real.ts';
import { findRepository } from '../../disk/repository.ts';
import type { Stat } from '../../disk/stat.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { ABSENT } from '../../engine/entry.ts';
import type { Label } from '../../engine/plan.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { json } from '../../formats/json.ts';
import { inShapedFile } from '../../kit/config-files.ts';
import { STORE } from '../../kit/layout.ts';
import { settingsOf } from '../../kit/setting.ts';
import { contractHome } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { Decision, Write } from '../decision.ts';
import { openDocument } from '../document.ts';
import { findSetting } from '../find-setting.ts';
import { asWritten, reconcile } from '../reconcile.ts';
import type { ManagedConfig } from '../record.ts';
import { storeLabel } from '../stores.ts';
import { RELINKED } from './file.ts';

interface Storage {
  text: string | undefined;
  states: NonNullable<Decision['states']>;
  /** `isManaged` is whether anything of dotrig's is left in the text. No text means no file. */
  save(text: string | undefined, isManaged: boolean, label: Label): Write[];
}

/** The file where it lies, behind any link. A finding, when it cannot be edited. */
export function plainStorage({ draft, context }: ClientFolder, path: string): Storage | Finding {
  const real = draft.resolve(path);
  const isLink = draft.stat(path).kind === 'link';
  const text = draft.readText(path);
  const hasFolder = draft.stat(dirname(real)).kind === 'folder';
  if (isLink && (!hasFolder || isReadOnly(draft, real))) {
    const [why, fix] = hasFolder
      ? ['which is read-only', 'Make the change where that file is generated.']
      : ['whose folder is missing', 'Repair or remove the link, then run again.'];
    const message = `It links to ${contractHome(context.realHome, real)}, ${why}, so it is left as it is.`;
    return finding('install-skipped', { path }, message, fix);
  }
  const reason = isLink ? `behind your link ${contractHome(context.home, path)}` : undefined;
  const save: Storage['save'] = (edited, _isManaged, given) => {
    const label = { reason, ...given };
    return [edited === undefined ? { path: real, entry: ABSENT, label } : { path, text: edited, label }];
  };
  return { text, states: [], save };
}

/**
 * A file that took the link's place is normally the linked text with an edit. One that has none of dotrig's settings
 * was written from nothing, and what the link led to is added to it.
 */
function withLinkedSettings(text: string, linkedText: string, previous: ManagedConfig): string {
  const document = openDocument(json, text);
  if (previous.settings.some((setting) => findSetting(document.data(), asWritten(setting), true))) return text;
  const linked = settingsOf(json.parse(linkedText), () => false).map((one) => ({ ...one, item: '' }));
  reconcile(document, { settings: [], containers: [] }, linked, () => false);
  return document.text();
}

/** Claude Code's settings.json as one link, one hop, into the store. Undefined when it is a link of someone else's. */
export function linkedStorage(folder: ClientFolder, path: string, previous?: ManagedConfig): Storage | undefined {
  const { draft } = folder;
  const name = `${STORE}/${basename(path)}`;
  const copy = join(folder.path, name);
  const stat = draft.stat(path);
  const isLinked =
    stat.kind === 'link' && draft.locate(resolve(draft.resolve(folder.path), stat.target)) === draft.locate(copy);
  if (stat.kind === 'link' && !isLinked) return undefined;
  const hasCopy = draft.stat(copy).kind === 'file';
  const isReplaced = hasCopy && stat.kind === 'file' && previous !== undefined;
  const source = hasCopy && stat.kind !== 'file' ? copy : path;
  const basis = draft.readText(source);
  const sourceStat = draft.stat(source);
  const state = isReplaced ? 'replaced' : hasCopy && stat.kind === 'absent' && 'broken';
  const save: Storage['save'] = (text, isManaged, label) => {
    const mode = sourceStat.kind === 'file' ? sourceStat.mode : draft.newFile('').mode;
    const entry = text === undefined ? ABSENT : { ...draft.newFile(text), mode };
    // `git clean` deletes what is untracked, as the store would be.
    if (!isManaged || folder.choices?.copy || findRepository(draft.view(), draft.resolve(folder.path))) {
      const emptied = isLinked || previous ? [{ path: copy, entry: ABSENT, label: storeLabel(folder.path) }] : [];
      return [{ path, entry, label: { ...label, basis } }, ...emptied];
    }
    const reason = basis === undefined ? undefined : "your settings, with the kit's merged in";
    const why = isReplaced ? RELINKED : `links to ${name}`;
    const link = isLinked ? [] : [{ path, entry: draft.linkTo(path, copy), label: { reason: why } }];
    return [{ path: copy, entry, label: { ...label, reason, basis } }, ...link];
  };
  const text = isReplaced
    ? inShapedFile(path, basis ?? '', () => withLinkedSettings(basis ?? '', draft.readText(copy) ?? '', previous))
    : basis;
  return { text, states: state ? [{ item: 'settings', path, state }] : [], save };
}

/** Whether the file behind one of the user's links is not to be edited, as under Nix. The mode counts for root too. */
export function isReadOnly(draft: DraftReader, real: string): boolean {
  const lacksWriteBit = (stat: Stat): boolean => 'mode' in stat && (stat.mode & 0o222) === 0;
  return !mayAccess(dirname(real), 'W_OK') || [real, dirname(real)].map(draft.stat).some(lacksWriteBit);
}
