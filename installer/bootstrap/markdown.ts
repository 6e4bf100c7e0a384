// Escapes text from a manifest or a file name, so that it cannot become an import, markup or a second line.

const LONGEST_PROSE = 200;

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

export function prose(text: string): string {
  const line = oneLine(text);
  const short = line.length > LONGEST_PROSE ? `${line.slice(0, LONGEST_PROSE).replace(/\s\S*$|.$/u, '')}…` : line;
  // An `@` starts an import unless a letter or a digit stands before it.
  return short.replace(/[\\<]|(?<![\p{L}\p{N}])@|^[#>`~*+=|-]/gu, '\\$&');
}

/** Inside a list Claude Code follows an `@` after a space even in a code span, so such text is escaped instead. */
export function code(text: string): string {
  return /^[^`\p{C}]+$/u.test(text) && !/\s@/.test(text) ? `\`${text}\`` : prose(text.replaceAll('`', "'"));
}
