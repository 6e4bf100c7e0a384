// Commands and skills are both prompts with frontmatter, and Claude Code treats their text alike.
import { dirname, join } from 'node:path';
import { BUILT_IN_COMMANDS, PROMPT_KEYS } from '../../clients/claude/names.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { linkTarget, listFolder, realPath, statOf } from '../files.ts';
import { checkFrontmatter, type Markdown, outsideCode, placeInBody, placeOfKey } from '../markdown.ts';
import { quoted } from '../wording.ts';
import type { Definition } from './definitions.ts';
import { checkModelField, checkToolList, toolList } from './tool-lists.ts';

/** The client leaves alone an escaped `$1`, a price, and an awk program. The first branch steps over the last. */
const SECOND_ARGUMENT = /\bawk\b[^'\n]*(?:'[^'{\n]*'[^'\n]*)?'[^'{\n]*\{[^']*'|(?<!\\)(\$1)(?!\w|[.,]\d)/g;
const FIRST_ARGUMENT = /(?<!\\)\$0(?!\w|[.,]\d)|\$ARGUMENTS\[0\]/;
const OWN_FILE = /\$\{CLAUDE_SKILL_DIR\}"?\/([\w./-]*\w)(?![\w./-]*[<{$*[])/g;

function* checkPlaceholders(file: Markdown): Check {
  const { body, fields } = file;
  const [firstName] = toolList(fields.arguments);
  const takesFirst = FIRST_ARGUMENT.test(body) || (firstName !== undefined && body.includes(`$${firstName}`));
  const second = body.includes('$1') && !takesFirst && [...body.matchAll(SECOND_ARGUMENT)].find((match) => match[1]);
  if (second) {
    const message = 'Claude Code counts arguments from 0, and replaces `$1` with the second one, in code blocks too.';
    const fix = 'Write `$0` for the first argument, or `\\$1` to keep the text as it is.';
    yield finding('argument-numbering', placeInBody(file, second.index), message, fix);
  }
  const braced = /\$\{[01]\}/.exec(body);
  if (braced && 'argument-hint' in fields) {
    // In code it may be the shell's own.
    const isOnlyPlaceholder = outsideCode(body).includes(braced[0]) && !takesFirst && !body.includes('$ARGUMENTS');
    const message = `Claude Code does not replace ${quoted(braced[0])}.`;
    yield finding(
      isOnlyPlaceholder ? 'argument-numbering' : 'placeholder-literal',
      placeInBody(file, braced.index),
      message,
      'Write `$0` for the first argument.',
    );
  }
}

function* checkOwnFiles({ kind, file }: Definition): Check {
  const { path, body } = file;
  const folder = dirname(path);
  if (!path.endsWith('/SKILL.md')) {
    const offset = body.indexOf('${CLAUDE_SKILL_DIR}');
    const message = `\${CLAUDE_SKILL_DIR} is replaced in skills only, so in this ${kind} the path leads nowhere.`;
    if (offset !== -1) yield finding('skill-file-missing', placeInBody(file, offset), message, 'Make it a skill.');
    return;
  }
  const besideTarget = linkTarget(path) === undefined ? [] : quietly(listFolder(dirname(realPath(path)), ''));
  const leftBehind = besideTarget.find(
    ({ name, isFolder }) => body.includes(isFolder ? `${name}/` : name) && !statOf(join(folder, name)),
  );
  if (leftBehind) {
    const message = `Only SKILL.md is linked. The skill looks for ${quoted(leftBehind.name)} beside the link, where it is not.`;
    yield finding('skill-file-missing', { path }, message, 'Link the whole folder instead.');
    return;
  }
  const missing = [...body.matchAll(OWN_FILE)].find(([, name = '']) => !statOf(join(folder, name)));
  if (!missing) return;
  const message = `The skill refers to ${quoted(missing[1] ?? '')} in its folder, which does not exist.`;
  yield finding('skill-file-missing', placeInBody(file, missing.index), message, 'Add the file, or correct the path.');
}

export function* checkPrompt(definition: Definition, ownEndpoint: boolean): Check {
  const { kind, name, file } = definition;
  const { fields, path } = file;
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
  yield* checkOwnFiles(definition);
  if (BUILT_IN_COMMANDS.includes(name)) {
    yield finding(
      'builtin-replaced',
      { path },
      `It replaces Claude Code's own /${name}.`,
      'Rename it to have that back.',
    );
  }
}

/** The client loads a file once, whatever number of links lead to it. Returns those that it keeps. */
export function* withoutRepeatedFiles(prompts: readonly Definition[]): Check<Definition[]> {
  const kept = new Map<string, Definition>();
  for (const prompt of prompts) {
    const key = `${prompt.kind} ${realPath(prompt.file.path)}`;
    const first = kept.get(key);
    if (!first) kept.set(key, prompt);
    else if (first.name !== prompt.name) {
      const message = `/${prompt.name} and /${first.name} are one file, and Claude Code offers only one of the two names.`;
      yield finding('name-clash', { path: prompt.file.path }, message, 'Make one of them a copy, or remove it.');
    }
  }
  return [...kept.values()];
}
