// A merge compares lines, so a paragraph that two files wrap at different widths would appear twice.
import { everyPassage, type Outline, type Passage, printOutline } from './outline.ts';

/** Each paragraph and list item, as the passages that make up its lines. */
export function paragraphsOf({ passages }: Outline): Passage[][] {
  const paragraphs: Passage[][] = [];
  let open: Passage[] | undefined;
  for (const passage of everyPassage(passages)) {
    if (open && passage.kind === 'text' && passage.gap.length === 0) {
      open.push(passage);
      continue;
    }
    open = passage.kind === 'text' || passage.kind === 'item' ? [passage] : undefined;
    if (open) paragraphs.push(open);
  }
  return paragraphs;
}

function linesOf(paragraph: readonly Passage[]): string[] {
  return paragraph.flatMap(({ lines }) => lines);
}

/** With its indent, which says what the paragraph belongs to. */
function unwrapped(paragraph: readonly Passage[]): string {
  const [first = '', ...rest] = linesOf(paragraph);
  return [first.trimEnd(), ...rest.map((line) => line.trim())].join(' ');
}

/** Prints `other` with each paragraph that `base` also has wrapped as in `base`. This changes `other`. */
export function wrappedLike(base: Outline, other: Outline, lineEnd: string): string {
  const wrappings = new Map(paragraphsOf(base).map((paragraph) => [unwrapped(paragraph), linesOf(paragraph)]));
  for (const paragraph of paragraphsOf(other)) {
    const lines = wrappings.get(unwrapped(paragraph));
    if (!lines) continue;
    for (const [index, passage] of paragraph.entries()) passage.lines = index === 0 ? lines : [];
  }
  return printOutline(other, lineEnd);
}
