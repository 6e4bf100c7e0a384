// Text measured in the columns of a terminal.

import { widthOf } from '../formats/width.ts';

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
