// An edit parses its text twice. In a large file, the long stretches that it cannot touch are set aside meanwhile.
import { ConfigError } from '../config.ts';
import { type Span, type Splice, spliced } from './splice.ts';

/** Below this many characters, folding saves nothing. */
export const LONG = 16_384;

const MARK = 'dotrig-folded-';

type Rewrite = (text: string) => string;

export function isLong({ start, end }: Span): boolean {
  return end - start > LONG;
}

/** Runs `edit` with each span replaced by a stub, which is valid in its place, then puts the spans back. */
export function whileFolded(text: string, spans: Span[], stub: Rewrite, edit: Rewrite): string {
  const folds = spans.map((span, index) => ({ ...span, text: stub(MARK + index) }));
  const folded = spliced(text, ...folds);
  if (folds.length === 0 || folded.split(MARK).length > folds.length + 1) return edit(text);
  const edited = edit(folded);
  const unfolds = folds.map((fold): Splice => {
    const start = edited.indexOf(fold.text);
    if (start === -1 || start !== edited.lastIndexOf(fold.text))
      throw new ConfigError('the edit would touch other values');
    return { start, end: start + fold.text.length, text: text.slice(fold.start, fold.end) };
  });
  return spliced(edited, ...unfolds);
}
