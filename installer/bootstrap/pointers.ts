// A pointer is an instruction file, or a sentence in one, that only sends its reader to another file.
import { bomOf } from '../formats/bom.ts';
import { lineBreakAt } from '../formats/edit/text.ts';
import { everyPassage, type Outline, type Passage, parseOutline, printOutline } from './merge/outline.ts';
import { paragraphsOf } from './merge/rewrap.ts';
import { hasOnlyKnownWords, isAboutTheFiles, isName, isPointer, namesOther, wordsOf } from './pointer-words.ts';

/** In characters. A longer file has real instructions of its own, whatever it refers to. */
const MAX_REFERRING_LENGTH = 2000;
/** After a full stop, and around a line that is an import. */
const SENTENCE_END = /(?<=[a-z)`*_\]][.!?]\**\s+)(?=\S)|(?<=\n)(?=@)|(?<=^@\S+\r?\n)/;
const LIST_MARKER = /^\s*(?:(?:[-*+>]|\d+[.)])\s+)?/;

function textOf(passages: readonly Passage[]): string {
  return passages.flatMap(({ lines }) => lines).join('');
}

function mentions(text: string, name: string): boolean {
  return text.toLowerCase().includes(name.toLowerCase());
}

function isOnlyPointer(outline: Outline, name: string): boolean {
  const sentences = paragraphsOf(outline).flatMap((paragraph) => textOf(paragraph).split(SENTENCE_END));
  const words = sentences.map((sentence) => wordsOf(sentence, name));
  const addsNothing = (passage: Passage): boolean => {
    const own = wordsOf(textOf([passage]), name);
    if (passage.kind === 'heading' || passage.kind === 'comment') return hasOnlyKnownWords(own);
    return passage.kind === 'title' ? hasOnlyKnownWords(own) || isName(own) : ['text', 'item'].includes(passage.kind);
  };
  return words.some(namesOther) && words.every(isAboutTheFiles) && everyPassage(outline.passages).every(addsNothing);
}

/** Removes the blank lines that belonged to the emptied passages. */
function closeGaps({ passages }: Outline): void {
  let isAtTop = true;
  let gap: string[] | undefined;
  for (const passage of everyPassage(passages)) {
    if (passage.lines.length === 0) {
      gap = gap?.length ? gap : passage.gap;
      passage.gap = [];
      continue;
    }
    if (gap && (isAtTop || passage.gap.length === 0)) passage.gap = isAtTop ? [] : gap;
    [isAtTop, gap] = [false, undefined];
  }
}

/** Takes sentences out of a paragraph, and says whether there were any. */
function drop(paragraph: readonly Passage[], isDropped: (sentence: string) => boolean, lineEnd: string): boolean {
  const sentences = textOf(paragraph).split(SENTENCE_END);
  const kept = sentences.filter((sentence) => !isDropped(sentence));
  // Without the line that leads in to it, a list would make no sense.
  if (kept.length === sentences.length || paragraph.some(({ children }) => children.length > 0)) return false;
  const marker = kept[0] === sentences[0] ? '' : (LIST_MARKER.exec(sentences[0] ?? '')?.[0] ?? '');
  const lines = kept.length > 0 ? [marker + kept.join('').trimEnd() + lineEnd] : [];
  for (const [index, passage] of paragraph.entries()) passage.lines = index === 0 ? lines : [];
  return true;
}

/**
 * Removes each sentence that points at the file called `name`. A file that does nothing but point becomes empty. A
 * sentence that also occurs in that file's text, `pointedAt`, was written for both files and stays.
 */
export function withoutPointers(text: string, name: string, pointedAt = ''): string {
  if (!mentions(text, name)) return text;
  const bom = bomOf(text);
  const lineEnd = lineBreakAt(text, 0);
  const outline = parseOutline(text.slice(bom.length));
  if (isOnlyPointer(outline, name)) return '';
  const isDropped = (sentence: string): boolean =>
    sentence.trim() === `@${name}` || (isPointer(wordsOf(sentence, name)) && !pointedAt.includes(sentence.trim()));
  if (
    !paragraphsOf(outline)
      .map((paragraph) => drop(paragraph, isDropped, lineEnd))
      .includes(true)
  )
    return text;
  const title = outline.passages.find(({ kind }) => kind === 'title');
  if (title && /^# (?:CLAUDE|AGENTS)\.md\s*$/.test(textOf([title]))) title.lines = [];
  closeGaps(outline);
  return bom + printOutline(outline, lineEnd);
}

/** Whether a short file refers to the file called `name` in words that cannot safely be removed. */
export function refersToOtherFile(text: string, name: string, pointedAt: string): boolean {
  if (text.length > MAX_REFERRING_LENGTH) return false;
  const lines = withoutPointers(text, name, pointedAt)
    .split('\n')
    .filter((line) => /\p{L}/u.test(line));
  const own = lines.filter((line) => !pointedAt.includes(line.trim()));
  // Two versions of the same text should be merged instead: an import would give Claude Code most of it twice.
  return own.length * 2 > lines.length && own.some((line) => namesOther(wordsOf(line, name)));
}
