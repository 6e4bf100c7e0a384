// Which passages of two files are the same passage.
import { everyPassage, type Kind, levelOf, type Passage } from './outline.ts';

/** From a passage of the other file to its counterpart in the base. */
export type Pairs = Map<Passage, Passage>;

const SHELL_FENCE = /^(\s*(?:`+|~+))\s*(?:sh|bash|zsh|shell|console)?\s*$/;
const STEP_NUMBER = /^\d+[.)]\s+/;
/** A command that stands alone: not indented, continued, or the start of a block or a here-document. */
const LONE_COMMAND = /^(?!\s|cd |.*<<|.*(?:[\\{(|&]|\bdo|\bthen)$)/;

/** The same for passages that differ only in line ends, trailing space or a list's bullet. */
export function keyOf({ kind, lines }: Passage): string {
  if (kind === 'table') return (lines[0] ?? '').trim();
  const text = lines.map((line) => line.trimEnd()).join('\n');
  return kind === 'item' ? text.trimStart().replace(/^[*+]/, '-') : text;
}

/** A rule, an empty quote line or a lone tag says nothing by itself, so it is the same only in the same place. */
export function isPunctuation(passage: Passage): boolean {
  return /^(?:[\s>*_=-]+|\s*<\/?[a-z][\w-]*>)$/i.test(keyOf(passage));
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
  return keyOf(passage).replace(STEP_NUMBER, '1. ');
}

/** When two passages of a kind are one although they differ. */
const IS_VARIANT: Partial<Record<Kind, (base: Passage, other: Passage) => boolean>> = {
  frontmatter: () => true,
  code: canJoin,
  heading: isRenamed,
};

/** Pairs passages that stand in the same place: first the equal ones, then those that can be joined. */
export function pairUp(base: readonly Passage[], other: readonly Passage[], pairs: Pairs = new Map()): Pairs {
  const unpaired = new Set(base);
  const pair = (passage: Passage, counterpart: Passage | undefined): void => {
    if (!counterpart) return;
    unpaired.delete(counterpart);
    pairs.set(passage, counterpart);
    pairUp(counterpart.children, passage.children, pairs);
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
  return pairs;
}
