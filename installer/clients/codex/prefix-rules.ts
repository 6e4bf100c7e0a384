// Codex's rules for commands, and what they match. test/clients/explain-calls.test.ts puts this to the client.

import { basename, join } from 'node:path';
import { readFile, readFolder } from '../../disk/files.ts';
import type { Place } from '../../errors.ts';
import { type Literal, parseRules, type RuleCall } from '../../formats/codex-rules.ts';
import { ConfigError, itemsOf, orConfigError, textsOf, valueAt } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { asWritten, type LineCommand, readShellLine } from '../../formats/shell-line.ts';
import type { RuleList } from '../claude/schema.ts';
import type { ConfigFolder, Ignored, Layer } from '../model.ts';
import type { CallPart, Rule } from '../ruling.ts';
import type { Start } from '../start.ts';
import type { CodexConfig } from './client.ts';

export interface PrefixRule extends Rule {
  /** For each word, what it may be. */
  pattern: string[][];
  place(): Place;
  ignored?: Ignored;
}

export interface PrefixRules {
  rules: PrefixRule[];
  /** Files that Codex cannot start with, and files that compute their rules, which only Codex can evaluate. */
  unread: (Place & { why: 'invalid' | 'program' })[];
}

const DECISIONS: Record<RuleList, string> = { allow: 'allow', ask: 'prompt', deny: 'forbidden' };

function ruleText(pattern: readonly (readonly string[])[], list: RuleList): string {
  const items = pattern.map((words) => JSON.stringify(words.length === 1 ? words[0] : words));
  return `prefix_rule(pattern = [${items.join(', ')}], decision = "${DECISIONS[list]}")`;
}

function prefixRule(pattern: string[][], decision: unknown, place: () => Place): PrefixRule | undefined {
  const list = (['allow', 'ask', 'deny'] as const).find((name) => DECISIONS[name] === decision);
  return list && pattern.length > 0 ? { list, pattern, text: ruleText(pattern, list), place } : undefined;
}

function fromCall({ args }: RuleCall, place: () => Place): PrefixRule | undefined {
  const wordsOf = (item: Literal): string[] =>
    Array.isArray(item) ? item.flatMap(wordsOf) : [item.replace(/\\(["'\\])/g, '$1')];
  const pattern = args.get('pattern') ?? args.get(0);
  const decision = args.get('decision') ?? args.get(1) ?? 'allow';
  return Array.isArray(pattern) ? prefixRule(pattern.map(wordsOf), decision, place) : undefined;
}

function readRulesFile({ disk }: Start, path: string, ignored: Ignored | undefined): PrefixRules {
  const unread = (why: 'invalid' | 'program', line?: number): PrefixRules => ({
    rules: [],
    unread: ignored ? [] : [{ path, line, why }],
  });
  const text = readFile(disk, path) ?? '';
  if (typeof text !== 'string') return unread('invalid');
  const calls = orConfigError(() => parseRules(text));
  if (calls instanceof ConfigError) return unread('invalid', calls.line);
  if (calls.length === 0 && /^[^#\n]*prefix_rule/m.test(text)) return unread('program');
  const rules: PrefixRule[] = [];
  for (const call of calls.filter(({ name }) => name === 'prefix_rule')) {
    const place = (): Place => ({ path, line: lineNumber(text, call.offset) });
    const rule = fromCall(call, place);
    if (!rule) return unread('invalid', place().line);
    rules.push({ ...rule, ignored });
  }
  return { rules, unread: [] };
}

function requiredRules({ data, at }: Layer): PrefixRule[] {
  const key = ['rules', 'prefix_rules'];
  return itemsOf(valueAt(data, key)).flatMap((entry, index) => {
    const pattern = itemsOf(valueAt(entry, ['pattern'])).map((word) =>
      textsOf([valueAt(word, ['token']) ?? valueAt(word, ['any_of']) ?? []].flat()),
    );
    return prefixRule(pattern, valueAt(entry, ['decision']), () => at([...key, index])) ?? [];
  });
}

export function prefixRules(start: Start, codex: CodexConfig): PrefixRules {
  const inFolder = ({ path: folder, ignored }: ConfigFolder): PrefixRules[] =>
    readFolder(start.disk, join(folder, 'rules'))
      .entries.filter(({ name, isFolder }) => name.endsWith('.rules') && !isFolder)
      .map(({ path, isLink }) => readRulesFile(start, path, ignored ?? (isLink ? { why: 'link' } : undefined)));
  const files = codex.folders().flatMap(inFolder);
  const requirements = codex.otherFiles().filter(({ kind }) => kind === 'codex-requirements');
  return {
    rules: [...requirements.flatMap(requiredRules), ...files.flatMap(({ rules }) => rules)],
    unread: files.flatMap(({ unread }) => unread),
  };
}

/** A server's lists of tools are the only rules that Codex has for a call to one. */
export function toolDenials(codex: CodexConfig, tool: string): PrefixRule[] {
  const [, server = '', name = ''] = /^mcp__(.+?)__(.+)/.exec(tool) ?? [];
  return Object.entries({ disabled_tools: true, enabled_tools: false }).flatMap(([list, stopsNamed]): PrefixRule[] => {
    const key = ['mcp_servers', server, list];
    const found = codex.value(key);
    if (!found || textsOf(found.value).includes(name) !== stopsNamed) return [];
    return [{ list: 'deny', pattern: [], text: key.join('.'), place: () => found.layer.at(key) }];
  });
}

/** Text in quotes, or text that the shell could do nothing with. */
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
    return [{ kind: 'call', text: input, covers, unruled: 'unchecked', construct }];
  }
  return commands.map((words) => {
    const values = words.map(({ value }) => value);
    const pattern = values.map((value) => [value]);
    const covers = coverOf(values, rules);
    const narrowest = (list: RuleList): PrefixRule => ({ list, pattern, text: ruleText(pattern, list), place });
    return { kind: 'command', text: asWritten(words), covers, unruled: 'judged', narrowest };
  });
}
