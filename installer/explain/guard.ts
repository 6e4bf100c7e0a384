// What the hooks before a call would say. Only the guard is asked: its code reads the call as data, in this process.

import { join, resolve } from 'node:path';
import { WRITING_TOOLS } from '../clients/claude/permissions/calls.ts';
import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import { matched } from '../clients/matchers.ts';
import type { Hook } from '../clients/model.ts';
import type { Setup } from '../clients/setup.ts';
import type { ToolCall } from '../clients/tool-calls.ts';
import { statOf } from '../disk/real.ts';
import { isGuard } from '../findings/policy.ts';
import { type Table, textOf } from '../formats/config.ts';
import { redact } from '../formats/secrets.ts';
import { guardVerdict, type Verdict } from '../hooks/verdict.ts';
import { INSTALL_BUILTIN_SCRIPTS } from '../kit/builtin-scripts.ts';
import { scriptsNamedBy } from '../kit/referenced-files.ts';
import { contractHome, expandHome } from '../paths.ts';
import { whyIgnored } from './ignored.ts';

export interface GuardReport {
  /** Whether the client would run it on this call. */
  active: boolean;
  /** Why it would not. */
  why?: string;
  decision: 'deny' | 'ask' | 'pass';
  reason?: string;
}

const GUARDED =
  "Permission rules do not override the guard. To make an exception, edit [guard] in dotrig's config.toml.";
const DEPENDS_ON_TEXT =
  "The guard's answer depends on the new text. It stops a write that would lose this file's content, such as an empty one.";

function hooksOn(setup: Setup, id: ClientId, tool: string): Hook[] {
  const isBefore = ({ event }: Hook): boolean => event === 'PreToolUse' || event === 'PermissionRequest';
  return setup[id]
    .hooks()
    .filter((hook) => isBefore(hook) && matched(CLIENTS[id].hooks, hook.matcher, [tool]).length > 0);
}

/** The guard's script, if the hook looks for it in the client's folder and it is not there. */
function missingScript({ context }: Setup, id: ClientId, { handler }: Hook): string | undefined {
  const name = scriptsNamedBy(textOf(handler.command), id).find((one) => /protect-paths\.\w+$/.test(one));
  const path = name && join(CLIENTS[id].folder(context), name);
  return path && !statOf(path) ? contractHome(context.home, path) : undefined;
}

/** What becomes of a call when the guard's hook has no script to run. */
function withoutScript(setup: Setup, id: ClientId, tool: string): GuardReport | undefined {
  const guards = hooksOn(setup, id, tool).filter((hook) => isGuard(hook) && !hook.ignored);
  const broken = guards.filter((hook) => missingScript(setup, id, hook));
  const [first] = broken;
  if (!first) return undefined;
  const why = `its script ${missingScript(setup, id, first)} is missing`;
  if (broken.some(({ handler }) => handler.onFailure === 'block'))
    return { active: true, decision: 'deny', reason: `blocks every call that it watches, because ${why}.` };
  return broken.length === guards.length ? { active: false, why, decision: 'pass' } : undefined;
}

function whyInactive(setup: Setup, id: ClientId, tool: string): string | undefined {
  const client = CLIENTS[id];
  const guards = hooksOn(setup, id, tool).filter(isGuard);
  if (guards.some(({ ignored }) => !ignored)) return undefined;
  const ignored = guards[0]?.ignored;
  if (ignored?.why === 'untrusted') return `${client.title} does not run it until you trust it`;
  if (ignored) return whyIgnored(setup.context.home, client, ignored);
  return setup[id].hooks().some(isGuard)
    ? `its matcher does not include ${tool}`
    : `it is not installed for ${client.title}`;
}

/** The guard is null for a tool that it does not watch. */
export function askGuard(setup: Setup, id: ClientId, call: ToolCall): { guard: GuardReport | null; notes: string[] } {
  const { tool, input } = call;
  if (tool !== 'Bash' && !WRITING_TOOLS.includes(tool)) return { guard: null, notes: [] };
  const broken = withoutScript(setup, id, tool);
  if (broken?.active) return { guard: broken, notes: [INSTALL_BUILTIN_SCRIPTS] };
  const { context, folder } = setup;
  const { home, configFile } = context;
  const env = { ...context.env, CLAUDE_PROJECT_DIR: id === 'claude' ? folder : undefined };
  const verdictOn = (tool_name: string, tool_input: Table): Verdict | undefined =>
    guardVerdict(() => ({ payload: { tool_name, tool_input }, env, home, cwd: folder, configFile }));
  const file = { file_path: resolve(folder, expandHome(home, input)) };
  // The question has no new text. The guard would take a Write without text for one that empties the file.
  const verdict = tool === 'Bash' ? verdictOn(tool, { command: input }) : verdictOn('Edit', file);
  const why = broken?.why ?? whyInactive(setup, id, tool);
  const dependsOnText = tool === 'Write' && !why && !verdict && verdictOn(tool, file);
  return {
    guard: { active: !why, why, decision: verdict?.decision ?? 'pass', reason: verdict && redact(verdict.reason) },
    notes: [!why && verdict ? GUARDED : [], dependsOnText ? DEPENDS_ON_TEXT : []].flat(),
  };
}

export function otherHooks(setup: Setup, id: ClientId, { tool }: ToolCall): string[] {
  const hooks = hooksOn(setup, id, tool).filter((hook) => !hook.ignored && !isGuard(hook));
  return [...new Set(hooks.map(({ file }) => contractHome(setup.context.home, file.path)))].map(
    (path) => `A hook in ${path} sees this call and can change the answer. dotrig does not run it.`,
  );
}
