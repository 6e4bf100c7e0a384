import { isUtf8 } from 'node:buffer';
import { basename, dirname, relative } from 'node:path';
import { structuredPatch } from 'diff';
import { formatOf } from '../clients/layer.ts';
import type { Context } from '../context.ts';
import type { Entry } from '../engine/entry.ts';
import type { Change, Preface } from '../engine/plan.ts';
import { attempt } from '../errors.ts';
import { printable } from '../formats/printable.ts';
import { masksIn } from '../formats/secrets/values.ts';
import { redact, redactCode } from '../formats/secrets.ts';
import { colors } from './text.ts';

const INDENT = '      ';
const MOST_EDITED_LINES = 5000;
const MOST_LINES_UNASKED = 200;
const LONGEST_LINE = 2000;

/** Lines that start with `+`, `-` or another mark, with secrets hidden. */
function renderLines(context: Context, lines: readonly string[], hide = redact): string {
  const color = colors(context);
  const paints: Record<string, (text: string) => string> = { '+': color.green, '-': color.red, '@': color.cyan };
  const bodies = hide(lines.map((line) => line.slice(1)).join('\n')).split('\n');
  const shown = lines.map((line, index) => {
    const body = (bodies[index] ?? '').replace(/\r$/, '').replaceAll('\t', '    ');
    const text = line.slice(0, 1) + (body.length > LONGEST_LINE ? `${body.slice(0, LONGEST_LINE)}…` : body);
    return INDENT + (paints[line.slice(0, 1)] ?? color.dim)(printable(text));
  });
  return shown.join('\n');
}

export function renderDiff(context: Context, before: string, after: string, hide = redact): string {
  const options = { context: 2, maxEditLength: MOST_EDITED_LINES };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  const lines = patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
  return renderLines(context, lines ?? [' too many differences to show'], hide);
}

function textOf(entry: Entry): string | undefined {
  if (entry.kind !== 'file') return '';
  return isUtf8(entry.content) ? entry.content.toString() : undefined;
}

/** In a config file, a value's key may give a secret away that its line does not. */
export function hiderFor(path: string, texts: readonly string[]): (text: string) => string {
  if (!/\.(?:json|toml)$/.test(path)) return redact;
  const masks = texts.flatMap((text) => masksIn(attempt(() => formatOf(path).parse(text)) ?? {}));
  const quoted = masks.flatMap(([secret, shown]) =>
    [JSON.stringify(secret), `'${secret}'`].map((form) => [form, JSON.stringify(shown)] as const),
  );
  // The lines of a diff have to stay as many.
  const inOneLine = quoted.filter(([form]) => !form.includes('\n'));
  return (text) => redact(inOneLine.reduce((result, [form, shown]) => result.replaceAll(form, () => shown), text));
}

/** What a change does to the content, the link or the mode at its path. */
export function renderChangeDiff(context: Context, change: Change): string | undefined {
  if (change.kind !== 'entry')
    return change.label.patch && renderLines(context, change.label.patch.split('\n'), redactCode);
  const { before, after, label } = change;
  const name = label.partOf === undefined ? basename(change.path) : relative(dirname(label.partOf), change.path);
  const note = (text: string): string => colors(context).dim(INDENT + printable(`${name}${text}`));
  if (after.kind === 'link') return note(` → ${after.target}`);
  if (after.kind !== 'file') return undefined;
  const [from, to] = [label.basis ?? textOf(before), textOf(after)];
  if (from === undefined || to === undefined) return note(': not text');
  const modeChanges = before.kind === 'file' && before.mode !== after.mode;
  const title = note(modeChanges ? `: mode ${before.mode.toString(8)} → ${after.mode.toString(8)}` : '');
  return from === to ? title : `${title}\n${renderDiff(context, from, to, hiderFor(change.path, [from, to]))}`;
}

/** A source's changed files. Unless all is asked for, they stop after a few screens. */
export function renderTexts(context: Context, texts: NonNullable<Preface['texts']>, isWhole: boolean): string {
  const lines: string[] = [];
  for (const { name, before, after } of texts.filter((text) => text.after !== '')) {
    if (!isWhole && lines.length > MOST_LINES_UNASKED) break;
    lines.push(`  ${printable(name)}`, ...renderDiff(context, before, after, redactCode).split('\n'));
  }
  const rest = '  There is more. --dry-run shows all of it.';
  return (isWhole || lines.length <= MOST_LINES_UNASKED ? lines : [...lines.slice(0, MOST_LINES_UNASKED), rest]).join(
    '\n',
  );
}
