import { join } from 'node:path';
import { type PrefixRule, readRulesFile } from '../../clients/codex/rules.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { readFolder } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { type Check, type Finding, finding } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { quoted } from '../../findings/wording.ts';
import { secretWords } from '../../formats/secrets/values.ts';
import { MASK, redact, secretInCommand } from '../../formats/secrets.ts';
import { checkContents } from '../files.ts';
import { secretFinding } from '../rule-secret.ts';

/** After these, a star is the program's own, and stands in quotes on the command line. */
const TAKES_PATTERN =
  /^(?:-i?(?:name|path|regex)|-[gekl]|--(?:i?glob|include|exclude|filter|pattern|list|match|grep|tests)|keys|match)$/i;
const TAKES_A_LINE = /^(?:ssh|watch|eval|echo|sqlite3|psql)$/;
const SEARCHERS = /^(?:rg|grep|fd|sed|awk|jq)$/;

/** Codex saves the commands that the user approves as allow rules, and their quoted arguments can hold stars. */
function starAsWildcard({ list, pattern }: PrefixRule): string | undefined {
  const isMeant = (word: string, at: number): boolean => {
    if (!word.includes('*') || pattern[at - 1]?.some((one) => TAKES_PATTERN.test(one))) return false;
    if (at === 0 || /^\*+$/.test(word)) return true;
    if (/\s/.test(word) || SEARCHERS.test(pattern[0]?.[0] ?? '')) return false;
    return list !== 'allow' || (at === 1 ? /^[\w-]+\*$|^\.\*$/ : /[\w-]:\*$|^\.\*$/).test(word);
  };
  return pattern.flatMap((words, at) => words.filter((word) => isMeant(word, at)))[0];
}

/** A word after a flag can rightly hold spaces, as in `bash -c`, and so can a path or the command for `ssh`. */
function joinedWords({ list, pattern }: PrefixRule): string | undefined {
  const words = list === 'allow' || TAKES_A_LINE.test(pattern[0]?.[0] ?? '') ? [] : pattern.flat();
  return words.find((word, index) => /^[\w-]+ \S/.test(word) && !words[index - 1]?.startsWith('-'));
}

function judgeRule(rule: PrefixRule): Finding | undefined {
  const words = rule.pattern.flat();
  const kind = secretInCommand(words.join(' '));
  if (kind) return secretFinding(rule.place(), 'This rule', kind);
  const shown = (word: string): string => quoted(secretWords(words).includes(word) ? MASK : word);
  const star = starAsWildcard(rule);
  if (star !== undefined) {
    const message = `Codex's patterns have no wildcards, so ${shown(star)} matches only that very text, in quotes.`;
    const fix = 'End the pattern before it, which covers any further words, or list the choices: `["push", "pull"]`.';
    return finding('codex-rule-never-matches', rule.place(), message, fix);
  }
  const joined = joinedWords(rule);
  if (joined === undefined) return undefined;
  const message = `Codex takes ${shown(joined)} for one word, so this rule does not stop that command.`;
  return finding('codex-rule-never-matches', rule.place(), message, 'Give each word its own item: `["git", "push"]`.');
}

function* checkRulesFile(disk: FileView, path: string): Check {
  const { rules, fault } = readRulesFile(disk, path);
  yield* rules.flatMap((rule) => judgeRule(rule) ?? []);
  if (!fault) return;
  if (fault.why !== 'syntax') return yield unreadableFinding(path, fault, 'Codex does not start');
  const message = `It is not a valid rules file: ${redact(fault.error.message)}. So Codex does not start.`;
  const fix = 'Correct it. `codex execpolicy check` tests a file.';
  yield finding('codex-rules-syntax', { path, line: fault.error.line }, message, fix);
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
