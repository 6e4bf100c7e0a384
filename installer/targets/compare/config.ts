import { join } from 'node:path';
import { CLAUDE_SETTINGS_FILE, CLAUDE_STATE, CODEX_HOOKS } from '../../clients/files.ts';
import { formatOf } from '../../clients/layer.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { sameValue, type Table, valueAt } from '../../formats/config.ts';
import { inShapedFile } from '../../kit/config-files.ts';
import { identityOf } from '../../kit/setting.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { Decision, Write } from '../decision.ts';
import { openDocument } from '../document.ts';
import { findSetting } from '../find-setting.ts';
import { asWritten, reconcile, type SettingState, type WantedSetting } from '../reconcile.ts';
import type { ManagedConfig, ManagedSetting } from '../record.ts';
import { detailsOf, reportOutcomes } from './config-report.ts';
import { linkedStorage, plainStorage } from './storage.ts';

const BOM = '\uFEFF';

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

/** Codex ties trust to a hook's position in its list. */
function shiftedHooks(path: string, data: Table, outcomes: readonly SettingState[]): Finding[] {
  const isFollowed = ({ setting, state, path: at }: SettingState): boolean =>
    state === 'retired' && at !== undefined && valueAt(data, at.slice(0, setting.key.length + 1)) !== undefined;
  if (!outcomes.some(isFollowed)) return [];
  const message = "Hooks that stood after dotrig's move up, and Codex does not run them until they are trusted again.";
  return [finding('install-trust-lost', { path }, message, 'Start `codex` once and trust them.')];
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

/** One config file against the settings that it should hold. */
export function compareConfig(folder: ClientFolder, file: string, wanted: readonly WantedSetting[]): Decision[] {
  const { context, draft, policy } = folder;
  const path = file === CLAUDE_STATE ? context.claudeStateFile : join(folder.path, file);
  const earlier = folder.previous.configs[file];
  const storage = (file === CLAUDE_SETTINGS_FILE && linkedStorage(folder, path, earlier)) || plainStorage(folder, path);
  if ('code' in storage) return [{ findings: [storage], config: earlier && { file, managed: earlier } }];
  const previous = startingPoint(folder, file, storage.text);
  // Codex drops a hooks.json that starts with one.
  const dropsBom = file === CODEX_HOOKS && wanted.length > 0 && storage.text?.startsWith(BOM);
  const original = (storage.text ?? '').slice(dropsBom ? BOM.length : 0);
  const staysBehind = (setting: ManagedSetting): boolean =>
    !!setting.adopted && !folder.isWithdrawn(identityOf(setting));

  return inShapedFile(path, original, () => {
    const document = openDocument(formatOf(file), original);
    const before = document.data();
    const remembered = policy.replaces(path)
      ? previous.settings.filter((setting) => findSetting(before, asWritten(setting), true))
      : previous.settings;
    const { outcomes, ...reconciled } = reconcile(document, { ...previous, settings: remembered }, wanted, staysBehind);
    const managed: ManagedConfig = { ...previous, ...reconciled, ...(dropsBom && { bom: true }) };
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
      { states: storage.states, config: isManaged ? { file, managed } : undefined, writes: save() },
      reportOutcomes(path, original, outcomes),
      { findings: file === CODEX_HOOKS ? shiftedHooks(path, document.data(), outcomes) : [] },
    ];
  });
}
