import { delimiter, join } from 'node:path';
import { inject } from 'vitest';
import { driveClaude } from '../../installer/clients/driver/claude.ts';
import { driveCodex } from '../../installer/clients/driver/codex.ts';
import { withAppServer } from '../../scripts/tables/ask.ts';

/** The sandbox's PATH with the pinned clients in front. */
export function pathWithClients(box) {
  return inject('clientBin') + delimiter + box.env().PATH;
}

export function launchOf(box, client, { cwd = 'repo', env = {}, command = [join(inject('clientBin'), client)] } = {}) {
  return { command, cwd: box.path(cwd), env: box.env(env) };
}

/** Runs the real client in a sandbox. Options: `prompt`, `args`, `calls`, `cwd`, `env`, `command`. */
export const claude = (box, options = {}) => driveClaude(launchOf(box, 'claude', options), options);
export const codex = (box, options = {}) => driveCodex(launchOf(box, 'codex', options), options);

/** One call to Codex's app server. */
export function askCodex(box, method, params, env = {}) {
  return withAppServer(launchOf(box, 'codex', { env }), async (call) => (await call(method, params)).result);
}

/** How often a passage stands in a request. */
export function occurrences(request, passage) {
  return JSON.stringify(request).split(JSON.stringify(passage).slice(1, -1)).length - 1;
}

export const codexShell = (cmd) => ({
  type: 'function_call',
  name: 'exec_command',
  arguments: JSON.stringify({ cmd, login: false }),
});
export const spawnAgent = (role) => ({
  type: 'function_call',
  namespace: 'collaboration',
  name: 'spawn_agent',
  arguments: JSON.stringify({ agent_type: role, task_name: 'probe', message: 'MARK_TASK', fork_turns: 'none' }),
});
export const WAIT = {
  type: 'function_call',
  namespace: 'collaboration',
  name: 'wait_agent',
  arguments: '{"timeout_ms":10000}',
};
