// Commands and skills are both prompts with frontmatter, and Claude Code treats their text alike.
import { basename, dirname, join } from 'node:path';
import { BUILT_IN_COMMANDS, PROMPT_KEYS } from '../../clients/claude/names.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { Definition } from '../../clients/model.ts';
import { pathExists, readFolder, realOf } from '../../disk/files.ts';
import { type FileView, linkAt } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { lineStart } from '../../formats/edit/text.ts';
import { checkFrontmatter, fenceAround, outsideCode, placeInBody, placeOfKey } from '../markdown.ts';
import { checkNamedScripts } from '../named-scripts.ts';
import type { Scope } from '../scope.ts';
import { checkModelField, checkToolList, toolList } from './tool-lists.ts';

/** The client leaves alone an escaped `$1`, a price, and an awk program. The first branch steps over the last. */
const SECOND_ARGUMENT = /\bawk\b[^'\n]*(?:'[^'{\n]*'[^'\n]*)?'[^'{\n]*\{[^']*'|(?<!\\)(\$1)(?!\w|[.,]\d)/g;
const FIRST_ARGUMENT = /(?<!\\)\$0(?!\w|[.,]\d)|\$ARGUMENTS\[0\]/;
const BACKUP = /(?:[.~](?:bak|backup|old|orig)(?:[.-]?\d[\d-]*)?|~| copy(?: \d+)?)$/i;
const OWN_FILE = /\$\{CLAUDE_SKILL_DIR\}"?\/([\w./-]*\w)(?![\w./-]*[<{$*[])/g;

const SHELL_FENCE = /^(?:(?:ba|z)?sh|shell|console|text|markdown|md)?$/;
const TAKES_OWN_ARGUMENTS = /^#!|^\s*(?:function +[\w:-]+|[\w:-]+ *\(\))|\b(?:ba)?sh -c\b|\bset --/m;
const PRICE_OR_SERIES =
  /^\$1(?:[–—-]\$?\d|\/\w|, \$2, \$3| (?:per|each|million|billion|USD|an? (?:hour|day|week|month|year))\b|`? [\w ]*\bgroup\b)/;
/** What stands before a `$1` on its line, where that is a price, a query's parameter or a pattern's group. */
const OTHER_MEANINGS = [
  /\b(?:costs?|costing|priced? at|pay|spend|charges?|(?:less|more) than|budget\W+(?:of|under)) ~?$/i,
  /\b(?:WHERE|VALUES|LIMIT)\b|\b(?:select|update|delete)\b.*\bwhere \w+ ?= ?$/,
  /\.(?:replace|replaceAll|g?sub)\(|\b(?:perl|sed|sd|rg|rewrite|RewriteRule)\b.*\(.*\)/,
  /\w\(\) *\{/,
];
const MOST_CHECKED = 100;
const MAX_LEAD = 200;

/** Whether a `$1` stands in a block where it has a meaning of its own: in a function, a script, or another language. */
function belongsToCode(body: string, offset: number): boolean {
  const open = fenceAround(body, offset);
  return !!open && (!SHELL_FENCE.test(open[1] ?? '') || TAKES_OWN_ARGUMENTS.test(body.slice(open.index, offset)));
}

function isPlainlyText(body: string, offset: number): boolean {
  const before = body.slice(Math.max(lineStart(body, offset), offset - MAX_LEAD), offset);
  return (
    belongsToCode(body, offset) ||
    PRICE_OR_SERIES.test(body.slice(offset, offset + 40)) ||
    OTHER_MEANINGS.some((pattern) => pattern.test(before))
  );
}

function* checkPlaceholders(file: Definition): Check {
  const { body, fields } = file;
  const [firstName] = toolList(fields.arguments);
  const takesFirst = FIRST_ARGUMENT.test(body) || (firstName !== undefined && body.includes(`$${firstName}`));
  const seconds =
    body.includes('$1') && !takesFirst ? [...body.matchAll(SECOND_ARGUMENT)].filter((match) => match[1]) : [];
  const takesAny = 'argument-hint' in fields || 'arguments' in fields || body.includes('$ARGUMENTS');
  const second = takesAny
    ? seconds[0]
    : seconds.slice(0, MOST_CHECKED).find(({ index }) => !isPlainlyText(body, index));
  if (second) {
    const message = 'Claude Code counts arguments from 0, and replaces `$1` with the second one, in code blocks too.';
    const fix = 'Write `$0` for the first argument, or `\\$1` to keep the text as it is.';
    yield finding('argument-numbering', placeInBody(file, second.index), message, fix);
  } else if (seconds[0]) {
    const message = `If this ${file.kind} is ever given two arguments, Claude Code replaces this \`$1\` with the second.`;
    yield finding(
      'placeholder-in-code',
      placeInBody(file, seconds[0].index),
      message,
      'Write `\\$1` to keep the text as it is.',
    );
  }
  const braced = /\$\{[01]\}/.exec(body);
  if (braced && 'argument-hint' in fields) {
    // In code it may be the shell's own.
    const isOnlyPlaceholder = outsideCode(body).includes(braced[0]) && !takesFirst && !body.includes('$ARGUMENTS');
    const message = `Claude Code does not replace ${quoted(braced[0])}.`;
    const code = isOnlyPlaceholder ? 'argument-numbering' : 'placeholder-literal';
    yield finding(code, placeInBody(file, braced.index), message, 'Write `$0` for the first argument.');
  }
}

function* checkOwnFiles(disk: FileView, file: Definition): Check {
  const { kind, path, body } = file;
  const folder = dirname(path);
  if (basename(path) !== SKILL_FILE) {
    const offset = body.indexOf('${CLAUDE_SKILL_DIR}');
    const message = `\${CLAUDE_SKILL_DIR} is replaced in skills only, so this ${kind} cannot find the file.`;
    if (offset !== -1)
      yield finding('skill-file-missing', placeInBody(file, offset), message, `Turn this ${kind} into a skill.`);
    return;
  }
  const besideTarget = linkAt(disk, path) === undefined ? [] : readFolder(disk, dirname(realOf(disk, path))).entries;
  const leftBehind = besideTarget.find(
    ({ name, isFolder }) => body.includes(isFolder ? `${name}/` : name) && !pathExists(disk, join(folder, name)),
  );
  if (leftBehind) {
    const message = `Only SKILL.md is linked, so the skill cannot find ${quoted(leftBehind.name)}, which is in the original folder.`;
    yield finding('skill-file-missing', { path }, message, 'Link the whole folder instead.');
    return;
  }
  const missing = [...body.matchAll(OWN_FILE)].find(([, name = '']) => !pathExists(disk, join(folder, name)));
  if (!missing) return;
  const message = `The skill refers to ${quoted(missing[1] ?? '')}, but its folder has no such file.`;
  yield finding('skill-file-missing', placeInBody(file, missing.index), message, 'Add the file, or correct the path.');
}

function* checkStrayFile({ kind, name, path }: Definition): Check {
  if (kind === 'skill' && BACKUP.test(name)) {
    const message = 'This backup loads as a skill of its own.';
    yield finding('backup-loaded', { path }, message, 'Move its folder out of skills/.');
  }
  if (kind === 'skill') return;
  const fix = 'Move it out of commands/.';
  if (name.split(':').some((part) => BACKUP.test(part) || part.startsWith('.'))) {
    yield finding('backup-loaded', { path }, `This hidden or backup file loads as /${name}.`, fix);
  } else if (/\/readme\.md$/i.test(path)) {
    yield finding('not-a-definition', { path }, `Claude Code offers this README as the command /${name}.`, fix);
  }
}

export function* checkPrompt(scope: Scope, file: Definition, ownEndpoint: boolean): Check {
  const { kind, name, fields, path } = file;
  yield* checkStrayFile(file);
  yield* checkFrontmatter(file, PROMPT_KEYS, `the ${kind} runs without its description, model and tools`);
  if (typeof fields.description === 'object' && fields.description !== null) {
    const message = '`description` reads as a list or a table, so Claude Code drops it.';
    yield finding('frontmatter-cut', placeOfKey(file, 'description'), message, 'Put the value in double quotes.');
  }
  if ('tools' in fields && !('allowed-tools' in fields)) {
    const message = `Claude Code ignores \`tools\` in a ${kind}.`;
    yield finding('key-misspelt', placeOfKey(file, 'tools'), message, 'Write `allowed-tools`.');
  }
  yield* checkToolList(file, 'allowed-tools');
  yield* checkModelField(file, ownEndpoint);
  yield* checkPlaceholders(file);
  // A folder that was left behind is one fault, however the skill spells its paths.
  const [missing] = checkOwnFiles(scope.disk, file);
  yield* missing ? [missing] : checkNamedScripts(scope, file);
  if (BUILT_IN_COMMANDS.includes(name)) {
    const message = `This ${kind} replaces Claude Code's own /${name}.`;
    yield finding('builtin-replaced', { path }, message, 'Rename yours to get the built-in command back.');
  }
}
