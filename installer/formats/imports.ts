// The `@path` imports of an instruction file, found as Claude Code finds them.
import type { Token } from 'marked';
import { attempt } from '../errors.ts';
import { lineNumber } from './edit/text.ts';
import { readFrontmatter } from './frontmatter.ts';
import { withinTime } from './time-limit.ts';

export interface Import {
  /** As written, less its `#part` and escapes. */
  path: string;
  line: number;
}

const MENTION = /(?:^|\s)@((?:[^\s\\]|\\ ){1,4096})/g;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;
const COMMENT = /<!--[\s\S]*?-->/g;
const COMMENT_OR_REST = /<!--[\s\S]*?(?:-->|$)/g;
const FENCED_CODE = /^(```|~~~)[\s\S]*?(?:^\1|(?![\s\S]))/gm;

/** Parsing can take a hundred times a text's size in memory. Past this, only fences and comments are told apart. */
const MAX_PARSED_LENGTH = 256 * 1024;

/** The parser's time grows with the square of the lines in one quote. */
const MAX_QUOTE_MARKS = 2048;

/** A few kilobytes of emphasis marks that never close can keep the parser busy for minutes. */
const MAX_PARSING_MILLISECONDS = 2000;

/** Undefined for text that is too long, too slow or nested too deeply to parse. */
function lex(markdown: string): Token[] | undefined {
  if (markdown.length > MAX_PARSED_LENGTH) return undefined;
  if (markdown.split(/(?<=^|[ >])>/m).length > MAX_QUOTE_MARKS) return undefined;
  const { Lexer } = require('marked') as typeof import('marked');
  return attempt(() => withinTime(MAX_PARSING_MILLISECONDS, () => new Lexer({ gfm: false }).lex(markdown)));
}

/** What is left of an HTML block that starts with a closed comment. */
function besideComments({ type, raw }: Token): string | undefined {
  return type === 'html' && raw.trimStart().startsWith('<!--') && raw.includes('-->')
    ? raw.replace(COMMENT, '')
    : undefined;
}

/**
 * The client searches the source of a list item's text as well as its parts. Where blank lines part the items, the
 * parser calls that text a paragraph.
 */
function* searchedText(tokens: readonly Token[], inListItem = false): Generator<string> {
  for (const token of tokens) {
    const isText = token.type === 'text' || (inListItem && token.type === 'paragraph');
    yield isText ? token.text : (besideComments(token) ?? '');
    if (token.type !== 'image' && 'tokens' in token && token.tokens) {
      yield* searchedText(token.tokens, token.type === 'list_item');
    }
    if (token.type === 'list') yield* searchedText(token.items);
  }
}

function pathOf(mention: string): string {
  const [path = ''] = mention.split('#');
  return path.replaceAll('\\ ', ' ').replace(/(?<=\.md)[.,;:!?)\]}]+$/i, '');
}

/** The text less its top-level comments, which the client does not send. */
export function withoutComments(markdown: string): string {
  const tokens = markdown.includes('<!--') ? lex(markdown) : undefined;
  return tokens?.map((token) => besideComments(token) ?? token.raw).join('') ?? markdown;
}

/** Tokens have no positions. They come in order, so each mention is sought from the place of the one before. */
function lineFinder(text: string, start: number): (mention: string) => number {
  let [offset, line] = [start, lineNumber(text, start)];
  return (mention) => {
    const found = text.indexOf(`@${mention}`, offset);
    for (; offset < found; offset++) if (text[offset] === '\n') line++;
    return line;
  };
}

/** Each distinct import, in the order in which the client follows them. */
export function findImports(text: string): Import[] {
  if (!text.includes('@')) return [];
  const { body } = readFrontmatter(text);
  const tokens = lex(body);
  const runs = tokens ? searchedText(tokens) : [body.replace(FENCED_CODE, ' ').replace(COMMENT_OR_REST, ' ')];
  const lineOf = lineFinder(text, text.length - body.length);
  const imports = new Map<string, Import>();
  for (const run of runs) {
    for (const [, mention = ''] of run.matchAll(MENTION)) {
      const path = pathOf(mention);
      if (PATH_START.test(path) && !imports.has(path)) imports.set(path, { path, line: lineOf(mention) });
    }
  }
  return [...imports.values()];
}
