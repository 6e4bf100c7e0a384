// The `paths` of a rule: which patterns Claude Code takes from it, and which files they match.
import { MAX_BRACE_PATTERNS } from '../clients/claude/memory.ts';
import type { Work } from '../disk/work.ts';
import { lineNumber } from '../formats/edit/text.ts';
import type { Frontmatter, FrontmatterProblem } from '../formats/frontmatter.ts';
import { matchWithinLimit } from './matching.ts';

/** Why a rule that looks scoped is not. */
export type ScopeMistake =
  FrontmatterProblem | { kind: 'no-pattern' | 'dashes-in-value' | 'bare-returns' | 'wrong-key'; line: number };

export interface RuleScope {
  /** As written. None, if the rule always loads. */
  patterns: string[];
  line?: number;
  mistake?: ScopeMistake;
}

const PATHS_KEY = /^[ \t]*["']?paths["']? *:/m;
const OTHER_TOOLS_KEY = /^(?:paths?|globs?|applyTo)$/i;
const KEY_WINDOW = 131_072;
const MAX_EXPANDED_LENGTH = 4096;

function splitOutsideBraces(text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[{},]/g)) {
    if (mark !== ',') depth += mark === '{' ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, text.slice(start).trim()];
}

/** Undefined if the braces give more patterns than the client expands. */
export function expandBraces(pattern: string): string[] | undefined {
  const done = new Set<string>();
  const pending = [pattern];
  for (let next = pending.pop(), made = 1; next !== undefined; next = pending.pop()) {
    const group = /\{([^{}]+)\}/.exec(next);
    if (!group?.[1]) {
      done.add(next);
      continue;
    }
    const choices = group[1].split(',');
    made += choices.length - 1;
    if (made > MAX_BRACE_PATTERNS || next.length > MAX_EXPANDED_LENGTH) return undefined;
    const [head, tail] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
    pending.push(...choices.reverse().map((choice) => head + choice.trim() + tail));
  }
  return [...done];
}

/** The gitignore lines that a pattern stands for. */
function linesOf(pattern: string): string[] {
  return (expandBraces(pattern) ?? [pattern]).map((line) => line.replace(/\/\*\*$/, '')).filter(Boolean);
}

function patternsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return splitOutsideBraces(value).filter(Boolean);
  // The depth ends a list that holds itself through a YAML alias.
  return Array.isArray(value) && depth < 4 ? value.flatMap((item) => patternsIn(item, depth + 1)) : [];
}

function findMistake(head: string, { fields, raw, problem }: Frontmatter): ScopeMistake | undefined {
  const pathsAt = head.search(PATHS_KEY);
  const line = lineNumber(head, pathsAt);
  if (problem) return PATHS_KEY.test(raw ?? head) ? problem : undefined;
  if (Object.hasOwn(fields, 'paths')) return { kind: 'no-pattern', line };
  const key = Object.keys(fields).find((name) => OTHER_TOOLS_KEY.test(name) && fields[name]);
  if (key && fields.alwaysApply !== true) return { kind: 'wrong-key', line: lineNumber(head, head.indexOf(key)) };
  const closedInValue = raw !== undefined && /[^\n]$/.test(raw);
  return closedInValue && pathsAt !== -1
    ? { kind: 'dashes-in-value', line: lineNumber(raw, raw.length) + 1 }
    : undefined;
}

export function readScope(text: string, frontmatter: Frontmatter): RuleScope {
  if (/^---\r(?!\n)/.test(text) && PATHS_KEY.test(text.slice(0, KEY_WINDOW))) {
    return { patterns: [], mistake: { kind: 'bare-returns', line: 1 } };
  }
  if (frontmatter.raw === undefined && !frontmatter.problem) return { patterns: [] };
  const head = text.slice(0, KEY_WINDOW);
  const patterns = patternsIn(frontmatter.fields.paths);
  if (patterns.length === 0) return { patterns, mistake: findMistake(head, frontmatter) };
  const matchesAll = patterns.every((pattern) => linesOf(pattern).every((line) => line === '**'));
  return matchesAll ? { patterns: [] } : { patterns, line: lineNumber(head, head.search(PATHS_KEY)) };
}

/** To the client a class is a plain set: a leading `!` or `^` is a member, and `[:alpha:]` is no name. */
function withPlainClasses(line: string): string {
  return line.replace(/(?<!\\)\[([!^])([^\]]*)\]/g, '[$2\\$1]').replaceAll('[[:', '[\\[:');
}

/** `file` is relative to the rule's base. */
export function matchesScope(work: Work, patterns: readonly string[], file: string): boolean {
  const ignore = require('ignore') as typeof import('ignore');
  if (!ignore.isPathValid(file)) return false;
  return matchWithinLimit(work, patterns, () =>
    ignore().add(patterns.flatMap(linesOf).map(withPlainClasses)).ignores(file),
  );
}
