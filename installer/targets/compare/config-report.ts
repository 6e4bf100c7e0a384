import { formatOf } from '../../clients/layer.ts';
import type { SettingChange } from '../../engine/plan.ts';
import { finding } from '../../findings/finding.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import { redact } from '../../formats/secrets.ts';
import { isBuiltin, originName } from '../../kit/origin.ts';
import { describe, handlerOf, isServer, type Setting } from '../../kit/setting.ts';
import type { Decision } from '../decision.ts';
import type { SettingState } from '../reconcile.ts';
import { settingAdded } from '../setting-change.ts';

/** Names a setting without its value, which may be a secret. */
export function nameOf(setting: Setting): string {
  if (isServer(setting)) return `the MCP server ${setting.key[1]}`;
  return setting.kind === 'key' ? setting.key.join('.') : describe(setting);
}

/** The old value and the new. Where they read alike, the options that differ. */
function swapped(setting: Setting, swap: NonNullable<SettingState['swap']>): SettingChange {
  const [from, to] = [
    { ...setting, value: swap.from },
    { ...setting, value: swap.to },
  ];
  const change = { ...settingAdded(to), before: describe(from) };
  if (change.before !== change.after) return change;
  const [before, after] = [from, to].map((one) => handlerOf(one) ?? one.value);
  const names = new Set([before, after].flatMap(entriesOf).map(([name]) => name));
  const options = [...names].flatMap((name) => {
    const [old, next] = [before, after].map((value) => JSON.stringify(valueAt(value, [name])) ?? 'unset');
    return old === next ? [] : `${name}: ${old} → ${next}`;
  });
  return { ...change, options: options.join(', ') };
}

/** For the plan: every value, permission, hook and server that comes, goes or changes. */
export function detailsOf(outcomes: readonly SettingState[]): SettingChange[] {
  return outcomes.flatMap(({ setting, state, swap }): SettingChange | [] => {
    if (swap) return swapped(setting, swap);
    if (state === 'new') return { ...settingAdded(setting), isBuiltin: isBuiltin(setting) };
    return state === 'retired' ? { ...settingAdded(setting), before: describe(setting), after: undefined } : [];
  });
}

/** The keys themselves, if they are few and need no quoting in a shell. A rule or a hook has no key of its own. */
function resetArgument(outcomes: readonly SettingState[]): string {
  const keys = outcomes.map(({ setting }) => (setting.kind === 'key' ? setting.key.join('.') : ''));
  return keys.length <= 3 && keys.every((key) => /^[\w.@-]+$/.test(key)) ? keys.join(',') : 'KEY';
}

const NOTICES = [
  ['yours', 'install-clash', 'Your own value stays', "`dotrig install --reset KEYS` takes the kit's value."],
  ['edited', 'install-edited', 'You changed this, and your change stays', 'Nothing to do, if that was meant.'],
  ['missing', 'install-edited', 'You removed this, and it stays out', '`dotrig enable ITEMS` brings it back.'],
] as const;

/** The state of each setting, and one notice for the file of what stays as the user has it. */
export function reportOutcomes(path: string, text: string | undefined, outcomes: readonly SettingState[]): Decision {
  const findings = NOTICES.flatMap(([state, code, lead, fix]) => {
    const matching = outcomes.filter((outcome) => outcome.state === state);
    if (!matching[0]) return [];
    const line = text === undefined ? undefined : matching[0].path && formatOf(path).lineOf(text, matching[0].path);
    const message = `${lead}: ${matching.map(({ setting }) => redact(nameOf(setting))).join(', ')}.`;
    const items = [...new Set(matching.map(({ setting }) => setting.item))];
    const advice = fix.replace('ITEMS', () => items.join(' ')).replace('KEYS', () => resetArgument(matching));
    return finding(code, { path, line }, message, advice);
  });
  const states = outcomes.map(({ setting, state }) => ({
    item: setting.item,
    path,
    setting: nameOf(setting),
    state,
    source: setting.origin && originName(setting.origin),
  }));
  return { states, findings };
}
