import { basename, join, relative } from 'node:path';
import { MAX_BRACE_PATTERNS, RULES_FOLDER } from '../../clients/claude/memory.ts';
import type { Start } from '../../clients/start.ts';
import { pathExists } from '../../disk/files.ts';
import { untilWorkLimit } from '../../disk/work.ts';
import type { Code } from '../../findings/codes.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { grouped } from '../../formats/printable.ts';
import { expandBraces, type ScopeMistake } from '../scope.ts';
import type { Visit } from '../visit.ts';

const MISTAKES: Record<ScopeMistake['kind'], [code: Code, cause: string, fix: string]> = {
  unparsable: [
    'rule-frontmatter-lost',
    'The frontmatter does not parse',
    'Correct this line. A pattern that starts with * or { needs quotes, as in: - "**/*.ts"',
  ],
  'not-a-map': ['rule-frontmatter-lost', 'The frontmatter has no keys', 'Put a space after "paths:".'],
  'not-on-first-line': ['rule-frontmatter-lost', 'The frontmatter is not on line 1', 'Remove the lines above it.'],
  'never-closed': ['rule-frontmatter-lost', 'The frontmatter is never closed', 'End it with a line of ---.'],
  'too-long': ['rule-frontmatter-lost', 'The frontmatter is over 65,536 characters', 'Shorten it.'],
  'dashes-in-value': ['rule-frontmatter-lost', 'The --- in this value ends the frontmatter', 'Remove those dashes.'],
  'bare-returns': ['rule-frontmatter-lost', 'Its lines end in a bare CR', 'Save it with LF or CRLF line ends.'],
  'no-pattern': ['rule-unscoped', 'paths holds no pattern', 'List patterns in quotes, or remove the key.'],
  'wrong-key': ['rule-unscoped', 'Claude Code does not know this key', 'Rename it to paths.'],
};

