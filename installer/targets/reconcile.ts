// Three ways round: what dotrig wrote, what is there, and what the kit now wants. The user's value wins.

import { RULE_LISTS } from '../clients/claude/schema.ts';
import { type KeyPath, sameValue, type Table, valueAt } from '../formats/config.ts';
import { isEmpty } from '../formats/edit/data.ts';
import { groupBy } from '../group-by.ts';
import { isBuiltin, type Origin } from '../kit/origin.ts';
import { actionOf, handlerOf, identityOf, type Setting, shellCommandOf } from '../kit/setting.ts';
import type { State } from './decision.ts';
import type { Document } from './document.ts';
import { type Found, findSetting, isAsGiven } from './find-setting.ts';
import type { ManagedConfig, ManagedSetting } from './record.ts';

export interface WantedSetting extends Setting {
  item: string;
  origin?: Origin;
  /** The user asked for this value just now, so it goes over their earlier one. */
  insists?: boolean;
}

export interface SettingState {
  setting: Setting & { item: string };
  state: State;
  /** Where it stands or stood. */
  path?: KeyPath;
}

interface Reconciled extends Pick<ManagedConfig, 'settings' | 'containers'> {
  outcomes: SettingState[];
}

type Comparison = { state: State; managed?: ManagedSetting };

export function asWritten(managed: ManagedSetting): Setting {
  return { ...managed, value: managed.local ?? managed.value };
}

function toManaged({ kind, key, value, item }: WantedSetting, earlier: Partial<ManagedSetting> = {}): ManagedSetting {
  return { kind, key, value, item, replaced: earlier.replaced, adopted: earlier.adopted };
}

/** Hooks with one action differ in their matcher alone. */
function actionKeyOf(setting: Setting): string {
  return JSON.stringify(setting.key) + actionOf(handlerOf(setting));
}

/** However it was tuned, a command that runs one of the kit's scripts fails once the script has gone. */
function losesScript(managed: ManagedSetting, found: Found): boolean {
  const hasScript = managed.item.includes('/') || managed.item === 'statusline';
  const command = hasScript ? shellCommandOf(asWritten(managed)) : undefined;
  return command !== undefined && command === shellCommandOf({ ...managed, value: found.value });
}

/** A hook group goes with the last of its handlers. */
function withEmptiedGroups(data: Table, handlers: readonly KeyPath[]): KeyPath[] {
  const distinct = new Map(handlers.map((path) => [JSON.stringify(path), path]));
  return [...groupBy(distinct.values(), (path) => JSON.stringify(path.slice(0, -1))).values()].flatMap((going) => {
    const list = valueAt(data, going[0].slice(0, -1));
    return Array.isArray(list) && list.length === going.length ? [going[0].slice(0, -2)] : going;
  });
}

function retire(document: Document, retiring: ManagedSetting[], isWanted: (one: Setting) => boolean): SettingState[] {
  const data = document.data();
  const outcomes: SettingState[] = [];
  const handlers: KeyPath[] = [];
  const others: KeyPath[] = [];
  for (const managed of retiring) {
    const written = asWritten(managed);
    const found = findSetting(data, written, !isWanted(written));
    if (!found) continue;
    const goes = isAsGiven(found, written) || losesScript(managed, found);
    outcomes.push({ setting: managed, state: goes ? 'retired' : 'edited', path: found.path });
    if (!goes) continue;
    if (managed.replaced !== undefined) document.set(found.path, managed.replaced);
    else (managed.kind === 'hook' ? handlers : others).push(found.path);
  }
  document.remove([...withEmptiedGroups(data, handlers), ...others]);
  return outcomes;
}

/** A rule that the user has in another list says how they want that call treated. */
function isContradicted(data: Table, wanted: Setting): boolean {
  const isIn = (list: string): boolean => !!findSetting(data, { ...wanted, key: ['permissions', list] }, false);
  return wanted.kind === 'rule' && RULE_LISTS.some(isIn);
}

/** `outdated` means that what was found is to be overwritten. */
function judge(data: Table, wanted: WantedSetting, found: Found | undefined, managed?: ManagedSetting): Comparison {
  const isAsWritten = found && managed && isAsGiven(found, asWritten(managed));
  if (isAsWritten && managed.local !== undefined && sameValue(managed.value, wanted.value)) {
    return { state: 'installed', managed };
  }
  if (found && isAsGiven(found, wanted)) {
    // Nobody else runs the built-in scripts, so such a command is from an install whose record was lost.
    const isOurs = managed !== undefined || (isBuiltin(wanted) && shellCommandOf(wanted) !== undefined);
    return { state: 'installed', managed: isOurs ? toManaged(wanted, managed) : undefined };
  }
  if (isAsWritten) return { state: 'outdated', managed: toManaged(wanted, managed) };
  if (found && wanted.insists) return { state: 'outdated', managed: toManaged(wanted, { replaced: found.value }) };
  if (found) return { state: managed ? 'edited' : 'yours', managed };
  if (managed && !wanted.insists) return { state: 'missing', managed };
  return isContradicted(data, wanted) ? { state: 'yours' } : { state: 'new', managed: toManaged(wanted) };
}

/** Edits the document towards `wanted`. A managed setting for which `staysBehind` holds is let go but not removed. */
export function reconcile(
  document: Document,
  before: Pick<ManagedConfig, 'settings' | 'containers'>,
  wanted: readonly WantedSetting[],
  staysBehind: (managed: ManagedSetting) => boolean,
): Reconciled {
  const wantedIds = new Set(wanted.map(identityOf));
  const retiring = before.settings.filter((managed) => !wantedIds.has(identityOf(managed)) && !staysBehind(managed));
  const byAction = groupBy(wanted, actionKeyOf);
  const outcomes = retire(document, retiring, (managed) => byAction.has(actionKeyOf(managed)));

  const managedById = new Map(before.settings.map((managed) => [identityOf(managed), managed]));
  const data = document.data();
  const settings: ManagedSetting[] = [];
  for (const setting of wanted) {
    const earlier = managedById.get(identityOf(setting));
    const anyMatcher = byAction.get(actionKeyOf(setting))?.length === 1;
    const found = findSetting(data, earlier ? asWritten(earlier) : setting, anyMatcher);
    const { state, managed } = judge(data, setting, found, earlier);
    if (found && state === 'outdated') document.set(found.path, handlerOf(setting) ?? setting.value);
    if (managed) settings.push(managed);
    outcomes.push({ setting, state, path: found?.path });
  }
  const made = document.add(outcomes.filter(({ state }) => state === 'new').map(({ setting }) => setting));

  const byPath = new Map([...before.containers, ...made].map((path) => [JSON.stringify(path), path]));
  const innermostFirst = [...byPath.values()].sort((a, b) => b.length - a.length);
  if (retiring.length > 0) {
    for (const path of innermostFirst) if (isEmpty(valueAt(document.data(), path))) document.remove([path]);
  }
  const containers = innermostFirst.filter((path) => valueAt(document.data(), path) !== undefined);
  return { settings, containers, outcomes };
}
