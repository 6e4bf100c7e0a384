import { formatOf } from '../../clients/layer.ts';
import { finding } from '../../findings/finding.ts';
import { describe, isServer, type Setting } from '../../kit/setting.ts';
import type { Decision, State } from '../decision.ts';
import type { SettingState } from '../reconcile.ts';

const SIGNS: Partial<Record<State, string>> = { new: '+', outdated: '~', retired: '-' };

/** Names a setting without its value, which may be a secret. */
function nameOf(setting: Setting): string {
  if (isServer(setting)) return `the MCP server ${setting.key[1]}`;
  return setting.kind === 'key' ? setting.key.join('.') : describe(setting);
}

/** The lines for the plan: every permission, hook and server that comes or goes. Rules share a line for each list. */
export function detailsOf(outcomes: readonly SettingState[]): string[] {
  const lines = new Map<string, string>();
  for (const { setting, state } of outcomes) {
    const sign = SIGNS[state];
    if (sign === undefined) continue;
    const line = `${sign} ${describe(setting)}`;
    const key = setting.kind === 'rule' ? `${sign} ${setting.key.join('.')}` : line;
    const earlier = setting.kind === 'rule' ? lines.get(key) : undefined;
    lines.set(key, earlier === undefined ? line : `${earlier}, ${setting.value as string}`);
  }
  return [...lines.values()];
}

const BRING_BACK = '`dotrig install --on-conflict replace` brings it back.';
const NOTICES = [
  ['yours', 'install-clash', 'Your own value stays', "To get the kit's, remove yours and run again."],
  ['edited', 'install-edited', 'You changed this, and it stays so', 'Nothing to do, if that was meant.'],
  ['missing', 'install-edited', 'You removed this, and it stays out', BRING_BACK],
] as const;

/** The state of each setting, and one notice for the file of what stays as the user has it. */
export function reportOutcomes(path: string, text: string, outcomes: readonly SettingState[]): Decision {
  const findings = NOTICES.flatMap(([state, code, lead, fix]) => {
    const matching = outcomes.filter((outcome) => outcome.state === state);
    if (!matching[0]) return [];
    const line = matching[0].path && formatOf(path).lineOf(text, matching[0].path);
    return finding(code, { path, line }, `${lead}: ${matching.map(({ setting }) => nameOf(setting)).join(', ')}.`, fix);
  });
  const states = outcomes.map(({ setting, state }) => ({ item: setting.item, path, setting: nameOf(setting), state }));
  return { states, findings };
}
