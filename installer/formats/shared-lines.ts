function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || []);
}

/** The share of `original`'s lines that stand in `text`, whatever the line ends and indents. */
function shareIn(text: string, original: string): number {
  const present = new Set(linesOf(text));
  const lines = linesOf(original);
  return lines.length === 0 ? 1 : lines.filter((line) => present.has(line)).length / lines.length;
}

export function holdsAllOf(text: string, original: string): boolean {
  return shareIn(text, original) === 1;
}

/** Whether `text` is `original` after some editing, rather than another text. */
export function derivesFrom(text: string, original: string): boolean {
  return shareIn(text, original) > 0.6;
}