const DEAD_PATTERNS: [shape: RegExp, fix: string][] = [
  [/^!?\.\.?\//, 'Write the pattern relative to the folder that holds .claude, without ./ or ../ in front.'],
  [
    /^(?:~|\/home|\/Users)\//,
    'Write the pattern relative to the folder that holds .claude: absolute paths do not match.',
  ],
  [/^[A-Za-z]:[\\/]/, 'Write the pattern relative to the folder that holds .claude: absolute paths do not match.'],
  [
    /^\$\{?(?:[A-Z_]+|workspace\w+)\}?\/.|\$\{[A-Z_]+\}/,
    'Write the pattern relative to the folder that holds .claude: no variable is expanded.',
  ],
  [/\w\\(?:\*\*|\*\.|\w)/, 'Separate folders with /, on Windows too.'],
  [
    /^\^|\.[*+]\\\.|\\\.\w+\$$|\(\w+(?:\|\w+)+\)/,
    'Write a glob, as in **/*.{ts,tsx}: regular expressions are not understood.',
  ],
  [/^["'`“‘].*["'`”’]$/, 'Take out the quotes that have become part of the pattern.'],
  [/[*.]\w{0,16} ?[;|] ?\S{0,64}[*/]/, 'Separate patterns with commas, or make them a list.'],
  [/[^:]\/\//, 'Take out the doubled slash.'],
  [/^[^{]*\}|\{[^}]*$/, 'Pair the braces.'],
  [/^\[[^\]]*[*/].*\]$/, 'Put quotes around each pattern inside the brackets.'],
  [/\n|\*(?:\S{0,64}\.[\w{},]{1,32})? +\S{0,64}[*/]/, 'Separate patterns with commas, or make them a list.'],
  [/[@+!?*]\([^)]{0,64}\|/, 'Use braces, as in {a,b}: extended globs are not understood.'],
  [/\{\w+\.\.\w+\}/, 'List the values, as in {1,2,3}: ranges are not expanded.'],
  [/(?<!\\)\[[!^]/, 'Exclude with a later !pattern: [!x] and [^x] do not negate.'],
  [/(?:^|\/)\[(?:\.\.\.\w+|[a-z][A-Za-z]+)\](?:\/|$)/, 'Put a backslash before each bracket of a folder name.'],
];

function fixForPattern(pattern: string): string | undefined {
  if (!expandBraces(pattern))
    return `Use fewer braces: past ${grouped(MAX_BRACE_PATTERNS)} patterns, none is expanded.`;
  return DEAD_PATTERNS.find(([shape]) => shape.test(pattern.slice(0, 1024)))?.[1];
}

/** A project's rule is matched from the folder that holds its `.claude`, so a pattern must not lead there again. */
function fixForBase({ root, disk }: Start, { path, source }: Visit, pattern: string): string | undefined {
  const base = path.slice(0, Math.max(path.lastIndexOf(`/${RULES_FOLDER}/`), 0));
  if (source !== 'project' || base === '') return undefined;
  const prefix = [base, relative(root, base)].find((one) => one !== '' && pattern.startsWith(`${one}/`));
  if (prefix === undefined || untilWorkLimit(() => pathExists(disk, join(base, prefix)))) return undefined;
  return `Write the pattern relative to the folder that holds .claude, without ${prefix}/ in front.`;
}

function patternFinding(start: Start, visit: Visit): Finding | undefined {
  const { path, document } = visit;
  const patterns = document?.scope.patterns ?? [];
  if (patterns.length > 0 && patterns.every((pattern) => pattern.startsWith('!'))) {
    const message = 'Every pattern in paths excludes files and none includes any, so the rule never loads.';
    return finding(
      'rule-pattern-dead',
      { path, line: document?.scope.line },
      message,
      'Add "**/*" as the first pattern.',
    );
  }
  for (const pattern of patterns) {
    const fix = fixForPattern(pattern) ?? fixForBase(start, visit, pattern);
    const shown = pattern.length > 60 ? `${pattern.slice(0, 60)}…` : pattern;
    const message = `The pattern "${shown}" misses the files that it seems to name, so the rule does not load for them.`;
    if (fix) return finding('rule-pattern-dead', { path, line: document?.scope.line }, message, fix);
  }
  return undefined;
}

function skippedFinding({ path, entry, outcome }: Visit): Finding | undefined {
  if (outcome === 'outside') {
    const message = 'It links outside the folder in which Claude Code starts, so it is skipped without a word.';
    return finding(
      'rule-link-outside',
      { path },
      message,
      'Replace the link with a copy, or move the link to ~/.claude/rules.',
    );
  }
  if (outcome !== 'extension') return undefined;
  const misnamed = basename(path.endsWith('.md') ? (entry.real ?? path) : path);
  const message = 'The rule does not load: its name, and the name of the file behind a link, must end in .md.';
  return finding('memory-name-near-miss', { path }, message, `Rename ${misnamed}.`);
}

export function ruleFinding(start: Start, visit: Visit): Finding | undefined {
  const { path, tree, outcome, importer, document } = visit;
  if (tree !== 'rule') return undefined;
  if (outcome === 'waits') return patternFinding(start, visit);
  if (importer) {
    if (outcome !== 'loads' || importer.visit.outcome !== 'waits') return undefined;
    const message = `@${importer.mention.path} always loads: a rule's \`paths\` do not apply to its imports.`;
    const fix = 'Give the imported file the same `paths`, or move its text into the rule.';
    return finding('rule-imports-unscoped', { path: importer.visit.path, line: importer.mention.line }, message, fix);
  }
  const mistake = document?.scope.mistake;
  if (outcome !== 'loads' || !mistake) return skippedFinding(visit);
  const [code, cause, fix] = MISTAKES[mistake.kind];
  return finding(code, { path, line: mistake.line }, `${cause}, so the rule is unscoped and always loads.`, fix);
}
