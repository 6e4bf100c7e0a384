// Three ways round: what dotrig wrote, what is there, and what the kit now wants. The user's value wins.
import { type KeyPath, sameValue, type Value, valueAt } from '../formats/config.ts';
import { actionOf, handlerOf, identityOf, RULE_LISTS, type Setting, shellCommandOf } from '../kit/setting.ts';
import type { Document } from './document.ts';
import { type Found, findSetting, isAsGiven } from './find-setting.ts';
import type { HeldConfig, HeldSetting } from './record.ts';
import type { State } from './site.ts';

export interface WantedSetting extends Setting {
  item: string;
  builtin: boolean;
  /** The user asked for this value just now, so it goes over their earlier one. */
  insists?: boolean;
}

export interface Outcome {
  setting: Setting & { item: string };
  state: State;
  /** Where it stands or stood. */
  path?: KeyPath;
}

export interface Reconciled extends Pick<HeldConfig, 'settings' | 'containers'> {
  outcomes: Outcome[];
}

type Verdict = { state: State; held?: HeldSetting };

export function asWritten(held: HeldSetting): Setting {
  return { ...held, value: held.local ?? held.value };
}

function holding({ kind, key, value, item }: WantedSetting, earlier: Partial<HeldSetting> = {}): HeldSetting {
  return { kind, key, value, item, replaced: earlier.replaced, adopted: earlier.adopted };
}

function sharesAction(a: Setting, b: Setting): boolean {
  return a.kind === 'hook' && sameValue(a.key, b.key) && actionOf(handlerOf(a)) === actionOf(handlerOf(b));
}

function removeFound(document: Document, { kind }: Setting, { path }: Found): void {
  const handlers = kind === 'hook' ? valueAt(document.data(), path.slice(0, -1)) : undefined;
  const isLastOfGroup = Array.isArray(handlers) && handlers.length === 1;
  document.remove(isLastOfGroup ? path.slice(0, -2) : path);
}

function retire(document: Document, held: HeldSetting, wanted: readonly Setting[]): Outcome | undefined {
  const written = asWritten(held);
  const found = findSetting(document.data(), written, !wanted.some((other) => sharesAction(written, other)));
  if (!found) return undefined;
  // However it was tuned, a command that runs one of the kit's scripts fails once the script has gone.
  const command = held.item.includes('/') || held.item === 'statusline' ? shellCommandOf(written) : undefined;
  const losesScript = command !== undefined && command === shellCommandOf({ ...held, value: found.value });
  if (!isAsGiven(found, written) && !losesScript) return { setting: held, state: 'edited', path: found.path };
  if (held.replaced === undefined) removeFound(document, held, found);
  else document.set(found.path, held.replaced);
  return { setting: held, state: 'retired', path: found.path };
}

function overwrite(document: Document, wanted: Setting, { path }: Found): void {
  document.set(path, handlerOf(wanted) ?? wanted.value);
}

/** A rule that the user has in another list says how they want that call treated. */
function isContradicted(document: Document, wanted: Setting): boolean {
  const inList = (list: string): boolean =>
    !!findSetting(document.data(), { ...wanted, key: ['permissions', list] }, false);
  return wanted.kind === 'rule' && RULE_LISTS.some(inList);
}

function judge(document: Document, wanted: WantedSetting, found: Found | undefined, held?: HeldSetting): Verdict {
  if (found && held?.local !== undefined && sameValue(held.value, wanted.value) && isAsGiven(found, asWritten(held))) {
    return { state: 'installed', held };
  }
  if (found && isAsGiven(found, wanted)) {
    // Nobody else runs the built-in scripts, so such a command is from an install whose record was lost.
    const isOurs = held !== undefined || (wanted.builtin && shellCommandOf(wanted) !== undefined);
    return { state: 'installed', held: isOurs ? holding(wanted, held) : undefined };
  }
  if (found && held && isAsGiven(found, asWritten(held))) {
    overwrite(document, wanted, found);
    return { state: 'outdated', held: holding(wanted, held) };
  }
  if (found && wanted.insists) {
    overwrite(document, wanted, found);
    return { state: 'outdated', held: holding(wanted, { replaced: found.value }) };
  }
  if (found) return { state: held ? 'edited' : 'yours', held };
  if (held && !wanted.insists) return { state: 'missing', held };
  return isContradicted(document, wanted) ? { state: 'yours' } : { state: 'new', held: holding(wanted) };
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
  const outcomes = retiring.toReversed().flatMap((held) => retire(document, held, wanted) ?? []);

  const heldById = new Map(before.settings.map((held) => [identityOf(held), held]));
  const hooks = wanted.filter(({ kind }) => kind === 'hook');
  const settings: HeldSetting[] = [];
  for (const setting of wanted) {
    const earlier = heldById.get(identityOf(setting));
    const anyMatcher = hooks.filter((other) => sharesAction(setting, other)).length === 1;
    const found = findSetting(document.data(), earlier ? asWritten(earlier) : setting, anyMatcher);
    const { state, held } = judge(document, setting, found, earlier);
    if (held) settings.push(held);
    outcomes.push({ setting, state, path: found?.path });
  }
  const made = document.add(outcomes.filter(({ state }) => state === 'new').map(({ setting }) => setting));

  const byPath = new Map([...before.containers, ...made].map((path) => [JSON.stringify(path), path]));
  const innermostFirst = [...byPath.values()].sort((a, b) => b.length - a.length);
  if (retiring.length > 0) {
    for (const path of innermostFirst) if (isEmpty(valueAt(document.data(), path))) document.remove(path);
  }
  const containers = innermostFirst.filter((path) => valueAt(document.data(), path) !== undefined);
  return { settings, containers, outcomes };
}
