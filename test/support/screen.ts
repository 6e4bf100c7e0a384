// An escape sequence with its parameters, any other escape, or one character.
const TOKEN = /\u001b\[([?>\d;]*) ?([@-~])|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)|\u001b\(?.|[^]/gu;
const WIDE = /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}]/u;

/**
 * What a terminal shows after this output, scroll-back included. Knows the sequences that ink and enquirer send.
 * The cursor cannot go back to a line that has scrolled off a screen of this many `rows`. Without `scrollBack`,
 * only what is still on that screen comes back.
 */
export function screenAfter(output, columns, rows = Infinity, { scrollBack = true } = {}) {
  const lines = [[]];
  let row = 0;
  let column = 0;
  let top = 0;
  const moveTo = (toRow, toColumn) => {
    row = Math.max(top, toRow);
    top = Math.max(top, row - rows + 1);
    column = Math.max(0, toColumn);
    while (lines.length <= row) lines.push([]);
  };
  const eraseToEnd = () => lines[row].splice(column);
  const sequences = {
    A: (count) => moveTo(row - (count || 1), column),
    B: (count) => moveTo(row + (count || 1), column),
    C: (count) => moveTo(row, column + (count || 1)),
    D: (count) => moveTo(row, column - (count || 1)),
    E: (count) => moveTo(row + (count || 1), 0),
    F: (count) => moveTo(row - (count || 1), 0),
    G: (count) => moveTo(row, count - 1),
    K: (mode) => (mode === 0 ? eraseToEnd() : lines[row].splice(0)),
    J: () => {
      eraseToEnd();
      lines.splice(row + 1);
    },
  };
  for (const [token, parameter, final] of output.matchAll(TOKEN)) {
    if (final) sequences[final]?.(Number(parameter));
    else if (token === '\n') moveTo(row + 1, column);
    else if (token === '\r') moveTo(row, 0);
    else if (token === '\b') moveTo(row, column - 1);
    else if (token >= ' ') {
      const cells = WIDE.test(token) ? [token, ''] : [token];
      if (column + cells.length > columns) moveTo(row + 1, 0);
      for (const cell of cells) lines[row][column++] = cell;
    }
  }
  const text = lines.slice(scrollBack ? 0 : top).map((line) => Array.from(line, (cell) => cell ?? ' ').join(''));
  return text
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}
