// Matches the passages of two files that a merge should treat as one.
import { groupBy } from '../../group-by.ts';
import { everyPassage, type Kind, levelOf, type Passage } from './outline.ts';

/** From a passage of the other file to its match in the base. */
export type Matches = Map<Passage, Passage>;

const SHELL_FENCE = /^(\s*(?:`+|~+))\s*(?:sh|bash|zsh|shell|console)?\s*$/;
/** Tags that hold a single thing, such as one example. Merging two of them would garble both. */
const STANDS_ALONE = /example|details|div|table|sample/i;
const STEP_NUMBER = /^\d+[.)]\s+/;
/** A command that stands alone: not indented, continued, or the start of a block or a here-document. */
const LONE_COMMAND = /^(?!\s|cd |.*<<|.*(?:[\\{(|&]|\bdo|\bthen)$)/;

/** A key that ignores line ends, trailing space and a list's bullet. */
export function keyOf({ kind, lines }: Passage): string {
  if (kind === 'table') return (lines[0] ?? '').trim();
  const text = lines.map((line) => line.trimEnd()).join('\n');
  return kind === 'item' ? text.trimStart().replace(/^[*+]/, '-') : text;
}

/** A horizontal rule or an empty quote line says nothing by itself, so it matches only in the same position. */
export function isPunctuation(passage: Passage): boolean {
  return /^[\s>*_=-]+$/.test(keyOf(passage));
}

/** The lines between a block's fences. */
function bodyOf(block: Passage): string[] {
  return block.lines.slice(1, -1).map((line) => line.trimEnd());
}

function isSubsequence(short: readonly string[], long: readonly string[]): boolean {
  let matched = 0;
  for (const line of long) if (line === short[matched]) matched++;
  return matched === short.length;
}

function isCommandList(block: Passage): boolean {
  return SHELL_FENCE.test(block.lines[0] ?? '') && bodyOf(block).every((line) => LONE_COMMAND.test(line));
}

/** A code block's opening line, without the name of a shell. */
function fenceOf(block: Passage): string {
  return (block.lines[0] ?? '').trimEnd().replace(SHELL_FENCE, '$1');
}

/** Code is joined only where that cannot garble it: one block extends the other, or both are lists of commands. */
function canJoin(base: Passage, other: Passage): boolean {
  if (fenceOf(base) !== fenceOf(other)) return false;
  const [ours, theirs] = [bodyOf(base), bodyOf(other)];
  if (!ours.some((line) => line !== '' && theirs.includes(line))) return false;
  return isSubsequence(ours, theirs) || isSubsequence(theirs, ours) || (isCommandList(base) && isCommandList(other));
}

function contentOf(section: Passage): string {
  return everyPassage(section.children).map(keyOf).join('\n');
}

function wordsOf(heading: Passage): string {
  return keyOf(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+#]/gu, '');
}

/** Whether two headings are the same section: their titles differ only in spelling, or their content is equal. */
function isRenamed(base: Passage, other: Passage): boolean {
  if (levelOf(base) !== levelOf(other) || other.children.length === 0) return false;
  return (/\p{L}/u.test(keyOf(base)) && wordsOf(base) === wordsOf(other)) || contentOf(base) === contentOf(other);
}

/** Ignores the number of a list item, as one file may have an extra step. */
function keyInPlace(passage: Passage): string {
  // Two `<example>` elements match only if their content does.
  if (passage.kind === 'element') return `${keyOf(passage)}\n${contentOf(passage)}`;
  return keyOf(passage).replace(STEP_NUMBER, '1. ');
}

/** For each kind, whether two passages match although their text differs. */
const IS_VARIANT: Partial<Record<Kind, (base: Passage, other: Passage) => boolean>> = {
  frontmatter: () => true,
  code: canJoin,
  heading: isRenamed,
  element: (base, other) => keyOf(base) === keyOf(other) && !STANDS_ALONE.test(keyOf(base)),
};

/** Matches passages that have the same parent: first the equal ones, then those that can be joined. */
function matchSiblings(base: readonly Passage[], other: readonly Passage[], matches: Matches): void {
  const unmatched = new Set(base);
  const addMatch = (passage: Passage, match: Passage | undefined): void => {
    if (!match) return;
    unmatched.delete(match);
    matches.set(passage, match);
    matchSiblings(match.children, passage.children, matches);
  };

  const byKey = groupBy(base, keyInPlace);
  for (const passage of other) addMatch(passage, byKey.get(keyInPlace(passage))?.shift());

  for (const passage of other) {
    const isVariant = IS_VARIANT[passage.kind];
    if (!isVariant || matches.has(passage)) continue;
    const variant = [...unmatched].find(
      (candidate) => candidate.kind === passage.kind && isVariant(candidate, passage),
    );
    addMatch(passage, variant);
  }
}

/** The sections and elements that occur only once in their file. */
function uniqueContainers(passages: readonly Passage[]): Map<string, Passage> {
  const containers = everyPassage(passages).filter(
    ({ kind, children }) => /heading|element/.test(kind) && children.length > 0,
  );
  return new Map(
    [...groupBy(containers, keyOf)].flatMap(([key, [one, ...more]]) => (more.length > 0 ? [] : [[key, one]])),
  );
}

export function matchPassages(base: readonly Passage[], other: readonly Passage[]): Matches {
  const matches: Matches = new Map();
  matchSiblings(base, other, matches);
  const inBase = uniqueContainers(base);
  for (const [key, passage] of uniqueContainers(other)) {
    const match = inBase.get(key);
    if (!match || matches.has(passage) || [...matches.values()].includes(match)) continue;
    const known = new Set(match.children.map(keyOf));
    const overlaps = passage.children.some((child) => known.has(keyOf(child)));
    // Sections of one name under different headings, such as "Tests" for two packages, do not match.
    if (!overlaps || !(base.includes(match) || other.includes(passage))) continue;
    matches.set(passage, match);
    matchSiblings(match.children, passage.children, matches);
  }
  return matches;
}
