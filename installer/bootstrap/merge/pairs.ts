// Which passages of two files are the same passage.
import { groupBy } from '../../group-by.ts';
import { everyPassage, type Kind, levelOf, type Passage } from './outline.ts';

/** From a passage of the other file to its counterpart in the base. */
export type Pairs = Map<Passage, Passage>;

const SHELL_FENCE = /^(\s*(?:`+|~+))\s*(?:sh|bash|zsh|shell|console)?\s*$/;
/** Tags around one thing, which another's lines would garble. */
const STANDS_ALONE = /example|details|div|table|sample/i;
const STEP_NUMBER = /^\d+[.)]\s+/;
/** A command that stands alone: not indented, continued, or the start of a block or a here-document. */
const LONE_COMMAND = /^(?!\s|cd |.*<<|.*(?:[\\{(|&]|\bdo|\bthen)$)/;

/** The same for passages that differ only in line ends, trailing space or a list's bullet. */
export function keyOf({ kind, lines }: Passage): string {
  if (kind === 'table') return (lines[0] ?? '').trim();
  const text = lines.map((line) => line.trimEnd()).join('\n');
  return kind === 'item' ? text.trimStart().replace(/^[*+]/, '-') : text;
}

/** A rule or an empty quote line says nothing by itself, so it is the same only in the same place. */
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

/** A block's opening line, less any name for the shell. */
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

/** One section under two names, or under two spellings of one. */
function isRenamed(base: Passage, other: Passage): boolean {
  if (levelOf(base) !== levelOf(other) || other.children.length === 0) return false;
  return (/\p{L}/u.test(keyOf(base)) && wordsOf(base) === wordsOf(other)) || contentOf(base) === contentOf(other);
}

/** Within one list a step is the same under any number, as one file may have a step more. */
function keyInPlace(passage: Passage): string {
  // One `<example>` is not the next.
  if (passage.kind === 'element') return `${keyOf(passage)}\n${contentOf(passage)}`;
  return keyOf(passage).replace(STEP_NUMBER, '1. ');
}

/** When two passages of a kind are one although they differ. */
const IS_VARIANT: Partial<Record<Kind, (base: Passage, other: Passage) => boolean>> = {
  frontmatter: () => true,
  code: canJoin,
  heading: isRenamed,
  element: (base, other) => keyOf(base) === keyOf(other) && !STANDS_ALONE.test(keyOf(base)),
};

/** Pairs passages that stand in the same place: first the equal ones, then those that can be joined. */
function pairInPlace(base: readonly Passage[], other: readonly Passage[], pairs: Pairs): void {
  const unpaired = new Set(base);
  const pair = (passage: Passage, counterpart: Passage | undefined): void => {
    if (!counterpart) return;
    unpaired.delete(counterpart);
    pairs.set(passage, counterpart);
    pairInPlace(counterpart.children, passage.children, pairs);
  };

  const byKey = new Map<string, Passage[]>();
  for (const passage of base) {
    const key = keyInPlace(passage);
    byKey.set(key, [...(byKey.get(key) ?? []), passage]);
  }
  for (const passage of other) pair(passage, byKey.get(keyInPlace(passage))?.shift());

  for (const passage of other) {
    const isVariant = IS_VARIANT[passage.kind];
    if (!isVariant || pairs.has(passage)) continue;
    const variant = [...unpaired].find((candidate) => candidate.kind === passage.kind && isVariant(candidate, passage));
    pair(passage, variant);
  }
}

/** The sections and elements that stand once in their file. */
function soleHolders(passages: readonly Passage[]): Map<string, Passage> {
  const holders = everyPassage(passages).filter(
    ({ kind, children }) => /heading|element/.test(kind) && children.length > 0,
  );
  return new Map(
    [...groupBy(holders, keyOf)].flatMap(([key, [one, ...more]]) => (more.length > 0 ? [] : [[key, one]])),
  );
}

export function pairUp(base: readonly Passage[], other: readonly Passage[]): Pairs {
  const pairs: Pairs = new Map();
  pairInPlace(base, other, pairs);
  const inBase = soleHolders(base);
  for (const [key, passage] of soleHolders(other)) {
    const counterpart = inBase.get(key);
    if (!counterpart || pairs.has(passage) || [...pairs.values()].includes(counterpart)) continue;
    const known = new Set(counterpart.children.map(keyOf));
    const overlaps = passage.children.some((child) => known.has(keyOf(child)));
    // Two sections of one name under different headings, such as the tests of two parts, are not one.
    if (!overlaps || !(base.includes(counterpart) || other.includes(passage))) continue;
    pairs.set(passage, counterpart);
    pairInPlace(counterpart.children, passage.children, pairs);
  }
  return pairs;
}
