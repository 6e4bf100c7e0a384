import { each, mapOf, names, oneOf, STRINGS, type TableShape } from '../shape.ts';

/** On `UNMATCHED_EVENTS` a hook runs whatever its matcher says. The same holds in Codex for the events that it has. */
export { CLAUDE_EVENTS, UNMATCHED_EVENTS } from './generated.ts';

/**
 * The events whose hooks can block a tool call. If such a hook is malformed, or stands outside `hooks`, the client
 * ignores the whole settings file.
 */
export const GATE_EVENTS = names('PreToolUse PermissionRequest');

/** In both clients, the matcher of these is compared with the name of a tool. */
export const TOOL_EVENTS = names('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied');

/** What the matcher is compared with, where that is a short closed list. */
export const MATCHED_VALUES: Readonly<Record<string, readonly string[]>> = {
  SessionStart: names('startup resume clear compact fork'),
  PreCompact: names('manual auto'),
  PostCompact: names('manual auto'),
};

function handler(required: string, keys: TableShape['keys']): TableShape {
  const common = { ...each('string', 'type if statusMessage'), timeout: 'positive', once: 'boolean' } as const;
  return { keys: { ...common, ...keys }, required: names(required), partial: true };
}

const onFailure = oneOf('continue block');

export const CLAUDE_HOOK_TYPES: Readonly<Record<string, TableShape>> = {
  command: handler('command', {
    ...each('boolean', 'async asyncRewake'),
    command: 'string',
    args: STRINGS,
    shell: oneOf('bash powershell'),
    onFailure,
  }),
  prompt: handler('prompt', { prompt: 'string', model: 'string', continueOnBlock: 'boolean' }),
  agent: handler('prompt', { prompt: 'string', model: 'string' }),
  http: handler('url', { url: 'url', headers: mapOf('string'), allowedEnvVars: STRINGS, onFailure }),
  mcp_tool: handler('server tool', { server: 'string', tool: 'string', input: mapOf('any'), onFailure }),
};

/** Only a hook on one of these gets `CLAUDE_ENV_FILE`. */
export const ENV_FILE_EVENTS = names('SessionStart Setup CwdChanged FileChanged');

/** Variables that people expect to hold the project's or the client's folder. Neither client sets them. */
export const IMAGINED_VARIABLES = names('CLAUDE_PROJECT_ROOT CLAUDE_PROJECT_PATH CLAUDE_HOME CODEX_PROJECT_DIR');
