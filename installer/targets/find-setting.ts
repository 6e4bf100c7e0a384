import { itemsOf, type KeyPath, sameValue, type Table, type Value, valueAt } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { actionOf, handlerOf, matcherOf, type Setting } from '../kit/setting.ts';

export interface Found {
  /** Of the value, the rule, or the hook's handler. */
  path: KeyPath;
  /** In the form of a setting's value. */
  value: Value;
}

/** Parsed data is never changed, so each list is indexed once however many settings are looked up in it. */
const indexes = new WeakMap<Value[], Map<Value, Found[]>>();

function handlersIn(groups: readonly Value[], key: KeyPath): Found[] {
  return groups.flatMap((group, groupIndex) =>
    itemsOf(valueAt(group, ['hooks'])).map((handler, index) => ({
      path: [...key, groupIndex, 'hooks', index],
      value: { matcher: matcherOf(group), hooks: [handler] },
    })),
  );
}

/** The rules with the setting's text, or the handlers with its action. */
function candidatesFor(data: Table, { kind, key, value }: Setting): Found[] {
  const list = itemsOf(valueAt(data, key));
  const nameOf = (item: Value): Value => (kind === 'hook' ? actionOf(valueAt(item, ['hooks', 0])) : item);
  const items = (): Found[] =>
    kind === 'hook' ? handlersIn(list, key) : list.map((rule, index) => ({ path: [...key, index], value: rule }));
  const index = indexes.get(list) ?? groupBy(items(), (found) => nameOf(found.value));
  indexes.set(list, index);
  return index.get(nameOf(value)) ?? [];
}

/** Where a version of the setting stands. With `anyMatcher`, a hook is still found after its matcher was edited. */
export function findSetting(data: Table, setting: Setting, anyMatcher: boolean): Found | undefined {
  if (setting.kind === 'key') {
    const actual = valueAt(data, setting.key);
    return actual === undefined ? undefined : { path: setting.key, value: actual };
  }
  const candidates = candidatesFor(data, setting);
  const exact = candidates.findLast(({ value }) => matcherOf(value) === matcherOf(setting.value));
  return exact ?? (anyMatcher ? candidates.at(-1) : undefined);
}

/** Whether what was found is the setting as given, with no edit. */
export function isAsGiven(found: Found, setting: Setting): boolean {
  if (setting.kind !== 'hook') return sameValue(found.value, setting.value);
  const actual = { ...setting, value: found.value };
  return matcherOf(found.value) === matcherOf(setting.value) && sameValue(handlerOf(actual), handlerOf(setting));
}
