// What an administrator's files mean for a run of doctor.

import { ALL_CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Layer } from '../clients/model.ts';
import { isAdministrators } from '../clients/policy.ts';
import { realPath } from '../disk/real.ts';
import { type Check, type Finding, finding } from '../findings/finding.ts';
import { switchFindings } from '../findings/policy.ts';
import { isInside } from '../paths.ts';
import type { CheckedHook } from './hook-checks/repeats.ts';
import type { Scope } from './scope.ts';

export function administratorsFiles(config: Scope['claude' | 'codex']): Layer[] {
  return [...config.layers(), ...config.otherFiles()].filter(isAdministrators);
}

export function* checkPolicy(scope: Scope): Check {
  for (const client of ALL_CLIENTS) {
    yield* switchFindings(client, scope[client.id]);
    for (const path of scope.withPolicy ? client.unreadPolicy(scope) : []) {
      const message = `${client.title} may take an administrator's policy from here. dotrig does not read this policy, which could switch your hooks off.`;
      yield finding('policy-unread', { path }, message, 'Ask your administrator what it sets.');
    }
  }
}

/** `--fix` never changes an administrator's files or the scripts of their hooks, even through a link. */
export function withoutAdministratorsFixes(
  scope: Scope,
  hooks: readonly CheckedHook[],
  findings: Finding[],
): Finding[] {
  if (!findings.some(({ autofix }) => autofix)) return findings;
  const scripts = hooks.flatMap(({ hook, scripts: own }) => (isAdministrators(hook.file) ? own : []));
  const files = [...scripts, ...CLIENT_IDS.flatMap((id) => administratorsFiles(scope[id]))].map(({ path }) => path);
  const theirs = [...files, ...ALL_CLIENTS.map((client) => client.adminFolder(scope))];
  const isTheirs = (path: string): boolean =>
    theirs.some((one) => isInside(one, path) || isInside(realPath(one), realPath(path)));
  return findings.map((found) => (found.autofix && isTheirs(found.path) ? { ...found, autofix: undefined } : found));
}
