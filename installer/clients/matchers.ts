// A matcher is a list of exact names when it holds nothing but names and separators, and otherwise a regular expression.
import { MATCHED_VALUES, TOOL_EVENTS } from './claude/hooks.ts';
import type { HookGrammar } from './hooks.ts';

/** Trying a pattern on a name can take exponential time. Past these, the pattern is taken on trust. */
const MAX_PATTERN_LENGTH = 500;
const MAX_REPEATS = 4;

export function matchesAll(matcher: string | undefined): matcher is undefined | '' | '*' {
  return matcher === undefined || matcher === '' || matcher === '*';
}

export function namesIn(grammar: HookGrammar, matcher: string): string[] | undefined {
  return grammar.nameList.test(matcher) ? matcher.split(/[|,]/).flatMap((name) => name.trim() || []) : undefined;
}

function isSafeToTry(matcher: string): boolean {
  const repeats = matcher.split('|').map((branch) => branch.match(/[*+{?]/g)?.length ?? 0);
  return matcher.length <= MAX_PATTERN_LENGTH && Math.max(...repeats) <= MAX_REPEATS && !/\)[*+{]/.test(matcher);
}

/** Those of the candidates that the matcher matches. */
export function matched(grammar: HookGrammar, matcher: string | undefined, candidates: readonly string[]): string[] {
  if (matchesAll(matcher)) return [...candidates];
  const exact = namesIn(grammar, matcher);
  if (exact) return candidates.filter((name) => exact.includes(name));
  const pattern = grammar.compile(matcher);
  return candidates.filter((name) => pattern && (!isSafeToTry(matcher) || pattern.test(name)));
}

/** What a matcher on this event is compared with. Undefined where that is no closed list. */
export function candidatesOf(grammar: HookGrammar, event: string): readonly string[] | undefined {
  return TOOL_EVENTS.includes(event) ? grammar.tools : MATCHED_VALUES[event];
}
