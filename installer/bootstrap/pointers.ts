// Words in one instruction file that only send its reader to another, as in "Read AGENTS.md first".
import { everyPassage, type Outline, type Passage, parseOutline, printOutline } from './merge/outline.ts';
import { paragraphsOf } from './merge/rewrap.ts';

/** Stands for the other file's name while a sentence is judged. */
const NAME = '\0';
/** No sentence that merely points is longer. */
const MAX_SENTENCE = 400;
/** In characters. A longer file has substance of its own, whatever it points at. */
const MAX_WORDY_POINTER = 2000;
const GENERATED_OPENING = 'This file provides guidance to';

const DIRECTS =
  /\b(?:read|see|refer|consult|follow|check|load|look|open|use|start|go to|head to|defers?|points?|redirects?|lives?|moved|found|kept|maintained|located|centrali[sz]ed|reference|documented|defined|consolidated|(?:is|are) (?:now |all )?in|source of truth|canonical|authoritative)\b/i;
/** A second instruction, a prohibition, or a file of that name in some other folder. */
const SAYS_MORE =
  /(?:\b(?:and|but|then)|[;,:—–-])\s+(?:then |also )?(?:never|always|do not|don't|avoid|run|use|prefer|ask|make sure|write|update)\b|^\W*(?:never|do not|don't)\b|\b(?:nested|nearest|closest|own|each|every|its|their) \0|\0 files\b|`|\w\.[a-z]{2,4}\b|\w\/\w+\//i;
/** What a pointer says of the two files, such as the first line that a client generates. */
const DESCRIBES =
  /^\W*(?:it|\0|this file|that file|(?:this|that|the linked) document|everything (?:there|in it)|all of it) (?:\w+ly |just )?(?:is|has|holds|contains|covers|applies|provides|gives|describes|documents|includes|exists|points|serves)\b/i;
const SAYS_WHERE_TO_EDIT =
  /^\W*(?:please )?(?:do not |don't |never )?(?:duplicate\b|(?:edit|update|modify) (?:\0|th(?:is|at) file)|(?:add|put|keep|make|maintain|write) (?:\w+ ){0,2}(?:instructions|guidance|rules|content|changes|edits|anything|it|them) (?:here|there|(?:in|to) (?:\0|th(?:is|at) file)))/i;
const PLAIN_TITLE =
  /^(?:\W|\0|claude|code|codex|agents?|ai|coding|assistants?|project|repository|repo|instructions?|guid\w+|context|configuration|memory|notes|rules|for|md)*$/i;

function nameTest(name: string): RegExp {
  const path = `@?(?:\\./|/)?${name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}`;
  return new RegExp(`\\[[^\\]\\n]{0,80}\\]\\(${path}(?:#[\\w-]*)?\\)|(?<![\\w/.-])\`?${path}\`?(?![\\w/])`, 'g');
}

/** Without the names that any such file may use of itself and its client. */
function plain(sentence: string, name: RegExp): string {
  return sentence
    .replace(name, NAME)
    .replace(/`?(?<![\w/])(?:CLAUDE|AGENTS)\.md`?/g, 'this file')
    .replace('(claude.ai/code)', '')
    .replace(/\s+/g, ' ');
}

function isPointer(sentence: string): boolean {
  if (!sentence.includes(NAME) || sentence.length > MAX_SENTENCE || SAYS_MORE.test(sentence)) return false;
  // In another script, or with no words at all, the name is all that can be told.
  return DIRECTS.test(sentence) || !/[a-z]{3}/i.test(sentence);
}

function sentencesOf(paragraph: readonly Passage[]): string[] {
  return paragraph
    .flatMap(({ lines }) => lines)
    .join('')
    .split(/(?<=(?:[a-z)`*_\]][.!?]\**\s+|[。！]\s*))(?=\S)|(?<=\n)(?=@)|(?<=^@\S+\r?\n)/);
}

function isFraming(sentence: string): boolean {
  if (!/\p{L}/u.test(sentence) || SAYS_WHERE_TO_EDIT.test(sentence)) return true;
  return DESCRIBES.test(sentence) && !SAYS_MORE.test(sentence);
}

function isOnlyFraming(outline: Outline, name: RegExp): boolean {
  const sentences = paragraphsOf(outline).flatMap(sentencesOf);
  return (
    sentences.every((sentence) => isFraming(plain(sentence, name))) &&
    everyPassage(outline.passages).every(({ kind }) => ['title', 'heading', 'comment', 'text', 'item'].includes(kind))
  );
}

/** Takes the emptied passages' blank lines out with them. */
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

/**
 * The text less each sentence that points at the file called `name`. Nothing is left of a file that does no more than
 * point. A sentence that `pointedAt` has too was written for both files, and stays.
 */
export function withoutPointers(text: string, name: string, pointedAt = ''): string {
  if (!text.includes(name)) return text;
  const names = nameTest(name);
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  const outline = parseOutline(text.slice(bom.length));
  let isChanged = false;
  for (const paragraph of paragraphsOf(outline)) {
    // Without the line that leads in to it, a list would make no sense.
    if (paragraph.some(({ children }) => children.length > 0)) continue;
    const sentences = sentencesOf(paragraph);
    const kept = sentences.filter((one) => !isPointer(plain(one, names)) || pointedAt.includes(one.trim()));
    if (kept.length === sentences.length) continue;
    isChanged = true;
    const marker =
      kept[0] === sentences[0] ? '' : (/^\s*(?:(?:[-*+>]|\d+[.)])\s+)?/.exec(sentences[0] ?? '')?.[0] ?? '');
    const lines = kept.length > 0 ? [marker + kept.join('').trimEnd() + lineEnd] : [];
    for (const [index, passage] of paragraph.entries()) passage.lines = index === 0 ? lines : [];
  }
  if (!isChanged) return text;

  const title = outline.passages.find(({ kind }) => kind === 'title');
  if (title && PLAIN_TITLE.test(plain(title.lines[0] ?? '', names).replace('this file', ''))) title.lines = [];
  closeGaps(outline);
  const left = printOutline(outline, lineEnd);
  return isOnlyFraming(parseOutline(left), names) ? '' : bom + left;
}

/** Whether a short file points at the one called `name` in more words than can be taken out of it safely. */
export function isWordyPointer(text: string, name: string, pointedAt: string): boolean {
  if (text.length > MAX_WORDY_POINTER || !text.includes(name)) return false;
  const names = nameTest(name);
  const sentences = paragraphsOf(parseOutline(text)).flatMap(sentencesOf);
  const points = sentences.some((one) => isPointer(plain(one, names)) && !pointedAt.includes(one.trim()));
  return (
    points &&
    /\0|th(?:is|at) file/i.test(plain(withoutPointers(text, name, pointedAt), names).replace(GENERATED_OPENING, ''))
  );
}
