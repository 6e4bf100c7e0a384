// A setting that the user removes stays out. But settings also go when a file is overwritten, and nobody notices.

import type { ClientId } from '../../clients/ids.ts';
import { formatOf } from '../../clients/layer.ts';
import { type LastWrite, lastWrite } from '../../engine/journal.ts';
import { attempt } from '../../errors.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import type { Table } from '../../formats/config.ts';
import { plural, shownTime } from '../../formats/printable.ts';
import { redact } from '../../formats/secrets.ts';
import { identityOf, type Setting, settingsOf } from '../../kit/setting.ts';
import { type ClientFolder, comesBack } from '../client-folder.ts';
import { findSetting } from '../find-setting.ts';
import { asWritten } from '../reconcile.ts';
import type { ManagedSetting } from '../record.ts';
import { nameOf } from './config-report.ts';

const GUARD = 'hooks/protect-paths';

function isGuard({ kind, item }: ManagedSetting): boolean {
  return kind === 'hook' && item === GUARD;
}

function isDenyRule({ kind, key }: ManagedSetting): boolean {
  return kind === 'rule' && key.at(-1) === 'deny';
}

/**
 * The missing settings that a repair puts back: the guard and the deny rules, or everything if no setting is left.
 * While the guard and some deny rules are there, the user is taken to have removed the others on purpose.
 */
function lostProtection(managed: readonly ManagedSetting[], gone: readonly ManagedSetting[]): ManagedSetting[] {
  const [guard, rules] = [gone.filter(isGuard), gone.filter(isDenyRule)];
  const isOff = guard.length > 0 || (rules.length > 0 && rules.length === managed.filter(isDenyRule).length);
  if (!isOff) return [];
  return gone.length === managed.length ? [...gone] : [...guard, ...rules];
}

export function protectionOff(client: ClientId, path: string, lost: readonly ManagedSetting[]): Finding[] {
  const [guard, rules] = [lost.filter(isGuard), lost.filter(isDenyRule)];
  const items = new Set([...guard, ...rules].map(({ item }) => item));
  if (items.size === 0) return [];
  const what = [guard.length > 0 ? 'the guard' : [], rules.length > 0 ? plural(rules.length, 'deny rule') : []].flat();
  const message = `Protection is off: this file has lost ${what.join(' and ')}.`;
  const disable = `dotrig disable ${[...items].join(' ')} --client ${client}`;
  const fix = `\`dotrig doctor --fix\` puts that back. If you removed it on purpose, run \`${disable}\`.`;
  return [finding('install-protection-off', { path }, message, fix)];
}

/**
 * A removed setting stays out for as long as the record lists it. `remembered` is what the record goes on listing, and
 * `lost` is the protection among that.
 */
export function splitRemoved(
  folder: ClientFolder,
  path: string,
  settings: ManagedSetting[],
  data: Table,
): Record<'remembered' | 'lost', ManagedSetting[]> {
  const { strategy, previous } = folder;
  const gone = settings.filter((setting) => !findSetting(data, asWritten(setting), true));
  // The file was replaced by another one, which only happens to share a few rules with it.
  if (previous.isWiped && gone.length * 2 > settings.length) return { remembered: [], lost: [] };
  const lost = new Set(lostProtection(settings, gone));
  const returning = new Set(
    gone.filter(
      (one) => strategy.replaces(path) || comesBack(folder, one.item) || (strategy.restores && lost.has(one)),
    ),
  );
  const stays = (setting: ManagedSetting): boolean => !returning.has(setting);
  return { remembered: settings.filter(stays), lost: [...lost].filter(stays) };
}

/** The user's own settings in a file as dotrig last wrote it. */
export function ownSettingsIn(path: string, { file }: LastWrite, managed: readonly ManagedSetting[]): Setting[] {
  const ours = new Set(managed.map((one) => identityOf(asWritten(one))));
  const all = attempt(() => settingsOf(formatOf(path).parse(file.content.toString()), () => false)) ?? [];
  return all.filter((one) => !ours.has(identityOf(one)));
}

/** A file that has lost all of dotrig's settings was overwritten or deleted, and the user's own went too. */
export function ownSettingsLost(
  { context, draft }: ClientFolder,
  path: string,
  managed: readonly ManagedSetting[],
  data: Table,
): Finding[] {
  // A single value, such as a model, is often removed on purpose.
  const isOverwritten = managed.length > 1 && !managed.some((one) => findSetting(data, asWritten(one), true));
  const last =
    isOverwritten || draft.stat(path).kind === 'absent' ? lastWrite(context, draft.resolve(path)) : undefined;
  const lost = last ? ownSettingsIn(path, last, managed).filter((one) => !findSetting(data, one, true)) : [];
  if (!last || lost.length === 0) return [];
  const message = `On ${shownTime(last.time)} this file also held these settings of yours, which are gone: ${redact(lost.map(nameOf).join(', '))}.`;
  return [
    finding(
      'install-lost',
      { path },
      message,
      'Add the settings that you still want, or restore the file from a backup.',
    ),
  ];
}
