/** The end of what a sticky pattern matches at an offset, or that offset. */
export function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

const SPACES = /[ \t]*/y;

export function skipSpaces(text: string, at: number): number {
  return skip(SPACES, text, at);
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

/** Where the line's break begins, or the end of the text. */
export function lineEnd(text: string, at: number): number {
  const newline = text.indexOf('\n', at);
  return newline === -1 ? text.length : previousLineEnd(text, newline + 1);
}

/** Where the break before the line at `start` begins. */
export function previousLineEnd(text: string, start: number): number {
  return Math.max(0, start - (text[start - 2] === '\r' ? 2 : 1));
}

export function nextLineStart(text: string, at: number): number {
  return text.indexOf('\n', at) + 1 || text.length;
}

export function indentAt(text: string, at: number): string {
  const start = lineStart(text, at);
  return text.slice(start, skipSpaces(text, start));
}

export function startsLine(text: string, at: number): boolean {
  return skipSpaces(text, lineStart(text, at)) === at;
}

/** The line break in use at an offset: that of its own line, or else of the line before. */
export function lineBreakAt(text: string, at: number): string {
  const next = text.indexOf('\n', at);
  const newline = next === -1 ? text.lastIndexOf('\n') : next;
  return text[newline - 1] === '\r' ? '\r\n' : '\n';
}

export function lineNumber(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
