// A setting that the user removes stays out. But protection also goes when a file is overwritten, and nobody notices.

import type { ClientId } from '../../clients/ids.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { plural } from '../../formats/printable.ts';
import type { ManagedSetting } from '../record.ts';

const GUARD = 'hooks/protect-paths';

function isGuard({ kind, item }: ManagedSetting): boolean {
  return kind === 'hook' && item === GUARD;
}

function isDenyRule({ kind, key }: ManagedSetting): boolean {
  return kind === 'rule' && key.at(-1) === 'deny';
}

/**
 * Those of the settings that are `gone` which a repair puts back: the protection, or all of them if none is left. While
 * the guard and some deny rules are there, what is gone was a choice.
 */
export function lostProtection(managed: readonly ManagedSetting[], gone: readonly ManagedSetting[]): ManagedSetting[] {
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
  const fix = `\`dotrig doctor --fix\` puts that back. To go without, run \`${disable}\`.`;
  return [finding('install-protection-off', { path }, message, fix)];
}
