// One top-level key of a JSON file that may be huge. Parsing all of such a file takes ten times its size in memory.
import { attempt } from '../../errors.ts';
import { fold } from '../edit/fold.ts';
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

export function excerptOf(bytes: Buffer, key: string): Excerpt {
  const raw = bytes.toString(BYTES);
  const folded = attempt(() => fold(raw, foldable(raw, [key], raw.indexOf('{')), stub));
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
