import { join } from 'node:path';
import { CLAUDE_SERVERS } from '../../clients/claude/servers.ts';
import { CLAUDE_SETTINGS_FILE, CLAUDE_STATE, CODEX_HOOKS_FILE } from '../../clients/files.ts';
import { formatOf } from '../../clients/layer.ts';
import { isTooLarge, readKeyFile, tooLarge } from '../../engine/key-file.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { BOM } from '../../formats/bom.ts';
import { sameValue, type Table, valueAt } from '../../formats/config.ts';
import { inShapedFile } from '../../kit/config-files.ts';
import { originName } from '../../kit/origin.ts';
import { identityOf } from '../../kit/setting.ts';
import type { ClientFolder } from '../client-folder.ts';
import { type Decision, stateOnly, type Write } from '../decision.ts';
import { openDocument } from '../document.ts';
import { findSetting } from '../find-setting.ts';
import { reconcile, type SettingState, type WantedSetting } from '../reconcile.ts';
import type { ManagedConfig, ManagedSetting } from '../record.ts';
import { markWrittenThrough } from '../written-through.ts';
import { detailsOf, reportOutcomes } from './config-report.ts';
import { ownSettingsLost, protectionOff, splitRemoved } from './removed-settings.ts';
import { linkedStorage } from './settings-link.ts';
import { plainStorage, type Storage } from './storage.ts';

/** Each change is to one key, so that nothing else in the file reaches the journal or the screen. */
function keyChanges(
  path: string,
  before: Table,
  after: Table,
  outcomes: SettingState[],
  config: ManagedConfig,
): Write[] {
  const madeTable = config.containers.length > 0 ? 0 : 1;
  const existingDepth = config.blank === null ? -1 : madeTable;
  return outcomes.flatMap((outcome): Write | [] => {
    const { key } = outcome.setting;
    const values = { before: valueAt(before, key), after: valueAt(after, key) };
    if (sameValue(values.before, values.after)) return [];
    return { kind: 'key', path, key, ...values, existingDepth, label: { details: detailsOf([outcome]) } };
  });
}

/** Codex ties trust to a hook's definition, and to its position in its list. */
function lostTrust(path: string, data: Table, outcomes: readonly SettingState[]): Finding[] {
  const isFollowed = ({ setting, state, path: at }: SettingState): boolean =>
    state === 'retired' && at !== undefined && valueAt(data, at.slice(0, setting.key.length + 1)) !== undefined;
  const changed = new Set(outcomes.flatMap(({ setting, state }) => (state === 'outdated' ? setting.item : [])));
  const messages = [
    outcomes.some(isFollowed) &&
      "Removing dotrig's hooks moves the later ones up the list, and Codex does not run those until they are trusted again.",
    changed.size > 0 &&
      `This changes ${[...changed].join(', ')}, and Codex does not run a changed hook until you trust it again.`,
  ];
  const fix = 'Start `codex` once, and trust the hooks when it asks.';
  return messages.flatMap((message) => (message ? finding('install-trust-lost', { path }, message, fix) : []));
}

function differenceOf(
  path: string,
  data: Table,
  { setting, state }: SettingState,
): NonNullable<Decision['differences']> {
  if (state === 'installed') return [];
  const found = findSetting(data, setting, true);
  const machine = found && { ...setting, value: found.value };
  const sides = { kind: 'setting', machine, kit: state === 'retired' ? undefined : setting } as const;
  return [{ item: setting.item, path, state, source: setting.origin && originName(setting.origin), sides }];
}

/** The text once nothing of dotrig's is left in it. Undefined stands for no file. */
function unmanagedText(text: string, config: ManagedConfig): string | undefined {
  const isBlank = /^\s*(\{\s*\})?\s*$/.test(text);
  if (isBlank && config.blank !== undefined) return config.blank ?? undefined;
  return config.bom && !text.startsWith(BOM) ? BOM + text : text;
}

function startingPoint({ client, previous }: ClientFolder, file: string, text: string | undefined): ManagedConfig {
  // With the main file gone the user has started afresh. Any other file is an item that they removed.
  const isReset = text === undefined && (file === client.mainConfig || file === CLAUDE_STATE);
  const blank = text === undefined ? null : text.trim() === '' ? text : undefined;
  return (isReset ? undefined : previous.configs[file]) ?? { settings: [], containers: [], blank };
}

