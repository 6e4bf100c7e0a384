import { attempt } from '../../errors.ts';
import type { Table } from '../../formats/config.ts';
import { sha256 } from '../../sha256.ts';
import { UNMATCHED_EVENTS } from '../claude/hooks.ts';
import type { HookGrammar } from '../hooks.ts';
import { each, names, oneOf, orNull, type TableShape } from '../shape.ts';
import { CODEX_EVENTS } from './generated.ts';

export { CODEX_EVENTS };

export const CODEX_HOOK_TYPES: Readonly<Record<string, TableShape>> = {
  command: {
    keys: {
      type: 'string',
      command: 'string',
      timeout: orNull('count'),
      async: 'boolean',
      ...each(orNull('string'), 'statusMessage commandWindows'),
      additionalContextLimit: orNull('count'),
      onFailure: orNull(oneOf('continue block')),
    },
    required: ['command'],
    partial: true,
  },
  mcp_tool: { keys: { server: 'string', tool: 'string' }, required: ['server', 'tool'], partial: true },
  prompt: { keys: {}, partial: true },
  agent: { keys: {}, partial: true },
};

export const CODEX_HOOK_GRAMMAR: HookGrammar = {
  events: CODEX_EVENTS,
  unmatchedEvents: [...UNMATCHED_EVENTS, ...names('Interrupt PreModelRequest PostModelRequest')],
  group: { keys: { matcher: orNull('string'), hooks: { list: 'any' } }, partial: true },
  types: CODEX_HOOK_TYPES,
  // `Edit` and `Write` both stand for `apply_patch`.
  tools: names('Bash apply_patch Edit Write Agent'),
  hasUnlistedTools: true,
  shellNames: names('shell exec exec_command local_shell'),
  nameList: /^[\w|]+$/,
  compile(matcher) {
    // Rust's syntax has inline flags, and no look-around.
    if (/\(\?<?[=!]/.test(matcher)) return undefined;
    return attempt(() => (matcher.startsWith('(?i)') ? new RegExp(matcher.slice(4), 'i') : new RegExp(matcher)));
  },
  hasCondition: false,
  pathVariables: () => [],
};

/** Codex skips a hook on one of these if its `onFailure` is "block". */
export const NON_BLOCKING_EVENTS = names('SessionEnd PreModelRequest PostModelRequest');

/** These get a few seconds at most. */
const CLOSING_EVENTS = names('SessionEnd Interrupt');
const CONTEXT_EVENTS = names('SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart');
const DEFAULT_CONTEXT_LIMIT = 2500;

function snakeCase(event: string): string {
  return event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
}

function effectiveTimeout(event: string, timeout: unknown): number {
  const [fallback, longest] = CLOSING_EVENTS.includes(event) ? [1, 3] : [600, Number.POSITIVE_INFINITY];
  return Math.min(Math.max(typeof timeout === 'number' ? timeout : fallback, 1), longest);
}

/** The key of a hook under `[hooks.state]`. */
export function trustKey(file: string, event: string, group: number, index: number): string {
  return `${file}:${snakeCase(event)}:${group}:${index}`;
}

/** What Codex records when a command hook is trusted: a hash of its definition, defaults filled in and keys sorted. */
export function trustHash(event: string, matcher: string | undefined, handler: Table): string {
  const hasMatcher = !CODEX_HOOK_GRAMMAR.unmatchedEvents.includes(event);
  const hasLimit = CONTEXT_EVENTS.includes(event) && handler.additionalContextLimit !== DEFAULT_CONTEXT_LIMIT;
  const definition = {
    event_name: snakeCase(event),
    hooks: [
      {
        additionalContextLimit: (hasLimit ? handler.additionalContextLimit : undefined) ?? undefined,
        async: handler.async ?? false,
        command: handler.command,
        onFailure: handler.onFailure ?? undefined,
        statusMessage: handler.statusMessage ?? undefined,
        timeout: effectiveTimeout(event, handler.timeout),
        type: 'command',
      },
    ],
    matcher: hasMatcher ? matcher : undefined,
  };
  return `sha256:${sha256(JSON.stringify(definition))}`;
}
