// Draws docs/wizard.svg from the text of the wizard's screen, in the colours that a terminal shows.

const [CELL_WIDTH, LINE_HEIGHT, MARGIN] = [8.4, 19, 16];
const STYLE = '.c{fill:#56d4dd}.g{fill:#56d364}.y{fill:#e3b341}.b{font-weight:700}.d{fill:#8b949e}';

/** The first pattern that matches a line gives a class to each of its groups. */
const LINE_KINDS: [RegExp, string[]][] = [
  [/^(✓ )(.* )(›)(.*)/, ['g', 'b', 'd', 'c']],
  [/^(\? )(.* )(›)/, ['c', 'b', 'd']],
  [/^(> .*)/, ['c']],
  [/^(Plan: .*)/, ['b']],
  [/^(This is a summary.*| *↑↓.*)/, ['d']],
  [/^(Granted)(.*)/, ['y b', '']],
  [/^(\S.{12})(.*)/, ['b', '']],
  [/(.*)/, ['']],
];

function drawLine(line, row) {
  const [pattern, classes] = LINE_KINDS.find(([one]) => one.test(line));
  let column = 0;
  return classes.map((name, index) => {
    const piece = pattern.exec(line)[index + 1];
    const [text, x] = [piece.trim(), MARGIN + (column + piece.search(/\S/)) * CELL_WIDTH];
    column += piece.length;
    const place = `x="${x.toFixed(1)}" y="${28 + row * LINE_HEIGHT}" textLength="${(text.length * CELL_WIDTH).toFixed(1)}"`;
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    return text && `<text ${place}${name && ` class="${name}"`}>${escaped}</text>`;
  });
}

/** From the first answered question on. */
export function wizardPicture(screen) {
  const lines = screen.slice(screen.indexOf('✓')).trimEnd().split('\n');
  const [width, height] = [80 * CELL_WIDTH + 2 * MARGIN, 27 + lines.length * LINE_HEIGHT];
  const font = `font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ${font} fill="#e6edf3">`,
    `<style>${STYLE}</style>`,
    `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
    ...lines.map((line, row) => drawLine(line, row).join('')).filter(Boolean),
    '</svg>\n',
  ].join('\n');
}