function storageOf(
  folder: ClientFolder,
  file: string,
  path: string,
  wanted: readonly WantedSetting[],
): Storage | Finding {
  const earlier = folder.previous.configs[file];
  if (file !== CLAUDE_STATE)
    return (file === CLAUDE_SETTINGS_FILE && linkedStorage(folder, path, earlier)) || plainStorage(folder, path);
  if (isTooLarge(path)) {
    const names = new Set([...wanted, ...(earlier?.settings ?? [])].map(({ item }) => item));
    return tooLarge(path, `${[...names].join(', ')} cannot be checked, added or removed for Claude Code`);
  }
  const excerpt = readKeyFile(folder.draft.resolve(path), CLAUDE_SERVERS, { checked: true });
  const storage = plainStorage(folder, path, excerpt?.text);
  return 'code' in storage ? storage : { ...storage, isShortened: excerpt?.isShortened };
}

/** One config file against the settings that it should hold. */
export function compareConfig(folder: ClientFolder, file: string, wanted: readonly WantedSetting[]): Decision[] {
  const { context, draft } = folder;
  const path = file === CLAUDE_STATE ? context.claudeStateFile : join(folder.path, file);
  const earlier = folder.previous.configs[file];
  const storage = storageOf(folder, file, path, wanted);
  if ('code' in storage) return [{ findings: [storage], config: earlier && { file, managed: earlier } }];
  const previous = startingPoint(folder, file, storage.text);
  // Codex ignores a hooks.json that starts with a byte order mark.
  const dropsBom = file === CODEX_HOOKS_FILE && wanted.length > 0 && storage.text?.startsWith(BOM);
  const original = (storage.text ?? '').slice(dropsBom ? BOM.length : 0);
  const staysForUser = (setting: ManagedSetting): boolean =>
    !!setting.adopted && !folder.isRemovedFromKit(identityOf(setting));

  return inShapedFile(path, original, () => {
    const document = openDocument(formatOf(file), original);
    const before = document.data();
    const { remembered, lost } = splitRemoved(folder, path, previous.settings, before);
    const { outcomes, ...reconciled } = reconcile(
      document,
      { ...previous, settings: remembered },
      wanted,
      staysForUser,
    );
    const managed: ManagedConfig = {
      ...previous,
      ...reconciled,
      ...(file !== CLAUDE_STATE && {
        settings: markWrittenThrough(folder, path, remembered, { ...reconciled, outcomes }, !!storage.linked),
      }),
      ...('linked' in storage && { linked: storage.linked }),
      ...(dropsBom && { bom: true }),
    };
    const stillManaged = new Set(lost.length > 0 ? managed.settings.map(identityOf) : []);
    const off = lost.filter((one) => stillManaged.has(identityOf(one)));
    const ownLost = earlier && file !== CLAUDE_STATE ? ownSettingsLost(folder, path, earlier.settings, before) : [];
    const isManaged = managed.settings.length > 0;
    const save = (): Write[] => {
      if (file === CLAUDE_STATE) {
        return keyChanges(draft.resolve(path), before, document.data(), outcomes, isManaged ? managed : previous);
      }
      const isStillAbsent = storage.text === undefined && document.text() === '';
      const text = isManaged ? document.text() : unmanagedText(document.text(), managed);
      const bom = dropsBom && isManaged ? ['- the byte order mark, which Codex cannot read'] : [];
      return storage.save(isStillAbsent ? undefined : text, isManaged, { details: [...bom, ...detailsOf(outcomes)] });
    };
    return [
      { ...storage.report, config: isManaged ? { file, managed } : undefined, writes: save() },
      { findings: [...protectionOff(folder.client.id, path, off), ...ownLost] },
      // This run writes the deleted file again. Until then the client has none of its settings.
      isManaged && earlier && previous !== earlier ? stateOnly('settings', path, 'broken') : {},
      { differences: outcomes.flatMap((outcome) => differenceOf(path, before, outcome)) },
      reportOutcomes(path, storage.isShortened ? undefined : original, outcomes),
      { findings: file === CODEX_HOOKS_FILE ? lostTrust(path, document.data(), outcomes) : [] },
    ];
  });
}
