// Long regular expressions, written a piece a line.

/** The source of a group that matches any of the patterns, which white space separates. `~` stands for a space. */
export function oneOf(patterns: TemplateStringsArray): string {
  return `(?:${patterns.raw.join('').trim().split(/\s+/).join('|').replaceAll('~', ' ')})`;
}

/** Matches where any of `patterns` does. It has the flags of the first. */
export function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), patterns[0]?.flags);
}
