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

function ruleFinding(rule: PrefixRule): Finding | undefined {
  const words = rule.pattern.flat();
  const kind = secretInCommand(words.join(' '));
  if (kind) return secretFinding(rule.place(), 'This rule', kind);
  const shown = (word: string): string => quoted(secretWords(words).includes(word) ? MASK : word);
  const star = starAsWildcard(rule);
  if (star !== undefined) {
    const message = `Codex's patterns have no wildcards, so ${shown(star)} matches only a literal * that the command has in quotes.`;
    const fix =
      'End the pattern before that word: a pattern matches whatever follows it. Or list the alternatives, as in `["push", "pull"]`.';
    return finding('codex-rule-never-matches', rule.place(), message, fix);
  }
  const joined = joinedWords(rule);
  if (joined === undefined) return undefined;
  const message = `Codex treats ${shown(joined)} as one word, so this rule does not stop that command.`;
  return finding('codex-rule-never-matches', rule.place(), message, 'Give each word its own item: `["git", "push"]`.');
}

function* checkRulesFile(disk: FileView, path: string): Check {
  const { rules, fault } = readRulesFile(disk, path);
  yield* rules.flatMap((rule) => ruleFinding(rule) ?? []);
  if (!fault) return;
  if (fault.why !== 'syntax') return yield unreadableFinding(path, fault, 'Codex does not start');
  const message = `This is not a valid rules file: ${redact(fault.error.message)}. So Codex does not start.`;
  const fix = 'Correct the file, and test it with `codex execpolicy check`.';
  yield finding('codex-rules-syntax', { path, line: fault.error.line }, message, fix);
}

export function* checkRules(disk: FileView, folder: ConfigFolder): Check {
  const root = join(folder.path, 'rules');
  for (const { name, path, isLink } of yield* checkContents(readFolder(disk, root), root, 'its rules do not apply')) {
    if (/\.(?:rule|star|codexpolicy)$/.test(name)) {
      const message = 'Codex reads only files that end in .rules, so the rules in this file do not apply.';
      yield finding('file-ignored', { path }, message, 'Rename the file to end in .rules.');
    } else if (name.endsWith('.rules') && isLink) {
      const message = 'This file is a link, so Codex silently skips it. The commands that it forbids can run.';
      yield finding('codex-needs-real-file', { path }, message, 'Copy the file here, or link the whole rules folder.');
    } else if (name.endsWith('.rules')) {
      yield* checkRulesFile(disk, path);
    }
  }
}
