import type { HookGrammar } from '../../clients/hooks.ts';
import { candidatesOf, matched, matchesAll } from '../../clients/matchers.ts';
import type { Client, Hook } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { contractHome } from '../../paths.ts';
import type { Scope } from '../scope.ts';
import type { CheckedCommand } from '../scripts/command.ts';

export interface CheckedHook extends CheckedCommand {
  hook: Hook;
  /** The same for two hooks that the client merges into one. */
  mergeKey?: string;
}

function overlap(grammar: HookGrammar, a: Hook, b: Hook): boolean {
  if (a.matcher === b.matcher || matchesAll(a.matcher) || matchesAll(b.matcher)) return true;
  if (grammar.unmatchedEvents.includes(a.event)) return true;
  const candidates = candidatesOf(grammar, a.event) ?? [];
  return matched(grammar, b.matcher, matched(grammar, a.matcher, candidates)).length > 0;
}

export function* checkRepeats(scope: Scope, client: Client, activeHooks: readonly CheckedHook[]): Check {
  const firstOf = new Map<string, CheckedHook>();
  for (const later of activeHooks) {
    const { hook } = later;
    const key = JSON.stringify([hook.event, later.identity, hook.handler.if]);
    const first = firstOf.get(key);
    if (!first) firstOf.set(key, later);
    else if ((!later.mergeKey || later.mergeKey !== first.mergeKey) && overlap(client.hooks, first.hook, hook)) {
      const { path, line } = first.hook.file.at(first.hook.path);
      const other = `${contractHome(scope.context.home, path)}${line ? `:${line}` : ''}`;
      const message = `This ${hook.event} hook runs twice: ${other} has the same command.`;
      yield finding('hook-runs-twice', hook.file.at(hook.path), message, 'Remove one of the two.');
    }
  }
}
