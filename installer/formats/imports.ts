// The `@path` imports of an instruction file, found as Claude Code finds them.
import type { Token } from 'marked';
import { lineAt, readFrontmatter } from './frontmatter.ts';

export interface Import {
  /** As written, less its `#part` and escapes. */
  path: string;
  line: number;
}

const MENTION = /(?:^|\s)@((?:[^\s\\]|\\ )+)/g;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;
const COMMENT = /<!--[\s\S]*?-->/g;

function lex(markdown: string): Token[] {
  const { Lexer } = require('marked') as typeof import('marked');
  return new Lexer({ gfm: false }).lex(markdown);
}

/** What is left of an HTML block that starts with a closed comment. */
function besideComments({ type, raw }: Token): string | undefined {
  return type === 'html' && raw.trimStart().startsWith('<!--') && raw.includes('-->')
    ? raw.replace(COMMENT, '')
    : undefined;
}

/** A list item's text token holds its source as well as its parts, and the client searches both. */
function* searchedText(tokens: readonly Token[]): Generator<string> {
  for (const token of tokens) {
    yield token.type === 'text' ? token.text : (besideComments(token) ?? '');
    if ('tokens' in token && token.tokens) yield* searchedText(token.tokens);
    if (token.type === 'list') yield* searchedText(token.items);
  }
}

function pathOf(mention: string): string {
  const [path = ''] = mention.split('#');
  return path.replaceAll('\\ ', ' ').replace(/(?<=\.md)[.,;:!?)\]}]+$/i, '');
}

/** The text less its top-level comments, which the client does not send. */
export function withoutComments(markdown: string): string {
  if (!markdown.includes('<!--')) return markdown;
  return lex(markdown)
    .map((token) => besideComments(token) ?? token.raw)
    .join('');
}

/** Each distinct import, in the order in which the client follows them. */
export function findImports(text: string): Import[] {
  if (!text.includes('@')) return [];
  const { body } = readFrontmatter(text);
  const imports = new Map<string, Import>();
  for (const run of searchedText(lex(body))) {
    for (const [, mention = ''] of run.matchAll(MENTION)) {
      const path = pathOf(mention);
      if (!PATH_START.test(path) || imports.has(path)) continue;
      imports.set(path, { path, line: lineAt(text, text.indexOf(`@${mention}`, text.length - body.length)) });
    }
  }
  return [...imports.values()];
}
