// Messages for a setting that switches hooks, agents or rules off. Both doctor and install report them.

import type { PermissionRule } from '../clients/claude/rules.ts';
import type { Client, ClientConfig, Hook, Switch, Switchable } from '../clients/model.ts';
import { isAdministrators } from '../clients/policy.ts';
import { groupBy } from '../group-by.ts';
import { type Finding, finding } from './finding.ts';
import { keyName, listed } from './wording.ts';

/** What a user has, or is about to have, that a switch could cover. The guard is one of the hooks. */
export type Feature = Switchable | 'guard';

type Config = ClientConfig & { rules?(): PermissionRule[] };

export const ADMINISTRATORS_TO_CHANGE = 'Only your administrator can change that.';

const NOUNS: Record<Switchable, string> = {
  hooks: 'hooks',
  agents: 'agents',
  skills: 'skills and commands',
  plugins: 'plugins under skills/',
  rules: 'permission rules (deny rules too)',
  servers: 'MCP servers',
};

export function isGuard({ handler: { command } }: Hook): boolean {
  return typeof command === 'string' && /\/protect-paths\.(?:sh|cjs)\b/.test(command);
}

function switchedOffIn(config: Config): Feature[] {
  const servers = config.otherFiles().flatMap((file) => file.servers);
  const items = [...config.hooks(), ...config.definitions(), ...(config.rules?.() ?? []), ...servers];
  const losesGuard = config.hooks().some((hook) => isGuard(hook) && hook.ignored?.why === 'switched-off');
  const lost = items.flatMap(({ ignored }) => (ignored?.why === 'switched-off' ? ignored.off : []));
  return losesGuard ? [...lost, 'guard'] : lost;
}

function remedy({ mainConfig }: Client, { layer, key }: Switch): string {
  if (layer.level === 'managed') return ADMINISTRATORS_TO_CHANGE;
  if (layer.level === 'system') return `Set ${keyName(key)} to true in your own ${mainConfig}, which takes priority.`;
  return 'Remove this setting to switch them back on.';
}

function switchFinding(client: Client, [first, ...more]: [Switch, ...Switch[]], hasGuard: boolean): Finding {
  const { layer, key, off } = first;
  const subject = key.length > 0 ? keyName(key) : 'This file';
  const nouns = [first, ...more].map((one) => NOUNS[one.off]);
  const lost = listed(key[0] === 'disableAllHooks' ? [...nouns, 'status line'] : nouns);
  const guard = off === 'hooks' && hasGuard ? " dotrig's guard is one of the hooks, so it stops nothing." : '';
  const message = `${subject} makes ${client.title} ignore your ${lost}.${guard}`;
  const place = key.length > 0 ? layer.at(key) : { path: layer.path };
  return finding(off === 'hooks' ? 'hooks-disabled' : 'policy-switches-off', place, message, remedy(client, first));
}

/** One finding for each setting that turns off something in use. The user's own counts only if it turns hooks off. */
export function switchFindings(client: Client, config: Config, planned: readonly Feature[] = []): Finding[] {
  const switches = config.switches().filter(({ layer, off }) => isAdministrators(layer) || off === 'hooks');
  if (switches.length === 0) return [];
  const inUse = new Set([...planned, ...switchedOffIn(config)]);
  const costly = switches.filter(({ off }) => inUse.has(off));
  const groups = groupBy(costly, ({ layer, key, off }) => JSON.stringify([layer.path, key, off === 'hooks']));
  return [...groups.values()].map((group) => switchFinding(client, group, inUse.has('guard')));
}
