// How a plan describes a setting.

import { RULE_LISTS } from '../clients/claude/schema.ts';
import { MODE_KEY } from '../clients/setting-keys.ts';
import type { SettingChange } from '../engine/plan.ts';
import { describe, handlerOf, isServer, type Setting, shellCommandOf } from '../kit/setting.ts';

/** A command that is nothing but a script in a client's hooks folder goes by that script's name. */
const HOOK_SCRIPT = /^"?(?:\$\{\w+:-\$HOME\/\.\w+\}|~\/\.\w+)\/hooks\/([\w.-]+)"?$/;

function identify(setting: Setting): Pick<SettingChange, 'kind' | 'name'> {
  const { kind, key, value } = setting;
  const list = RULE_LISTS.find((one) => one === key[1]);
  if (kind === 'rule' && list) return { kind: list, name: value as string };
  if (isServer(setting)) return { kind: 'server', name: key[1] ?? '' };
  const command = shellCommandOf(setting)?.replace(HOOK_SCRIPT, '$1');
  if (key[0] === 'hooks') return { kind: 'hook', name: command ?? JSON.stringify(handlerOf(setting) ?? value) };
  const name = key.join('.');
  if (command !== undefined) return { kind: 'command', name: `${name} runs ${command}` };
  if (name === 'notify') return { kind: 'command', name: describe(setting) };
  return MODE_KEY.test(name) ? { kind: 'mode', name: describe(setting) } : { kind: 'value', name };
}

export function settingAdded(setting: Setting): SettingChange {
  return { ...identify(setting), after: describe(setting) };
}
