// A matcher is a list of exact names when it holds nothing but names and separators, and otherwise a regular expression.
import { MATCHED_VALUES, TOOL_EVENTS, UNMATCHED_EVENTS } from '../../clients/claude/hooks.ts';
import { CLAUDE_TOOLS, RETIRED_TOOLS } from '../../clients/claude/names.ts';
import type { ClientId } from '../../clients/clients.ts';
import { CODEX_MATCHED_TOOLS, CODEX_SHELL_NAMES } from '../../clients/codex/hooks.ts';
import type { Code } from '../codes.ts';
import { type Check, finding } from '../diagnosis.ts';
import { nearMiss } from '../spelling.ts';
import { listed, quoted } from '../wording.ts';
import type { Hook } from './hooks-table.ts';

type Verdict = [code: Code, message: string, fix: string];

const NAME_LIST = { claude: /^[\w|, -]+$/, codex: /^[\w|]+$/ };
export const TOOLS_OF = { claude: CLAUDE_TOOLS, codex: CODEX_MATCHED_TOOLS };
/** Trying a pattern on a name can take exponential time. Past these, the pattern is taken on trust. */
const MAX_PATTERN_LENGTH = 500;
const MAX_REPEATS = 4;

export function matchesAll(matcher: string | undefined): matcher is undefined | '' | '*' {
  return matcher === undefined || matcher === '' || matcher === '*';
}

function namesIn(client: ClientId, matcher: string): string[] | undefined {
  return NAME_LIST[client].test(matcher) ? matcher.split(/[|,]/).flatMap((name) => name.trim() || []) : undefined;
}

/** Codex uses Rust's syntax, which has inline flags and no look-around. */
function compile(client: ClientId, matcher: string): RegExp | undefined {
  if (client === 'codex' && /\(\?<?[=!]/.test(matcher)) return undefined;
  const ignoresCase = client === 'codex' && matcher.startsWith('(?i)');
  try {
    return ignoresCase ? new RegExp(matcher.slice(4), 'i') : new RegExp(matcher);
  } catch {
    return undefined;
  }
}

function isSafeToTry(matcher: string): boolean {
  const repeats = matcher.split('|').map((branch) => branch.match(/[*+{?]/g)?.length ?? 0);
  return matcher.length <= MAX_PATTERN_LENGTH && Math.max(...repeats) <= MAX_REPEATS && !/\)[*+{]/.test(matcher);
}

/** Those of the candidates that the matcher matches. */
export function matched(client: ClientId, matcher: string | undefined, candidates: readonly string[]): string[] {
  if (matchesAll(matcher)) return [...candidates];
  const exact = namesIn(client, matcher);
  if (exact) return candidates.filter((name) => exact.includes(name));
  const pattern = compile(client, matcher);
  return candidates.filter((name) => pattern && (!isSafeToTry(matcher) || pattern.test(name)));
}

/** How to correct a name that matches nothing. Undefined where it may be a tool that dotrig has not heard of. */
function correction(client: ClientId, name: string, known: readonly string[]): string | undefined {
  if (name.includes(' ')) return 'Separate names with |.';
  if (name.startsWith('mcp__')) return name.split('__')[2] ? undefined : `Write \`${name.replace(/_+$/, '')}__.*\`.`;
  if (client === 'codex' && CODEX_SHELL_NAMES.includes(name)) return 'Write `Bash`.';
  const meant = nearMiss(name, known) ?? known.find((tool) => tool === RETIRED_TOOLS.get(name));
  if (meant) return `Write \`${meant}\`.`;
  return CLAUDE_TOOLS.includes(name) || RETIRED_TOOLS.has(name) ? `Match ${listed(known, 'or')}.` : undefined;
}

function judgeNames(client: ClientId, given: string[], known: readonly string[]): Verdict | undefined {
  const strangers = given.filter((name) => !known.includes(name) && !/^mcp__.+__./.test(name));
  const someMatch = strangers.length < given.length;
  // Beside a name that matches, one from the other client or an older release costs nothing.
  const suspects = strangers.filter((name) => !someMatch || !(CLAUDE_TOOLS.includes(name) || RETIRED_TOOLS.has(name)));
  const [fix] = suspects.flatMap((name) => correction(client, name, known) ?? []);
  const subject = listed(suspects.map(quoted)) || 'A blank matcher';
  if (someMatch) return fix ? ['hook-matcher-suspect', `${subject} in the matcher matches nothing.`, fix] : undefined;
  const message = `${subject} matches nothing, so the hook never runs.`;
  if (fix) return ['hook-never-matches', message, fix];
  // Codex has many more tools than hooks are known to see, all in lower case.
  const mayExist = client === 'codex' && known === TOOLS_OF.codex && given.every((name) => /^[a-z]/.test(name));
  return mayExist ? undefined : ['hook-matcher-suspect', message, `Match ${listed(known, 'or')}.`];
}

/** The tools of MCP servers cannot be listed here, so a pattern passes unless it is plainly about something else. */
function mayBeForMcp(matcher: string, tools: readonly string[]): boolean {
  if (/mcp|__/.test(matcher)) return true;
  const namesATool = /^\W*[A-Z]/.test(matcher) || tools.some((name) => matcher.includes(name.toLowerCase()));
  const isRuleListOrFile = /^\w+\(|[, ]|\\\.\w/.test(matcher);
  return !namesATool && !isRuleListOrFile;
}

function judgePattern(client: ClientId, matcher: string, known: readonly string[]): Verdict | undefined {
  const hits = matched(client, matcher, known);
  const subject = `The matcher ${quoted(matcher)}`;
  if (hits.length === known.length && /^\w+\*$/.test(matcher)) {
    const message = `${subject} is a regular expression, in which * also means "none", so it matches every tool.`;
    return ['hook-matcher-suspect', message, `Write \`^${matcher.slice(0, -1)}\`.`];
  }
  if (hits.length > 0 || (known === TOOLS_OF[client] && mayBeForMcp(matcher, known))) return undefined;
  const isRule = /^\w+\(/.test(matcher) && client === 'claude';
  const fix = isRule
    ? "Match the tool's name alone, and put this rule in the hook's `if`."
    : 'Give exact names, joined by | alone.';
  return ['hook-never-matches', `${subject} matches nothing, so the hook never runs.`, fix];
}

function judge(client: ClientId, event: string, matcher: string): Verdict | undefined {
  if (UNMATCHED_EVENTS.includes(event)) {
    return ['hook-note', `${event} ignores its matcher, so the hook runs every time.`, 'Remove the matcher.'];
  }
  const exact = namesIn(client, matcher);
  // FileChanged takes file names.
  if (!exact && event !== 'FileChanged' && !compile(client, matcher)) {
    const message = `The matcher ${quoted(matcher)} is not a valid regular expression, so the hook never runs.`;
    return ['hook-never-matches', message, 'Give names joined by |, or a pattern such as `mcp__.*`.'];
  }
  const known = TOOL_EVENTS.includes(event) ? TOOLS_OF[client] : MATCHED_VALUES[event];
  if (!known) return undefined;
  return exact ? judgeNames(client, exact, known) : judgePattern(client, matcher, known);
}

export function* checkMatcher(client: ClientId, { document, event, group, index, matcher }: Hook): Check {
  if (index > 0 || matchesAll(matcher)) return;
  const verdict = judge(client, event, matcher);
  if (!verdict) return;
  const [code, message, fix] = verdict;
  yield finding(code, document.at(['hooks', event, group, 'matcher']), message, fix);
}
