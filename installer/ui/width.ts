// Text measured in the columns of a terminal.

/** Latin letters and dotrig's own marks. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff…→›]*$/;

export function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  // It starts a segmenter as it loads, which takes longer than showing a plan.
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** Cuts a text to less than `columns`, because enquirer loses its place on the screen when a row wraps. */
export function clipped(text: string, columns: number): string {
  let head = '';
  let width = 0;
  for (const character of text) {
    width += widthOf(character);
    if (width >= columns) return columns > 1 ? `${head}…` : '';
    if (width < columns - 1) head += character;
  }
  return text;
}

export function clippedAtStart(text: string, columns: number): string {
  const reversed = (some: string): string => Array.from(some).reverse().join('');
  return reversed(clipped(reversed(text), columns));
}
