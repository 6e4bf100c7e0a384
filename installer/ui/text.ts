import type { Context } from '../context.ts';
import type { Place, Refusal } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { contractHome } from '../paths.ts';

type Colors = Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', (text: string) => string>;

const UNCOLORED: Colors = { bold: String, dim: String, red: String, green: String, yellow: String, cyan: String };

const WIDEST_PROSE = 100;

/** A short command in backticks, or a rule such as `Bash(git status *)`, is not broken across lines. */
const WORD = /(?:`[^`]{1,74}`|\w\([^()]{1,50}\)|[^ ])+/g;

export function colors(context: Context): Colors {
  // picocolors opens stdout as it loads, which output for a pipe does without.
  return context.color ? (require('picocolors') as typeof import('picocolors')).createColors(true) : UNCOLORED;
}

/** A path for the screen: under `~` where it can be, and free of control characters. */
export function shownPath(context: Context, path: string): string {
  return printable(contractHome(context.realHome, contractHome(context.home, path)));
}

export function shownPlace(context: Context, { path, line }: Place): string {
  return shownPath(context, path) + (line === undefined ? '' : `:${line}`);
}

function folded(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/**
 * Folds uncoloured prose to the terminal, made printable. The first line starts with `lead`, and the others line up
 * under its end. Output for a pipe is not folded, so that it can be searched by line.
 */
export function paragraph(context: Context, text: string, lead = ''): string {
  const words = printable(text);
  if (!context.interactive) return lead + words;
  const width = Math.min(context.columns, WIDEST_PROSE) - lead.length;
  return lead + folded(words.match(WORD) ?? [], width).join(`\n${' '.repeat(lead.length)}`);
}

/** "Run `a`, then `b`." at the end of a text. */
const LAST_COMMANDS = /(?<=^|\. )Run `([^`]+(?:`, then `[^`]+)*)`\.$/;
const SHELL_WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^ ])+/g;

/** Commands that do not fit one line get lines of their own, folded so that they can be pasted into a shell. */
export function nextStep(context: Context, text: string): string {
  const lead = '  → ';
  const width = Math.min(context.columns, WIDEST_PROSE) - lead.length;
  const match = context.interactive ? LAST_COMMANDS.exec(text) : null;
  if (!match || match[0].length <= width) return paragraph(context, text, lead);
  const commands = printable(match[1] ?? '')
    .split('`, then `')
    .map((command) => folded(command.match(SHELL_WORD) ?? [], width - '   &&'.length).join(' \\\n      '));
  return `${paragraph(context, `${text.slice(0, match.index)}Run:`, lead)}\n    ${commands.join(' &&\n    ')}`;
}

export function printRefusal(context: Context, { place, message, next }: Refusal): void {
  const where = place ? `${shownPlace(context, place)}: ` : '';
  context.printError(paragraph(context, where + message, 'error: ').replace('error', colors(context).red));
  context.printError(nextStep(context, next));
}

export function printJson(context: Context, report: object): void {
  context.print(JSON.stringify(report, null, 2));
}
