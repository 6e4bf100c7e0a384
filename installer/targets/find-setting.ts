import { type KeyPath, sameValue, type Table, type Value, valueAt } from '../formats/config.ts';
import { actionOf, handlerOf, matcherOf, type Setting } from '../kit/setting.ts';

export interface Found {
  /** Of the value, the rule, or the hook's handler. */
  path: KeyPath;
  /** In the form of a setting's value. */
  value: Value;
}

function listAt(data: Value, path: KeyPath): Value[] {
  const list = valueAt(data, path);
  return Array.isArray(list) ? list : [];
}

function findHook(data: Table, setting: Setting, anyMatcher: boolean): Found | undefined {
  const action = actionOf(handlerOf(setting));
  const candidates = listAt(data, setting.key).flatMap((group, groupIndex) =>
    listAt(group, ['hooks']).flatMap((handler, index) => {
      if (actionOf(handler) !== action) return [];
      const value = { matcher: matcherOf(group), hooks: [handler] };
      return { path: [...setting.key, groupIndex, 'hooks', index], value };
    }),
  );
  const exact = candidates.findLast(({ value }) => value.matcher === matcherOf(setting.value));
  return exact ?? (anyMatcher ? candidates.at(-1) : undefined);
}

/** Where a version of the setting stands. With `anyMatcher`, a hook is still found after its matcher was edited. */
export function findSetting(data: Table, setting: Setting, anyMatcher: boolean): Found | undefined {
  const { kind, key, value } = setting;
  if (kind === 'hook') return findHook(data, setting, anyMatcher);
  if (kind === 'rule') {
    const index = listAt(data, key).lastIndexOf(value);
    return index < 0 ? undefined : { path: [...key, index], value };
  }
  const actual = valueAt(data, key);
  return actual === undefined ? undefined : { path: key, value: actual };
}

/** Whether what was found is the setting as given, with no edit. */
export function isAsGiven(found: Found, setting: Setting): boolean {
  if (setting.kind !== 'hook') return sameValue(found.value, setting.value);
  const actual = { ...setting, value: found.value };
  return matcherOf(found.value) === matcherOf(setting.value) && sameValue(handlerOf(actual), handlerOf(setting));
}
