// Three ways round: what dotrig wrote, what is there, and what the kit now wants. The user's value wins.

import { RULE_LISTS } from '../clients/claude/schema.ts';
import { type KeyPath, sameValue, type Table, type Value, valueAt } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { isBuiltin, type Origin } from '../kit/origin.ts';
import { actionOf, handlerOf, identityOf, type Setting, shellCommandOf } from '../kit/setting.ts';
import type { State } from './decision.ts';
import type { Document } from './document.ts';
import { type Found, findSetting, isAsGiven } from './find-setting.ts';
import type { HeldConfig, HeldSetting } from './record.ts';

export interface WantedSetting extends Setting {
  item: string;
  origin?: Origin;
  /** The user asked for this value just now, so it goes over their earlier one. */
  insists?: boolean;
}

export interface Outcome {
  setting: Setting & { item: string };
  state: State;
  /** Where it stands or stood. */
  path?: KeyPath;
}

interface Reconciled extends Pick<HeldConfig, 'settings' | 'containers'> {
  outcomes: Outcome[];
}

type Verdict = { state: State; held?: HeldSetting };

export function asWritten(held: HeldSetting): Setting {
  return { ...held, value: held.local ?? held.value };
}

function holding({ kind, key, value, item }: WantedSetting, earlier: Partial<HeldSetting> = {}): HeldSetting {
  return { kind, key, value, item, replaced: earlier.replaced, adopted: earlier.adopted };
}

/** Hooks with one action differ in their matcher alone. */
function actionKeyOf(setting: Setting): string {
  return JSON.stringify(setting.key) + actionOf(handlerOf(setting));
}

/** However it was tuned, a command that runs one of the kit's scripts fails once the script has gone. */
function losesScript(held: HeldSetting, found: Found): boolean {
  const hasScript = held.item.includes('/') || held.item === 'statusline';
  const command = hasScript ? shellCommandOf(asWritten(held)) : undefined;
  return command !== undefined && command === shellCommandOf({ ...held, value: found.value });
}

/** A hook group goes with the last of its handlers. */
function withEmptiedGroups(data: Table, handlers: readonly KeyPath[]): KeyPath[] {
  const distinct = new Map(handlers.map((path) => [JSON.stringify(path), path]));
  return [...groupBy(distinct.values(), (path) => JSON.stringify(path.slice(0, -1))).values()].flatMap((going) => {
    const list = valueAt(data, going[0].slice(0, -1));
    return Array.isArray(list) && list.length === going.length ? [going[0].slice(0, -2)] : going;
  });
}

function retire(document: Document, retiring: readonly HeldSetting[], isWanted: (held: Setting) => boolean): Outcome[] {
  const data = document.data();
  const outcomes: Outcome[] = [];
  const handlers: KeyPath[] = [];
  const others: KeyPath[] = [];
  for (const held of retiring) {
    const written = asWritten(held);
    const found = findSetting(data, written, !isWanted(written));
    if (!found) continue;
    const goes = isAsGiven(found, written) || losesScript(held, found);
    outcomes.push({ setting: held, state: goes ? 'retired' : 'edited', path: found.path });
    if (!goes) continue;
    if (held.replaced !== undefined) document.set(found.path, held.replaced);
    else (held.kind === 'hook' ? handlers : others).push(found.path);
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
function judge(data: Table, wanted: WantedSetting, found: Found | undefined, held?: HeldSetting): Verdict {
  if (found && held?.local !== undefined && sameValue(held.value, wanted.value) && isAsGiven(found, asWritten(held))) {
    return { state: 'installed', held };
  }
  if (found && isAsGiven(found, wanted)) {
    // Nobody else runs the built-in scripts, so such a command is from an install whose record was lost.
    const isOurs = held !== undefined || (isBuiltin(wanted) && shellCommandOf(wanted) !== undefined);
    return { state: 'installed', held: isOurs ? holding(wanted, held) : undefined };
  }
  if (found && held && isAsGiven(found, asWritten(held))) {
    return { state: 'outdated', held: holding(wanted, held) };
  }
  if (found && wanted.insists) {
    return { state: 'outdated', held: holding(wanted, { replaced: found.value }) };
  }
  if (found) return { state: held ? 'edited' : 'yours', held };
  if (held && !wanted.insists) return { state: 'missing', held };
  return isContradicted(data, wanted) ? { state: 'yours' } : { state: 'new', held: holding(wanted) };
}

function isEmpty(value: Value | undefined): boolean {
  return sameValue(value, {}) || sameValue(value, []);
}

/** Edits the document towards `wanted`. A held setting for which `staysBehind` holds is let go but not removed. */
export function reconcile(
  document: Document,
  before: Pick<HeldConfig, 'settings' | 'containers'>,
  wanted: readonly WantedSetting[],
  staysBehind: (held: HeldSetting) => boolean,
): Reconciled {
  const wantedIds = new Set(wanted.map(identityOf));
  const retiring = before.settings.filter((held) => !wantedIds.has(identityOf(held)) && !staysBehind(held));
  const byAction = groupBy(wanted, actionKeyOf);
  const outcomes = retire(document, retiring, (held) => byAction.has(actionKeyOf(held)));

  const heldById = new Map(before.settings.map((held) => [identityOf(held), held]));
  const data = document.data();
  const settings: HeldSetting[] = [];
  for (const setting of wanted) {
    const earlier = heldById.get(identityOf(setting));
    const anyMatcher = byAction.get(actionKeyOf(setting))?.length === 1;
    const found = findSetting(data, earlier ? asWritten(earlier) : setting, anyMatcher);
    const { state, held } = judge(data, setting, found, earlier);
    if (found && state === 'outdated') document.set(found.path, handlerOf(setting) ?? setting.value);
    if (held) settings.push(held);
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
