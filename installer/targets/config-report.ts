import { formatOf } from '../kit/config-files.ts';
import { describe, isServer, type Setting } from '../kit/setting.ts';
import { installFinding } from './codes.ts';
import type { Outcome } from './reconcile.ts';
import { noteState, type Site, type State } from './site.ts';

const SIGNS: Partial<Record<State, string>> = { new: '+', outdated: '~', retired: '-' };

/** Names a setting without its value, which may be a secret. */
function nameOf(setting: Setting): string {
  if (isServer(setting)) return `the MCP server ${setting.key[1]}`;
  return setting.kind === 'key' ? setting.key.join('.') : describe(setting);
}

/** The lines for the plan: every permission, hook and server that comes or goes. Rules share a line for each list. */
export function detailsOf(outcomes: readonly Outcome[]): string[] {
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

/** Notes the state of each setting, and says once for the file what stays as the user has it. */
export function reportOutcomes(site: Site, path: string, text: string, outcomes: readonly Outcome[]): void {
  for (const { setting, state } of outcomes) noteState(site, setting.item, path, state, nameOf(setting));
  const report = (code: 'install-clash' | 'install-edited', state: State, lead: string, fix: string): void => {
    const matching = outcomes.filter((outcome) => outcome.state === state);
    if (matching.length === 0) return;
    const at = matching[0]?.path;
    const message = `${lead}: ${matching.map(({ setting }) => nameOf(setting)).join(', ')}.`;
    site.findings.push(installFinding(code, path, message, fix, at && formatOf(path).lineOf(text, at)));
  };
  report('install-clash', 'yours', 'Your own value stays', "To get the kit's, remove yours and run again.");
  report('install-edited', 'edited', 'You changed this, and it stays so', 'Nothing to do, if that was meant.');
  report(
    'install-edited',
    'missing',
    'You removed this, and it stays out',
    '`dotrig install --on-conflict replace` brings it back.',
  );
}
