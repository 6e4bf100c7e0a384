import { dirname, join } from 'node:path';
import { CODEX_HOOKS, MAIN_CONFIG } from '../clients/files.ts';
import { ABSENT } from '../engine/entry.ts';
import { sameValue, type Table, valueAt } from '../formats/config.ts';
import { CLAUDE_STATE, formatOf, inShapedFile } from '../kit/config-files.ts';
import { identityOf } from '../kit/setting.ts';
import { contractHome } from '../paths.ts';
import { installFinding } from './codes.ts';
import { detailsOf, reportOutcomes } from './config-report.ts';
import { openDocument } from './document.ts';
import { findSetting } from './find-setting.ts';
import { isReadOnly } from './read-only.ts';
import { asWritten, type Outcome, reconcile, type WantedSetting } from './reconcile.ts';
import type { HeldConfig, HeldSetting } from './record.ts';
import { linkedSettings, type Storage } from './settings-link.ts';
import { labelOf, type Site } from './site.ts';

const BOM = '\uFEFF';

/** The file where it lies, behind any link. Undefined, with a finding, when it cannot be edited. */
function plainStorage(site: Site, path: string): Storage | undefined {
  const { draft, context } = site;
  const real = draft.resolve(path);
  const isLink = draft.outline(path).kind === 'link';
  const text = draft.readText(path);
  const hasFolder = draft.outline(dirname(real)).kind === 'folder';
  if (isLink && (!hasFolder || isReadOnly(draft, real))) {
    const why = `It links to ${contractHome(context.realHome, real)}, ${hasFolder ? 'which is read-only' : 'whose folder is missing'}`;
    const fix = hasFolder
      ? 'Make the change where that file is generated.'
      : 'Repair or remove the link, then run again.';
    site.findings.push(installFinding('install-skipped', path, `${why}, so it is left as it is.`, fix));
    return undefined;
  }
  const reason = isLink ? `behind your link ${contractHome(context.home, path)}` : undefined;
  return {
    path,
    text,
    save(edited, _holds, label) {
      if (edited === undefined) draft.put(real, ABSENT, { reason, ...label });
      else draft.writeText(path, edited, { reason, ...label });
    },
  };
}

/** Each change is to one key, so that nothing else in the file reaches the journal or the screen. */
function saveByKey(
  site: Site,
  path: string,
  [before, after]: [Table, Table],
  outcomes: readonly Outcome[],
  held: HeldConfig,
): void {
  const madeTable = held.containers.length > 0 ? 0 : 1;
  for (const outcome of outcomes) {
    const { key } = outcome.setting;
    const values = { before: valueAt(before, key), after: valueAt(after, key) };
    if (sameValue(values.before, values.after)) continue;
    const label = labelOf(site, { details: detailsOf([outcome]) });
    const existingDepth = held.blank === null ? -1 : madeTable;
    site.draft.add({ kind: 'key', path: site.draft.resolve(path), key, ...values, existingDepth, label });
  }
}

/** Codex ties trust to a hook's position in its list. */
function noteShiftedHooks(site: Site, path: string, data: Table, outcomes: readonly Outcome[]): void {
  const isFollowed = ({ setting, state, path: at }: Outcome): boolean =>
    state === 'retired' && at !== undefined && valueAt(data, at.slice(0, setting.key.length + 1)) !== undefined;
  if (!outcomes.some(isFollowed)) return;
  const message = "Hooks that stood after dotrig's move up, and Codex does not run them until they are trusted again.";
  site.findings.push(installFinding('install-trust-lost', path, message, 'Start `codex` once and trust them.'));
}

/** The text once nothing of dotrig's is left in it. Undefined stands for no file. */
function handedBack(text: string, held: HeldConfig): string | undefined {
  const isBlank = /^\s*(\{\s*\})?\s*$/.test(text);
  if (isBlank && held.blank !== undefined) return held.blank ?? undefined;
  return held.bom && !text.startsWith(BOM) ? BOM + text : text;
}

function startingPoint(site: Site, file: string, text: string | undefined): HeldConfig {
  // With the main file gone the user has started afresh. Any other file is an item that they removed.
  const isReset = text === undefined && (file === MAIN_CONFIG[site.client] || file === CLAUDE_STATE);
  const blank = text === undefined ? null : text.trim() === '' ? text : undefined;
  return (isReset ? undefined : site.held.configs[file]) ?? { settings: [], containers: [], blank };
}

function planConfig(site: Site, file: string, wanted: readonly WantedSetting[]): void {
  const path = file === CLAUDE_STATE ? site.context.claudeStateFile : join(site.folder, file);
  const earlier = site.held.configs[file];
  const storage = (file === MAIN_CONFIG.claude && linkedSettings(site, earlier)) || plainStorage(site, path);
  if (!storage) {
    if (earlier) site.next.configs[file] = earlier;
    return;
  }
  const held = startingPoint(site, file, storage.text);
  // Codex drops a hooks.json that starts with one.
  const dropsBom = file === CODEX_HOOKS && wanted.length > 0 && storage.text?.startsWith(BOM);
  const original = (storage.text ?? '').slice(dropsBom ? BOM.length : 0);
  const staysBehind = (setting: HeldSetting): boolean => !!setting.adopted && !site.isWithdrawn(identityOf(setting));

  inShapedFile(path, original, () => {
    const document = openDocument(formatOf(file), original, site.parsed.get(original));
    const before = document.data();
    const remembered = site.policy.replaces(path)
      ? held.settings.filter((setting) => findSetting(before, asWritten(setting), true))
      : held.settings;
    const { settings, containers, outcomes } = reconcile(
      document,
      { ...held, settings: remembered },
      wanted,
      staysBehind,
    );
    const next: HeldConfig = { ...held, settings, containers, ...(dropsBom && { bom: true }) };
    const holds = settings.length > 0;
    if (holds) site.next.configs[file] = next;
    reportOutcomes(site, path, original, outcomes);
    if (file === CODEX_HOOKS) noteShiftedHooks(site, path, document.data(), outcomes);
    if (file === CLAUDE_STATE) return saveByKey(site, path, [before, document.data()], outcomes, holds ? next : held);

    const isStillAbsent = storage.text === undefined && document.text() === '';
    const text = holds ? document.text() : handedBack(document.text(), next);
    const details = [
      ...(dropsBom && holds ? ['- the byte order mark, which Codex cannot read'] : []),
      ...detailsOf(outcomes),
    ];
    storage.save(isStillAbsent ? undefined : text, holds, labelOf(site, { details }));
  });
}

export function planConfigs(site: Site, wanted: ReadonlyMap<string, readonly WantedSetting[]>): void {
  for (const file of new Set([...wanted.keys(), ...Object.keys(site.held.configs)])) {
    planConfig(site, file, wanted.get(file) ?? []);
  }
}
