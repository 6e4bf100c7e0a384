import { MATCHED_VALUES, TOOL_EVENTS, UNMATCHED_EVENTS } from '../../clients/claude/hooks.ts';
import type { ClientId } from '../../clients/clients.ts';
import { contractHome } from '../../paths.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Scope } from '../scope.ts';
import type { Inspected } from '../scripts/command.ts';
import type { Hook } from './hooks-table.ts';
import { matched, matchesAll, TOOLS_OF } from './matchers.ts';

export interface Wired extends Inspected {
  hook: Hook;
  /** The same for two hooks that the client merges into one. */
  mergeKey?: string;
}

function overlap(client: ClientId, a: Hook, b: Hook): boolean {
  if (a.matcher === b.matcher || matchesAll(a.matcher) || matchesAll(b.matcher)) return true;
  if (UNMATCHED_EVENTS.includes(a.event)) return true;
  const candidates = TOOL_EVENTS.includes(a.event) ? TOOLS_OF[client] : (MATCHED_VALUES[a.event] ?? []);
  return matched(client, b.matcher, matched(client, a.matcher, candidates)).length > 0;
}

export function* checkRepeats(scope: Scope, client: ClientId, wired: readonly Wired[]): Check {
  const firstOf = new Map<string, Wired>();
  for (const later of wired) {
    const { hook } = later;
    const key = JSON.stringify([hook.event, later.identity, hook.handler.if]);
    const first = firstOf.get(key);
    if (!first) firstOf.set(key, later);
    else if ((!later.mergeKey || later.mergeKey !== first.mergeKey) && overlap(client, first.hook, hook)) {
      const { path, line } = first.hook.document.at(first.hook.path);
      const other = `${contractHome(scope.context.home, path)}${line ? `:${line}` : ''}`;
      const message = `This ${hook.event} hook runs twice: ${other} has the same command.`;
      yield finding('hook-runs-twice', hook.document.at(hook.path), message, 'Remove one of the two.');
    }
  }
}
