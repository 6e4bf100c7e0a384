import { type Span, spliced } from '../edit/splice.ts';

interface JsonMistakes {
  /** Commas that follow a comma, or come last in a list or an object. */
  commas: Span[];
  comments: Span[];
}

/** Finds what editors accept in JSON and the clients do not. */
export function findMistakes(text: string): JsonMistakes {
  const mistakes: JsonMistakes = { commas: [], comments: [] };
  const { createScanner } = require('jsonc-parser') as typeof import('jsonc-parser');
  const scanner = createScanner(text);
  let lastComma: Span | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const span = { start: scanner.getTokenOffset(), end: scanner.getPosition() };
    const token = text.slice(span.start, span.end);
    if (/^\/[/*]/.test(token)) mistakes.comments.push(span);
    else if (token.trim() !== '') {
      if (lastComma && [',', '}', ']'].includes(token)) mistakes.commas.push(lastComma);
      lastComma = token === ',' ? span : undefined;
    }
  }
  return mistakes;
}

/** Keeps the line breaks, so that every value stays on its line. */
export function blanked(text: string, spans: readonly Span[]): string {
  const lineBreaksIn = ({ start, end }: Span): string => text.slice(start, end).replace(/[^\n]+/g, ' ');
  return spliced(text, ...spans.map((span) => ({ ...span, text: lineBreaksIn(span) })));
}
