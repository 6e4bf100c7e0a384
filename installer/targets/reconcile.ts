// A three-way merge of settings: what dotrig wrote, what is there, and what the kit now wants. The user's value wins.

import { RULE_LISTS } from '../clients/claude/schema.ts';
import { type KeyPath, sameValue, type Table, type Value, valueAt } from '../formats/config.ts';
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
  /** The user asked for this value just now, so it overrides their earlier one. */
  isForced?: boolean;
}

export interface SettingState {
  setting: WantedSetting;
  state: State;
  /** Where it stands or stood. */
  path?: KeyPath;
  /** The two values, where one takes the place of another. */
  swap?: { from: Value; to: Value };
}

interface Reconciled extends Pick<ManagedConfig, 'settings' | 'containers'> {
  outcomes: SettingState[];
}

type Comparison = { state: State; managed?: ManagedSetting };

export function asWritten(managed: ManagedSetting): Setting {
  return { ...managed, value: managed.local ?? managed.value };
}

function toManaged(wanted: WantedSetting, earlier: Partial<ManagedSetting> = {}): ManagedSetting {
  const { kind, key, value, item } = wanted;
  // A built-in value never counts as adopted, even if it replaces one that was.
  return {
    kind,
    key,
    value,
    item,
    replaced: earlier.replaced,
    adopted: isBuiltin(wanted) ? undefined : earlier.adopted,
  };
}

/** Hooks with one action differ in their matcher alone. */
function actionKeyOf(setting: Setting): string {
  return JSON.stringify(setting.key) + actionOf(handlerOf(setting));
}

function runsSameCommand(setting: Setting, found: Found): boolean {
  const command = shellCommandOf(setting);
  return command !== undefined && command === shellCommandOf({ ...setting, value: found.value });
}

/** A command that runs one of the kit's scripts fails without the script, so it goes even if its options were edited. */
function losesScript(managed: ManagedSetting, found: Found): boolean {
  const hasScript = managed.item.includes('/') || managed.item === 'statusline';
  return hasScript && runsSameCommand(asWritten(managed), found);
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
    const swap = goes && managed.replaced !== undefined ? { from: found.value, to: managed.replaced } : undefined;
    outcomes.push({ setting: managed, state: goes ? 'retired' : 'edited', path: found.path, swap });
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
function compareSetting(
  data: Table,
  wanted: WantedSetting,
  found: Found | undefined,
  managed?: ManagedSetting,
): Comparison {
  const isAsWritten = found && managed && isAsGiven(found, asWritten(managed));
  if (isAsWritten && managed.local !== undefined && sameValue(managed.value, wanted.value)) {
    return { state: 'installed', managed };
  }
  // Nobody else runs the built-in scripts, so such a command is from an install whose record was lost.
  const isOurs = !!managed || (!!found && isBuiltin(wanted) && runsSameCommand(wanted, found));
  if (found && isAsGiven(found, wanted)) {
    return { state: 'installed', managed: isOurs ? toManaged(wanted, managed) : undefined };
  }
  if (found && wanted.isForced && (!isAsWritten || managed.adopted)) {
    return { state: 'outdated', managed: toManaged(wanted, { replaced: found.value }) };
  }
  if (isAsWritten || (isOurs && !managed)) return { state: 'outdated', managed: toManaged(wanted, managed) };
  if (found) return { state: managed ? 'edited' : 'yours', managed };
  if (managed && !wanted.isForced) return { state: 'missing', managed };
  return isContradicted(data, wanted) ? { state: 'yours' } : { state: 'new', managed: toManaged(wanted) };
}

/** Edits the document towards `wanted`. A managed setting for which `staysForUser` holds stays in the file, and leaves the record. */
export function reconcile(
  document: Document,
  before: Pick<ManagedConfig, 'settings' | 'containers'>,
  wanted: readonly WantedSetting[],
  staysForUser: (managed: ManagedSetting) => boolean,
): Reconciled {
  const wantedIds = new Set(wanted.map(identityOf));
  const retiring = before.settings.filter((managed) => !wantedIds.has(identityOf(managed)) && !staysForUser(managed));
  const byAction = groupBy(wanted, actionKeyOf);
  const outcomes = retire(document, retiring, (managed) => byAction.has(actionKeyOf(managed)));

  const managedById = new Map(before.settings.map((managed) => [identityOf(managed), managed]));
  const data = document.data();
  const settings: ManagedSetting[] = [];
  for (const setting of wanted) {
    const earlier = managedById.get(identityOf(setting));
    const anyMatcher = byAction.get(actionKeyOf(setting))?.length === 1;
    const found = findSetting(data, earlier ? asWritten(earlier) : setting, anyMatcher);
    const { state, managed } = compareSetting(data, setting, found, earlier);
    const swap = found && state === 'outdated' ? { from: found.value, to: setting.value } : undefined;
    if (found && swap) document.set(found.path, handlerOf(setting) ?? setting.value);
    if (managed) settings.push(managed);
    outcomes.push({ setting, state, path: found?.path, swap });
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
