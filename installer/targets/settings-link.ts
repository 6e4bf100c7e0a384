// Claude Code's settings.json: one link, one hop, to dotrig/settings.json, wherever that is safe.

import { join, resolve } from 'node:path';
import { MAIN_CONFIG } from '../clients/files.ts';
import { ABSENT } from '../engine/entry.ts';
import type { Label } from '../engine/plan.ts';
import { json } from '../formats/json.ts';
import { inShapedFile } from '../kit/config-files.ts';
import { STORE } from '../kit/layout.ts';
import { settingsOf } from '../kit/setting.ts';
import { ancestry } from '../paths.ts';
import { openDocument } from './document.ts';
import { findSetting } from './find-setting.ts';
import { asWritten, reconcile } from './reconcile.ts';
import type { HeldConfig } from './record.ts';
import { labelOf, noteState, type Site } from './site.ts';

/** How one config file is read and written. */
export interface Storage {
  /** The file to name in a message. */
  path: string;
  text: string | undefined;
  /** `holds` is whether anything of dotrig's is left in the text. No text means no file. */
  save(text: string | undefined, holds: boolean, label: Label): void;
}

/** `git clean` deletes what is untracked, as dotrig's folder would be. */
function isInWorkTree({ draft, folder }: Site): boolean {
  return ancestry(draft.resolve(folder)).some((above) => draft.outline(join(above, '.git')).kind !== 'absent');
}

/**
 * A file that took the link's place is normally the linked text with an edit. One that has none of dotrig's settings
 * was written from nothing, and what the link led to is added to it.
 */
function withLinkedSettings(text: string, linkedText: string, held: HeldConfig): string {
  const document = openDocument(json, text);
  if (held.settings.some((setting) => findSetting(document.data(), asWritten(setting), true))) return text;
  const linked = settingsOf(json.parse(linkedText), () => false).map((one) => ({ ...one, item: '', builtin: false }));
  reconcile(document, { settings: [], containers: [] }, linked, () => false);
  return document.text();
}

/** Undefined when settings.json is a link of someone else's. */
export function linkedSettings(site: Site, held: HeldConfig | undefined): Storage | undefined {
  const { draft } = site;
  const path = join(site.folder, MAIN_CONFIG.claude);
  const stored = join(site.folder, STORE, MAIN_CONFIG.claude);
  const outline = draft.outline(path);
  const isLinked =
    outline.kind === 'link' &&
    draft.locate(resolve(draft.resolve(site.folder), outline.target)) === draft.locate(stored);
  if (outline.kind === 'link' && !isLinked) return undefined;

  const hasStored = draft.outline(stored).kind === 'file';
  const isReplaced = hasStored && outline.kind === 'file' && held !== undefined;
  const source = hasStored && outline.kind !== 'file' ? stored : path;
  const original = draft.readText(source);
  const sourceOutline = draft.outline(source);
  if (isReplaced) noteState(site, 'settings', path, 'replaced');
  else if (hasStored && outline.kind === 'absent') noteState(site, 'settings', path, 'broken');
  const mended = (text: string, earlier: HeldConfig): string =>
    inShapedFile(path, text, () => withLinkedSettings(text, draft.readText(stored) ?? '', earlier));

  return {
    path,
    text: isReplaced ? mended(original ?? '', held) : original,
    save(text, holds, label) {
      const mode = sourceOutline.kind === 'file' ? sourceOutline.mode : draft.newFile('').mode;
      const file = text === undefined ? ABSENT : { ...draft.newFile(text), mode };
      if (!holds || site.choices?.copy || isInWorkTree(site)) {
        draft.put(path, file, { ...label, basis: original });
        if (isLinked || held)
          draft.put(stored, ABSENT, labelOf(site, { bulk: join(site.folder, STORE), reason: "dotrig's copies" }));
        return;
      }
      const reason = original === undefined ? undefined : "your settings, with the kit's merged in";
      draft.put(stored, file, { ...label, reason, basis: original });
      const why = isReplaced
        ? 'a file replaced the link; its content is kept'
        : `links to ${STORE}/${MAIN_CONFIG.claude}`;
      if (!isLinked) draft.put(path, draft.linkTo(path, stored), labelOf(site, { reason: why }));
    },
  };
}
