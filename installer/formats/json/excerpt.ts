// One top-level key of a JSON file that may be huge. Parsing all of such a file takes ten times its size in memory.
import { attempt } from '../../errors.ts';
import { fold, isLong } from '../edit/fold.ts';
import { opensList, scanList } from '../edit/scan.ts';
import type { Span } from '../edit/splice.ts';
import { foldable, json, stub } from '../json.ts';

/** One character for each byte, so that an offset in the text is one in the file. */
const BYTES = 'latin1';

export interface Excerpt {
  /** The file with its long values, but for the key's, replaced by short ones. */
  text: string;
  /** Whether anything was left out, so that the lines are not the file's. */
  isShortened: boolean;
  /** The whole file, with an edit of `text` made in it. */
  whole(edited: string): Buffer;
}

/** Parses the value at a span, one item of each long list at a time, so that none of it has to stay in memory. */
function isValid(raw: string, span: Span): boolean {
  const parses = (text: string): boolean => attempt(() => JSON.parse(text) as unknown) !== undefined;
  if (!isLong(span) || !opensList(raw, span.start)) return parses(raw.slice(span.start, span.end));
  const { items } = scanList(raw, span.start);
  if (items.length === 0 || items.at(-1)?.comma !== undefined) return parses(raw.slice(span.start, span.end));
  const [open, close] = [raw.charAt(span.start), raw.charAt(span.end - 1)];
  return items.every(({ value, end, comma = span.end - 1 }, index) => {
    const from = (items[index - 1]?.comma ?? span.start) + 1;
    return (
      parses(`${open}${raw.slice(from, value)}0${raw.slice(end, comma)}${close}`) && isValid(raw, { start: value, end })
    );
  });
}

/** Unless `checked` is set, a syntax error inside a long value goes unnoticed. An edit leaves that value unchanged. */
export function excerptOf(bytes: Buffer, key: string, checked: boolean): Excerpt {
  const raw = bytes.toString(BYTES);
  const spans = attempt(() => foldable(raw, [key], raw.indexOf('{'))) ?? [];
  const folded =
    !checked || attempt(() => spans.every((span) => isValid(raw, span))) ? fold(raw, spans, stub) : undefined;
  const text = folded && Buffer.from(folded.text, BYTES).toString();
  // Only the whole text can show where a fault is.
  if (!text || !attempt(() => json.parse(text))) {
    return { text: bytes.toString(), isShortened: false, whole: (edited) => Buffer.from(edited) };
  }
  const { unfolds } = folded;
  const whole = (edited: string): Buffer => {
    const short = Buffer.from(edited);
    const pieces: Buffer[] = [];
    let from = 0;
    for (const { place, span } of unfolds(short.toString(BYTES))) {
      pieces.push(short.subarray(from, place.start), bytes.subarray(span.start, span.end));
      from = place.end;
    }
    return Buffer.concat([...pieces, short.subarray(from)]);
  };
  return { text, isShortened: true, whole };
}
