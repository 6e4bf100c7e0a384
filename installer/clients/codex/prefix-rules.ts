// What Codex's rules for commands match. test/clients/explain-calls.test.ts checks this against the client.

import { basename, join } from 'node:path';
import type { Place } from '../../errors.ts';
import { asWritten, type LineCommand, readShellLine } from '../../formats/shell-line.ts';
import type { RuleList } from '../claude/schema.ts';
import type { Start } from '../start.ts';
import type { CallPart } from '../tool-calls.ts';
import type { PrefixRule } from './rules.ts';

/** A word in which the shell would expand nothing. */
const PLAIN_WORD = /^(?:'[^']*'|"(?:[^"\\$`]|\\[^"\\$`\n])*"|[^'"\\$`*?[\]{}~^#])+$/;

function isPlain(words: LineCommand): boolean {
  return words[0]?.text === words[0]?.value && words.every(({ text }) => PLAIN_WORD.test(text));
}

/** A program that is named by its path falls under the rules for its bare name, unless one for that path matches. */
function coverOf(
  [program = '', ...args]: readonly string[],
  rules: readonly PrefixRule[],
): (rule: PrefixRule) => boolean {
  const matches = (name: string, { pattern }: PrefixRule): boolean =>
    pattern.every((choices, at) => choices.some((choice) => choice === (at === 0 ? name : args[at - 1])));
  const hasOwnRule = rules.some((rule) => !rule.ignored && matches(program, rule));
  return (rule) => matches(program, rule) || (!hasOwnRule && matches(basename(program), rule));
}

/** Codex splits a line only if all of it is plain commands. Otherwise its rules see one call of the shell. */
export function codexParts({ context }: Start, rules: readonly PrefixRule[], input: string): CallPart<PrefixRule>[] {
  const place = (): Place => ({ path: join(context.codexDir, 'rules', 'default.rules') });
  const { commands, constructs } = readShellLine(input);
  const construct = [...constructs].find((one) => one !== 'pipe');
  const unquoted = input.replace(/'[^']*'|"[^"]*"/g, '');
  if (construct || commands.length === 0 || !commands.every(isPlain) || /#|\|&/.test(unquoted)) {
    const covers = coverOf(['/bin/bash', '-lc', input], rules);
    return [{ kind: 'call', text: input, covers, fallback: 'unchecked', construct }];
  }
  return commands.map((words) => {
    const values = words.map(({ value }) => value);
    const pattern = values.map((value) => [value]);
    const covers = coverOf(values, rules);
    const narrowest = (list: RuleList): PrefixRule => ({ list, pattern, place });
    return { kind: 'command', text: asWritten(words), covers, fallback: 'client-decides', narrowest };
  });
}
