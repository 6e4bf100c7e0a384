/** A run of anything but Latin letters, dashes, quotes and dotrig's own marks, with the character that it may modify. */
const NOT_NARROW = /[ -~]?[^\n -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027→›]+/g;

/** The width of a text in terminal columns. */
export function widthOf(text: string): number {
  let width = text.replaceAll('\n', '').length;
  for (const run of text.match(NOT_NARROW) ?? []) {
    // Loaded on demand: it starts a segmenter, which takes longer than showing a plan.
    width += (require('string-width') as typeof import('string-width')).default(run) - run.length;
  }
  return width;
}
