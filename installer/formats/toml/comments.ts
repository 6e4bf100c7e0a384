/** A string of any of the four kinds, or else a comment. */
const STRING_OR_COMMENT = /"""(?:\\[^]|[^\\])*?"{3,5}|'{3}[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)/g;

/** For text that parses. */
export function commentsIn(text: string): string[] {
  return [...text.matchAll(STRING_OR_COMMENT)].flatMap(([, comment]) => comment?.trimEnd() ?? []);
}
