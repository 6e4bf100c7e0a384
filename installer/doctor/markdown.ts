// Checks of a Markdown file's frontmatter, and helpers that find places in its body.

import type { Definition, Ignored } from '../clients/model.ts';
import type { Place } from '../errors.ts';
import { type Check, finding } from '../findings/finding.ts';
import { nearMiss, quoted } from '../findings/wording.ts';
import { lineNumber } from '../formats/edit/text.ts';

const REQUOTE = 'Write each field on one line, as in `key: "value"`.';

export const PROBLEMS: Record<Extract<Ignored, { why: 'frontmatter' }>['problem'], [problem: string, fix: string]> = {
  'not-on-first-line': ['does not start on the first line', 'Remove everything above the first `---`.'],
  'never-closed': ['is never closed', 'End it with a line of `---`.'],
  'too-long': ['is too long', 'Move long text into the body.'],
  unparsable: ['cannot be parsed', REQUOTE],
  'not-a-map': ['is not a list of `key: value` lines', REQUOTE],
  tab: ['is indented with a tab', 'Indent with spaces.'],
  star: ['has a value that starts with *', 'Put the value in double quotes.'],
  'repeated-key': ['repeats a key', 'Keep one of the two.'],
};

/** Keys of other tools that happen to be one letter away from a known one. */
const FOREIGN_KEYS = ['mode', 'content', 'agents', 'path', 'skill', 'colors'];
/** In these, ` #` is more likely part of the text than the start of a comment. */
const PROSE_KEYS = ['description', 'argument-hint', 'when_to_use'];

export function placeOfKey({ path, text }: Definition, key: string): Place {
  const offset = text.indexOf(`\n${key}:`);
  return { path, line: offset === -1 ? 1 : lineNumber(text, offset + 1) };
}

export function placeInBody({ path, text, body }: Definition, offset: number): Place {
  return { path, line: lineNumber(text, text.length - body.length + offset) };
}

function* checkCuts(file: Definition, raw: string): Check {
  if (raw !== '' && !raw.endsWith('\n')) {
    const line = lineNumber(file.text, file.text.indexOf(raw) + raw.length);
    const message = 'Three dashes end the frontmatter, even inside a value, so the rest of the frontmatter is lost.';
    yield finding(
      'frontmatter-cut',
      { path: file.path, line },
      message,
      'Replace the three dashes with one, or remove them.',
    );
  }
  for (const key of PROSE_KEYS) {
    const value = file.fields[key];
    const written = new RegExp(`^${key}:[ \\t]+([^"'|>\\s].*)`, 'm').exec(raw)?.[1];
    const isWhole = Array.isArray(value) || (typeof value === 'string' && value.includes(' #'));
    if (written && /(?:^|\s)#/.test(written) && !isWhole) {
      const message = `\` #\` starts a comment, so the rest of \`${key}\` is lost.`;
      yield finding('frontmatter-cut', placeOfKey(file, key), message, 'Put the value in double quotes.');
    }
  }
}

/** Returns false when every field is lost. `loss` says what comes of that. */
export function* checkFrontmatter(file: Definition, keys: readonly string[], loss: string): Check<boolean> {
  const { path, problem, raw, fields, text } = file;
  // Text may open with a horizontal rule, which is no attempt at frontmatter.
  if (problem && /^[\w-]+:/m.test(raw ?? text.slice(0, 2048))) {
    const [what, fix] = PROBLEMS[problem.kind];
    yield finding('frontmatter-lost', { path, line: problem.line }, `The frontmatter ${what}, so ${loss}.`, fix);
    return false;
  }
  if (raw !== undefined) yield* checkCuts(file, raw);
  for (const key of Object.keys(fields).filter((name) => !keys.includes(name) && !FOREIGN_KEYS.includes(name))) {
    const meant = nearMiss(key, keys);
    if (!meant || meant in fields) continue;
    yield finding('key-misspelt', placeOfKey(file, key), `Claude Code ignores ${quoted(key)}.`, `Write \`${meant}\`.`);
  }
  return true;
}

const CODE_OR_COMMENT =
  /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|^(?: {4}|\t).*|`[^`\n]*`|<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;

/** The text with its code and comments blanked. Offsets stay as they are. */
export function outsideCode(markdown: string): string {
  return markdown.replace(CODE_OR_COMMENT, (code) => ' '.repeat(code.length));
}

/** The line that opens the code block at an offset, with its language as the first group. */
export function fenceAround(body: string, offset: number): RegExpExecArray | undefined {
  const fences = [...body.slice(0, offset).matchAll(/^[ \t]*(?:```|~~~)+ *(\w*).*/gm)];
  return fences.length % 2 === 1 ? fences.at(-1) : undefined;
}
