// Claude Code's settings.json as one link, one hop, to the merged file beside it.

import { basename, dirname, join, resolve } from 'node:path';
import { isMountPoint } from '../../disk/real.ts';
import { findRepository } from '../../disk/repository.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { ABSENT } from '../../engine/entry.ts';
import { type LastWrite, lastWrite } from '../../engine/journal.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { json } from '../../formats/json.ts';
import { shownTime } from '../../formats/printable.ts';
import { inShapedFile } from '../../kit/config-files.ts';
import { MERGED_SETTINGS, STORE } from '../../kit/layout.ts';
import { settingsOf } from '../../kit/setting.ts';
import type { ClientFolder } from '../client-folder.ts';
import { stateOnly } from '../decision.ts';
import { openDocument } from '../document.ts';
import { findSetting } from '../find-setting.ts';
import { asWritten, reconcile } from '../reconcile.ts';
import type { ManagedConfig } from '../record.ts';
import { settingAdded } from '../setting-change.ts';
import { RELINKED } from './file.ts';
import { ownSettingsIn } from './removed-settings.ts';
import type { Storage } from './storage.ts';

/** Where format 1 kept the merged file. Deleting dotrig's copies took it along. */
const IN_STORE = `${STORE}/settings.json`;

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

/** Unless the record says that it is `linked`, a file with the merged file's name is the user's. */
function placesOf(path: string, linked: boolean | undefined): string[] {
  return [linked ? MERGED_SETTINGS : [], IN_STORE].flat().map((name) => join(dirname(path), name));
}

/** The merged file that belongs to the settings.json at `path`, or that its link still leads to. */
export function mergedFileOf(
  draft: DraftReader,
  path: string,
  previous?: Pick<ManagedConfig, 'linked'>,
): string | undefined {
  const [stat, places] = [draft.stat(path), placesOf(path, previous?.linked)];
  if (stat.kind === 'link') {
    const destination = draft.locate(resolve(draft.resolve(dirname(path)), stat.target));
    return places.find((place) => draft.locate(place) === destination);
  }
  return previous || stat.kind === 'absent' ? places.find((place) => draft.stat(place).kind === 'file') : undefined;
}

/** `git clean` would delete the merged file as untracked, and no link can take the place of a mounted file. */
function mayLink({ draft, choices, path: folder }: ClientFolder, path: string): boolean {
  if (choices?.copy || choices?.keepsConfig || findRepository(draft.view(), draft.resolve(folder))) return false;
  return draft.stat(path).kind !== 'file' || !isMountPoint(draft.locate(path));
}

function deleted(path: string, last: LastWrite | undefined): Finding {
  const loss = last
    ? `dotrig restores it as it was on ${shownTime(last.time)}. Whatever you or Claude Code changed in it after that is lost.`
    : "The journal has no copy, so your own settings and rules in it are lost. Only the kit's settings can be written again.";
  const message = `The file that held these settings was deleted. ${loss}`;
  return finding('install-lost', { path }, message, 'Add the lost settings again, or restore the file from a backup.');
}

/** Undefined when settings.json is a link of someone else's, or leads to a mounted file, which cannot move. */
export function linkedStorage(folder: ClientFolder, path: string, previous?: ManagedConfig): Storage | undefined {
  const { context, draft } = folder;
  const { kind } = draft.stat(path);
  const wanted = join(folder.path, MERGED_SETTINGS);
  const merged = mergedFileOf(draft, path, folder.lostRecord && kind === 'link' ? { linked: true } : previous);
  if (kind === 'link' && (!merged || isMountPoint(draft.locate(merged)))) return undefined;
  const links = (merged === wanted || draft.stat(wanted).kind === 'absent') && mayLink(folder, path);
  const source = merged && kind !== 'file' ? merged : path;
  const isGone = draft.stat(source).kind === 'absent';
  const [last] =
    isGone && (merged || previous)
      ? (merged ? [merged] : placesOf(path, previous?.linked)).flatMap(
          (place) => lastWrite(context, draft.locate(place)) ?? [],
        )
      : [];
  const isDeleted = isGone && !!(merged ?? previous?.linked ?? last);
  const basis = last?.file.content.toString() ?? draft.readText(source);
  const isReplaced = merged !== undefined && previous !== undefined && kind === 'file';

  // The user may have taken a permission back since.
  const restored = last ? ownSettingsIn(path, last, previous?.settings ?? []).map(settingAdded) : [];

  const save: Storage['save'] = (text, isManaged, given) => {
    // The link and the file behind it are one change.
    const part = { partOf: draft.locate(path), isUsers: basis !== undefined && text !== undefined };
    const label = { ...given, ...part, details: [...restored, ...(given.details ?? [])] };
    const stat = last?.file ?? draft.stat(source);
    const entry =
      text === undefined ? ABSENT : { ...draft.newFile(text), ...(stat.kind === 'file' && { mode: stat.mode }) };
    const place = isManaged && links ? wanted : path;
    const vacated = merged && merged !== place ? [{ path: merged, entry: ABSENT, label: part }] : [];
    if (place === path) {
      const reason = merged && text !== undefined ? 'becomes a real file' : undefined;
      return [{ path, entry, label: { ...label, reason, basis } }, ...vacated];
    }
    const hasLink = kind === 'link' && merged === wanted;
    const held = basis === undefined ? '' : "yours, with the kit's merged in; ";
    const reason = isReplaced ? RELINKED : `${held}${basename(path)} links to it`;
    const link = hasLink ? [] : [{ path, entry: draft.linkTo(path, wanted), label: { ...part, reason } }];
    return [{ path: wanted, entry, label: { ...label, reason, basis } }, ...link, ...vacated];
  };
  const text = isReplaced
    ? inShapedFile(path, basis ?? '', () => withLinkedSettings(basis ?? '', draft.readText(merged) ?? '', previous))
    : basis;
  const isBroken = isDeleted || (merged && kind === 'absent');
  const isMisplaced = merged && (!links || merged !== wanted);
  const state = (isReplaced && 'replaced') || (isBroken && 'broken') || (isMisplaced && 'outdated');
  const report = state ? stateOnly('settings', path, state, ...(isDeleted ? [deleted(path, last)] : [])) : undefined;
  return { text, report, linked: links || undefined, save };
}
