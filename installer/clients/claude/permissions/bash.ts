// A Bash call as Claude Code's rules see it: each command on its own, its files, and the line as a whole.

import { basename } from 'node:path';
import { asWritten, type Construct, type LineCommand, readShellLine } from '../../../formats/shell-line.ts';
import type { Start } from '../../start.ts';
import type { CallPart } from '../../tool-calls.ts';
import type { ClaudeConfig } from '../client.ts';
import { draftRule, type PermissionRule, parseRule, whyNotInForce } from '../rules.ts';
import { fileParts } from './bash-files.ts';
import { modeOf } from './outcome.ts';
import { commandPattern, coversAllOfBash, isWholeTool, matchesCommand, singleSpaced } from './patterns.ts';
import { commandFallback, needsExactRule, unwrappings } from './programs.ts';

type Part = CallPart<PermissionRule>;
type Covers = Part['covers'];

/** With one of these in the line, no rule for a command in it allows the line. */
const UNCHECKED: readonly Construct[] = [
  'syntax-error',
  'background',
  'group',
  'definition',
  'substitution',
  'variable',
  'braces',
  'escape',
  'here-document',
];

const valuesOf = (words: LineCommand): string[] => words.map(({ value }) => value);

/** A star in an exact rule would match anything. Before `:*` it is only a star. */
function exactRule(command: string): string {
  return `Bash(${command.replace(/[()\\]/g, '\\$&')}${command.includes('*') ? ':*' : ''})`;
}

/** With one of these in the line, not even a rule that spells the line out allows it. */
const NEVER_EXACT: readonly Construct[] = ['pipe', 'group', 'background'];

/** Whether a rule is for the whole tool, or spells the whole line out. */
function lineCover(line: string, constructs: ReadonlySet<Construct>): Covers {
  return (rule) => {
    const { tool, content } = parseRule(rule.text);
    if (tool !== 'Bash' || isWholeTool(content)) return coversAllOfBash(rule);
    const { kind, text } = commandPattern(content);
    if (kind === 'wildcard') return false;
    if (rule.list !== 'allow') return singleSpaced(text) === singleSpaced(line);
    return kind === 'exact' && text === line && !NEVER_EXACT.some((one) => constructs.has(one));
  };
}

/**
 * A deny or ask rule with a wildcard can match across a pipe, as `curl * | sh` does. The client tries this only when it
 * is about to ask, so not if other rules allow every command.
 */
function pipelineCover(claude: ClaudeConfig, line: string, commands: readonly Part[]): Covers {
  const isAllowed = (part: Part): boolean =>
    part.fallback === 'free' ||
    claude
      .rules()
      .some(
        (one) =>
          one.list === 'allow' &&
          !one.problem &&
          !whyNotInForce(claude, one) &&
          !coversAllOfBash(one) &&
          part.covers(one),
      );
  return (rule) => {
    const { tool, content } = parseRule(rule.text);
    if (tool !== 'Bash' || content === undefined || rule.list === 'allow') return false;
    if (commands.some((part) => part.covers(rule))) return false;
    return matchesCommand(commandPattern(content), line) && !(commands.length > 0 && commands.every(isAllowed));
  };
}

const EXPANSION = /^"?(?:\$\w+|\$\{.*\}|\$\(.*\)|`.*`)"?$/s;

/**
 * The forms of a command that deny and ask rules are matched against: as written, without quotes, without the program's
 * folder, and without its expansions.
 */
function spellingsToStop(command: LineCommand): string[] {
  const spellings = unwrappings(command, false).flatMap((form) => {
    const [program = '', ...args] = valuesOf(form);
    const certain = valuesOf(form.filter(({ text }) => !EXPANSION.test(text)));
    return [
      asWritten(form),
      ...[[program, ...args], [basename(program), ...args], certain].map((one) => one.join(' ')),
    ];
  });
  return [...new Set(spellings)];
}

function spellingsToAllow(command: LineCommand, isExact: boolean): string[] {
  const forms = unwrappings(command, true);
  if (!isExact) {
    const unquoted = forms.map((form) => form.map((word, at) => (at === 0 ? { ...word, text: word.value } : word)));
    return [...forms, ...unquoted].map(asWritten);
  }
  // `xargs` adds arguments, which an exact rule does not allow.
  const end = forms.findIndex(([first]) => first?.value === 'xargs') + 1;
  return forms.slice(0, end || undefined).map(asWritten);
}

function commandPart(start: Start, command: LineCommand, coversLine: Covers): Part {
  const toStop = spellingsToStop(command);
  const [toAllow, toAllowExactly] = [spellingsToAllow(command, false), spellingsToAllow(command, true)];
  const innermost = unwrappings(command, true).at(-1) ?? [];
  const coversCommand: Covers = ({ text, list }) => {
    const { tool, content } = parseRule(text);
    if (tool !== 'Bash' || content === undefined) return false;
    const pattern = commandPattern(content);
    if (list === 'allow' && pattern.kind !== 'exact' && needsExactRule(valuesOf(innermost))) return false;
    const allowing = pattern.kind === 'exact' ? toAllowExactly : toAllow;
    return (list === 'allow' ? allowing : toStop).some((spelling) => matchesCommand(pattern, spelling));
  };
  const hasXargs = command.slice(0, -innermost.length).some(({ value }) => value === 'xargs');
  const fallback = commandFallback(valuesOf(innermost));
  return {
    kind: 'command',
    text: asWritten(command),
    covers: (rule) => coversLine(rule) || coversCommand(rule),
    fallback: hasXargs && fallback !== 'needs-approval' ? 'client-decides' : fallback,
    narrowest: draftRule(start, exactRule(asWritten(command))),
  };
}

export function bashParts(start: Start, claude: ClaudeConfig, input: string): Part[] {
  const text = input.trim();
  const line = readShellLine(text);
  const coversLine = lineCover(text, line.constructs);
  const commands = line.commands.map((command) => commandPart(start, command, coversLine));
  const programs = line.commands.map((command) => valuesOf(unwrappings(command, false).at(-1) ?? []));

  const { files, hasMoved } = fileParts(start, claude, programs, line.files);
  const construct = UNCHECKED.find((one) => line.constructs.has(one));
  // After a `cd`, the client has checks of its own for git and for what is written.
  const hasOwnChecks =
    hasMoved && (programs.some(([name]) => name === 'git') || files.some(({ kind }) => kind === 'write'));
  const doubt = construct ? 'unchecked' : hasOwnChecks || commands.length === 0 ? 'client-decides' : undefined;
  const asksToEdit = commands.some(({ fallback }) => fallback === 'edit') && modeOf(claude) !== 'acceptEdits';
  const spansLine =
    line.constructs.has('pipe') || construct || asksToEdit
      ? pipelineCover(claude, text, construct ? [] : commands)
      : undefined;
  const whole: Part = {
    kind: 'call',
    text,
    covers: (rule) => (doubt !== undefined && coversLine(rule)) || (spansLine?.(rule) ?? false),
    fallback: doubt ?? 'free',
    construct,
    narrowest: construct === 'syntax-error' ? undefined : draftRule(start, exactRule(text)),
  };
  return [...commands, ...files, whole];
}
