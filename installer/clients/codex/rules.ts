// Codex's rules for commands, as it reads them from `rules/` and from requirements.toml.

import { join } from 'node:path';
import { readFile, readFolder, type Unreadable } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import type { Place } from '../../errors.ts';
import { type Literal, parseRules, type RuleCall } from '../../formats/codex-rules.ts';
import { ConfigError, itemsOf, orConfigError, textsOf, valueAt } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { RULE_LISTS, type RuleList } from '../claude/schema.ts';
import type { Ignored, Layer, Unparsable } from '../model.ts';
import type { CodexConfig } from './client.ts';

const FUNCTIONS = ['prefix_rule', 'network_rule', 'host_executable'];
const ARGUMENTS = ['pattern', 'decision', 'match', 'not_match', 'justification'];
export const DECISIONS: Record<RuleList, string> = { allow: 'allow', ask: 'prompt', deny: 'forbidden' };

export interface PrefixRule {
  list: RuleList;
  /** For each word, what it may be. */
  pattern: string[][];
  place: () => Place;
  ignored?: Ignored;
}

interface RulesFile {
  path: string;
  /** Up to the first fault. */
  rules: PrefixRule[];
  /** Why Codex does not start with this file. */
  fault?: Unreadable | Unparsable;
  /** It computes its rules, which only Codex can evaluate. */
  isProgram?: boolean;
}

const listOf = (decision: unknown): RuleList | undefined => RULE_LISTS.find((list) => DECISIONS[list] === decision);

function wordsOf(item: Literal): string[] {
  return Array.isArray(item) ? item.flatMap(wordsOf) : [item.replace(/\\(["'\\])/g, '$1')];
}

/** Throws a `ConfigError`, as the parser does. */
function fromCall({ name, args }: RuleCall, place: () => Place): PrefixRule[] {
  const invalid = (problem: string): ConfigError => new ConfigError(problem, place().line);
  if (!FUNCTIONS.includes(name)) throw invalid(`there is no function \`${name}\``);
  if (name !== 'prefix_rule') return [];
  const unknown = [...args.keys()].find((key) => typeof key === 'string' && !ARGUMENTS.includes(key));
  if (unknown !== undefined) throw invalid(`prefix_rule takes no \`${unknown}\``);
  const pattern = args.get('pattern') ?? args.get(0);
  if (!Array.isArray(pattern) || pattern.length === 0) throw invalid('`pattern` must be a list of words');
  const list = listOf(args.get('decision') ?? args.get(1) ?? 'allow');
  if (!list) throw invalid('`decision` must be `allow`, `prompt` or `forbidden`');
  if (args.get('justification') === '') throw invalid('`justification` is empty');
  return [{ list, pattern: pattern.map(wordsOf), place }];
}

export function readRulesFile(disk: FileView, path: string): RulesFile {
  const text = readFile(disk, path) ?? '';
  if (typeof text !== 'string') return { path, rules: [], fault: text };
  const rules: PrefixRule[] = [];
  const calls = orConfigError(() =>
    parseRules(text).map((call) =>
      rules.push(...fromCall(call, () => ({ path, line: lineNumber(text, call.offset) }))),
    ),
  );
  if (calls instanceof ConfigError) return { path, rules, fault: { why: 'syntax', error: calls } };
  return { path, rules, isProgram: calls.length === 0 && /^[^#\n]*prefix_rule/m.test(text) };
}

function requiredRules({ data, at }: Layer): PrefixRule[] {
  const key = ['rules', 'prefix_rules'];
  return itemsOf(valueAt(data, key)).flatMap((entry, index) => {
    const list = listOf(valueAt(entry, ['decision']));
    const pattern = itemsOf(valueAt(entry, ['pattern'])).map((word) =>
      textsOf([valueAt(word, ['token']) ?? valueAt(word, ['any_of']) ?? []].flat()),
    );
    return list && pattern.length > 0 ? { list, pattern, place: () => at([...key, index]) } : [];
  });
}

/** `unread` are the files that Codex loads, and whose rules dotrig cannot tell. */
export function prefixRules(disk: FileView, codex: CodexConfig): { rules: PrefixRule[]; unread: RulesFile[] } {
  const files = codex.folders().flatMap((folder) =>
    readFolder(disk, join(folder.path, 'rules'))
      .entries.filter(({ name, isFolder }) => name.endsWith('.rules') && !isFolder)
      .map(({ path, isLink }) => {
        const ignored: Ignored | undefined = folder.ignored ?? (isLink ? { why: 'link' } : undefined);
        return { ...readRulesFile(disk, path), ignored };
      }),
  );
  const requirements = codex.otherFiles().filter(({ kind }) => kind === 'codex-requirements');
  return {
    rules: [
      ...requirements.flatMap(requiredRules),
      ...files.flatMap(({ rules, fault, ignored }) => (fault ? [] : rules.map((rule) => ({ ...rule, ignored })))),
    ],
    unread: files.filter(({ fault, isProgram, ignored }) => !ignored && (fault || isProgram)),
  };
}
