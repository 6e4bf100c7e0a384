import { join } from 'node:path';
import { PREFIX_RULE_ARGUMENTS, RULE_DECISIONS, RULE_FUNCTIONS } from '../../clients/codex/rules.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { readFile, readFolder } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { listed, quoted } from '../../findings/wording.ts';
import { parseRules, type RuleCall } from '../../formats/codex-rules.ts';
import { ConfigError } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { checkContents } from '../files.ts';

function problemOf({ name, args }: RuleCall): string | undefined {
  if (!RULE_FUNCTIONS.includes(name)) return `there is no function ${quoted(name)}`;
  if (name !== 'prefix_rule') return undefined;
  const unknown = [...args.keys()].find((key) => typeof key === 'string' && !PREFIX_RULE_ARGUMENTS.includes(key));
  if (unknown !== undefined) return `prefix_rule takes no ${quoted(String(unknown))}`;
  const pattern = args.get('pattern') ?? args.get(0);
  if (!Array.isArray(pattern) || pattern.length === 0) return '`pattern` must be a list of words';
  const decision = args.get('decision') ?? args.get(1) ?? 'allow';
  if (!RULE_DECISIONS.some((known) => known === decision))
    return `\`decision\` must be ${listed(RULE_DECISIONS.map(quoted), 'or')}`;
  return args.get('justification') === '' ? '`justification` is empty' : undefined;
}

/** A word after a flag can rightly hold spaces, as in `bash -c`, and so can a path. */
function joinedWords({ name, args }: RuleCall): string | undefined {
  const pattern = args.get('pattern') ?? args.get(0);
  const decision = args.get('decision') ?? args.get(1) ?? 'allow';
  if (name !== 'prefix_rule' || decision === 'allow' || !Array.isArray(pattern)) return undefined;
  const words = pattern.flat().filter((word) => typeof word === 'string');
  return words.find((word, index) => /^[\w-]+ \S/.test(word) && !words[index - 1]?.startsWith('-'));
}

function* checkRulesFile(disk: FileView, path: string): Check {
  const text = readFile(disk, path) ?? '';
  if (typeof text !== 'string') return yield unreadableFinding(path, text, 'Codex does not start');
  try {
    for (const call of parseRules(text)) {
      const problem = problemOf(call);
      if (problem) throw new ConfigError(problem, lineNumber(text, call.offset));
      const joined = joinedWords(call);
      if (joined === undefined) continue;
      const message = `Codex takes ${quoted(joined)} for one word, so this rule does not stop that command.`;
      const place = { path, line: lineNumber(text, call.offset) };
      yield finding('codex-rule-never-matches', place, message, 'Give each word its own item: `["git", "push"]`.');
    }
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const message = `It is not a valid rules file: ${error.message}. So Codex does not start.`;
    const fix = 'Correct it. `codex execpolicy check` tests a file.';
    yield finding('codex-rules-syntax', { path, line: error.line }, message, fix);
  }
}

export function* checkRules(disk: FileView, folder: ConfigFolder): Check {
  const root = join(folder.path, 'rules');
  for (const { name, path, isLink } of yield* checkContents(readFolder(disk, root), root, 'its rules are off')) {
    if (/\.(?:rule|star|codexpolicy)$/.test(name)) {
      const message = 'Codex reads only files that end in .rules, so these are off.';
      yield finding('file-ignored', { path }, message, 'Rename it.');
    } else if (name.endsWith('.rules') && isLink) {
      const message = 'It is a link, so Codex skips it without a word, and the commands that it forbids run.';
      yield finding('codex-needs-real-file', { path }, message, 'Copy the file here, or link the whole rules folder.');
    } else if (name.endsWith('.rules')) {
      yield* checkRulesFile(disk, path);
    }
  }
}
