// A setting that the user removes stays out. But protection also goes when a file is overwritten, and nobody notices.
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

/** The protection among the settings that are `gone`. While the guard and some rules are left, the rest was a choice. */
export function lostProtection(managed: readonly ManagedSetting[], gone: readonly ManagedSetting[]): ManagedSetting[] {
  const [guard, rules] = [gone.filter(isGuard), gone.filter(isDenyRule)];
  return guard.length > 0 || rules.length === managed.filter(isDenyRule).length ? [...guard, ...rules] : [];
}

export function protectionOff(path: string, lost: readonly ManagedSetting[]): Finding[] {
  if (lost.length === 0) return [];
  const rules = lost.filter(isDenyRule).length;
  const what = [lost.some(isGuard) ? 'the guard' : [], rules > 0 ? plural(rules, 'deny rule') : []].flat();
  const items = [...new Set(lost.map(({ item }) => item))].join(' ');
  const message = `Protection is off: this file has lost ${what.join(' and ')}.`;
  const fix = `\`dotrig doctor --fix\` puts that back. To go without, run \`dotrig disable ${items}\`.`;
  return [finding('install-protection-off', { path }, message, fix)];
}
