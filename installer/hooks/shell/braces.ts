import { parse, type Word } from 'unbash';

// An escape, a quoted string or any one character.
const PIECE = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|./gs;

function alternatives(inner: string): string[] {
  const found = [''];
  let depth = 0;
  for (const [piece] of inner.matchAll(PIECE)) {
    if (piece === '{') depth++;
    if (piece === '}') depth--;
    if (piece === ',' && depth === 0) found.push('');
    else found[found.length - 1] += piece;
  }
  // The two ends of a sequence stand for all of it.
  return found.length > 1 ? found : inner.split('..').slice(0, 2);
}

function parseWords(text: string): Word[] {
  const command = parse(`: ${text}`).commands[0]?.command;
  return command?.type === 'Command' ? command.args.filter((argument) => argument.type === 'Word') : [];
}

/** The words that the first `{a,b}` of a word makes of it; undefined if it has none. */
export function expandFirstBraces({ parts = [] }: Word): Word[] | undefined {
  const index = parts.findIndex((part) => part.type === 'BraceExpansion');
  if (index < 0) return undefined;
  const texts = parts.map((part) => part.text);
  const inner = texts[index]?.slice(1, -1) ?? '';
  return alternatives(inner).flatMap((alternative) => parseWords(texts.with(index, alternative).join('')));
}
