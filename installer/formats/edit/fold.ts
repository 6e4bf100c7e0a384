// An edit parses its text twice. To keep that fast in a large file, long spans that the edit cannot touch are replaced
// by short stubs, and put back afterwards.
import { ConfigError } from '../config.ts';
import { type Span, spliced } from './splice.ts';

/** Below this many characters, folding saves nothing. */
export const LONG = 16_384;

const MARK = 'dotrig-folded-';

type Rewrite = (text: string) => string;

export function isLong({ start, end }: Span): boolean {
  return end - start > LONG;
}

interface Folded {
  text: string;
  /** Where each span goes back into an edit of `text`. */
  unfolds: (edited: string) => { place: Span; span: Span }[];
}

/** The text with each span replaced by a stub that is valid in its place. Undefined if that could not be undone. */
export function fold(text: string, spans: Span[], stub: Rewrite): Folded | undefined {
  const folds = spans.map((span, index) => ({ ...span, text: stub(MARK + index) }));
  const folded = spliced(text, ...folds);
  if (folds.length === 0 || folded.split(MARK).length > folds.length + 1) return undefined;
  const unfolds: Folded['unfolds'] = (edited) =>
    folds.map((span) => {
      const start = edited.indexOf(span.text);
      if (start === -1 || start !== edited.lastIndexOf(span.text))
        throw new ConfigError('the edit would touch other values');
      return { place: { start, end: start + span.text.length }, span };
    });
  return { text: folded, unfolds };
}

/** Runs `edit` on the folded text, then puts the spans back. */
export function whileFolded(text: string, spans: Span[], stub: Rewrite, edit: Rewrite): string {
  const folded = fold(text, spans, stub);
  if (!folded) return edit(text);
  const edited = edit(folded.text);
  return spliced(
    edited,
    ...folded.unfolds(edited).map(({ place, span }) => ({ ...place, text: text.slice(span.start, span.end) })),
  );
}
