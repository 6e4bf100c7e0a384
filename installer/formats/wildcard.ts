/**
 * Matches a wildcard pattern, given as the literal pieces between its stars. A regular expression could take
 * exponential time on a pattern with many stars.
 */
export function matchesPieces([first = '', ...rest]: readonly string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let matched = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, matched);
    if (found === -1) return false;
    matched = found + piece.length;
  }
  return text.length - last.length >= matched && text.endsWith(last);
}
