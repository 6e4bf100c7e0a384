// Matchers that match nothing, or more than was meant.
import { CLAUDE_TOOLS, RETIRED_TOOLS } from '../../clients/claude/names.ts';
import type { HookGrammar } from '../../clients/hooks.ts';
import { candidatesOf, matched, matchesAll, namesIn } from '../../clients/matchers.ts';
import type { Client, Hook } from '../../clients/model.ts';
import type { Code } from '../../findings/codes.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, nearMiss, quoted } from '../../findings/wording.ts';

type MatcherProblem = [code: Code, message: string, fix: string];

/** How to correct a name that matches nothing. Undefined where it may be a tool that dotrig has not heard of. */
function correction(grammar: HookGrammar, name: string, known: readonly string[]): string | undefined {
  if (name.includes(' ')) return 'Separate names with |.';
  if (name.startsWith('mcp__')) return name.split('__')[2] ? undefined : `Write \`${name.replace(/_+$/, '')}__.*\`.`;
  if (grammar.shellNames.includes(name)) return 'Write `Bash`.';
  const meant = nearMiss(name, known) ?? known.find((tool) => tool === RETIRED_TOOLS.get(name));
  if (meant) return `Write \`${meant}\`.`;
  return CLAUDE_TOOLS.includes(name) || RETIRED_TOOLS.has(name) ? `Match ${listed(known, 'or')}.` : undefined;
}

function problemInNames(grammar: HookGrammar, given: string[], known: readonly string[]): MatcherProblem | undefined {
  const unknown = given.filter((name) => !known.includes(name) && !/^mcp__.+__./.test(name));
  const someMatch = unknown.length < given.length;
  // Beside a name that matches, one from the other client or an older release costs nothing.
  const suspects = unknown.filter((name) => !someMatch || !(CLAUDE_TOOLS.includes(name) || RETIRED_TOOLS.has(name)));
  const [fix] = suspects.flatMap((name) => correction(grammar, name, known) ?? []);
  const subject = listed(suspects.map(quoted)) || 'A blank matcher';
  if (someMatch) return fix ? ['hook-matcher-suspect', `${subject} in the matcher matches nothing.`, fix] : undefined;
  const message = `${subject} matches nothing, so the hook never runs.`;
  if (fix) return ['hook-never-matches', message, fix];
  const mayExist = grammar.hasUnlistedTools && known === grammar.tools && given.every((name) => /^[a-z]/.test(name));
  return mayExist ? undefined : ['hook-matcher-suspect', message, `Match ${listed(known, 'or')}.`];
}

/** The tools of MCP servers cannot be listed here, so a pattern passes unless it is plainly about something else. */
function mayBeForMcp(matcher: string, tools: readonly string[]): boolean {
  if (/mcp|__/.test(matcher)) return true;
  const namesATool = /^\W*[A-Z]/.test(matcher) || tools.some((name) => matcher.includes(name.toLowerCase()));
  const isRuleListOrFile = /^\w+\(|[, ]|\\\.\w/.test(matcher);
  return !namesATool && !isRuleListOrFile;
}

function problemInPattern(grammar: HookGrammar, matcher: string, known: readonly string[]): MatcherProblem | undefined {
  const hits = matched(grammar, matcher, known);
  const subject = `The matcher ${quoted(matcher)}`;
  if (hits.length === known.length && /^\w+\*$/.test(matcher)) {
    const message = `${subject} is a regular expression, where * means "zero or more of the previous letter". So it matches every tool.`;
    return ['hook-matcher-suspect', message, `Write \`^${matcher.slice(0, -1)}\`.`];
  }
  if (hits.length > 0 || (known === grammar.tools && mayBeForMcp(matcher, known))) return undefined;
  const isRule = /^\w+\(/.test(matcher) && grammar.hasCondition;
  const fix = isRule
    ? "Match the tool's name alone, and put this rule in the hook's `if`."
    : 'Give exact names, joined by | without spaces.';
  return ['hook-never-matches', `${subject} matches nothing, so the hook never runs.`, fix];
}

function problemIn(grammar: HookGrammar, event: string, matcher: string): MatcherProblem | undefined {
  if (grammar.unmatchedEvents.includes(event)) {
    return ['hook-note', `${event} ignores its matcher, so the hook runs every time.`, 'Remove the matcher.'];
  }
  const exact = namesIn(grammar, matcher);
  // FileChanged takes file names.
  if (!exact && event !== 'FileChanged' && !grammar.compile(matcher)) {
    const message = `The matcher ${quoted(matcher)} is not a valid regular expression, so the hook never runs.`;
    return ['hook-never-matches', message, 'Give names joined by |, or a pattern such as `mcp__.*`.'];
  }
  const known = candidatesOf(grammar, event);
  if (!known) return undefined;
  return exact ? problemInNames(grammar, exact, known) : problemInPattern(grammar, matcher, known);
}

export function* checkMatcher({ hooks: grammar }: Client, { file, event, group, index, matcher }: Hook): Check {
  if (index > 0 || matchesAll(matcher)) return;
  const problem = problemIn(grammar, event, matcher);
  if (!problem) return;
  const [code, message, fix] = problem;
  yield finding(code, file.at(['hooks', event, group, 'matcher']), message, fix);
}
