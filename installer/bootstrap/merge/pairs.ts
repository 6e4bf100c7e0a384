// Which passages of two files are the same passage.
import { everyPassage, type Passage } from './outline.ts';

/** From a passage of the other file to its counterpart in the base. */
export type Pairs = Map<Passage, Passage>;

const SHELL_FENCE = /^\s*(?:`+|~+)\s*(?:sh|bash|zsh|shell|console)?\s*$/;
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

/** Code is joined only where that cannot garble it: one block extends the other, or both are lists of commands. */
function canJoin(base: Passage, other: Passage): boolean {
  if (base.kind !== other.kind) return false;
  if (base.kind === 'frontmatter') return true;
  if (base.kind !== 'code' || base.lines[0]?.trimEnd() !== other.lines[0]?.trimEnd()) return false;
  const [ours, theirs] = [bodyOf(base), bodyOf(other)];
  if (!ours.some((line) => line !== '' && theirs.includes(line))) return false;
  return isSubsequence(ours, theirs) || isSubsequence(theirs, ours) || (isCommandList(base) && isCommandList(other));
}

function contentOf(section: Passage): string {
  return everyPassage(section.children).map(keyOf).join('\n');
}

/** One section under two names. */
function isRenamed(base: Passage, other: Passage): boolean {
  if (base.kind !== 'heading' || other.kind !== 'heading' || other.children.length === 0) return false;
  const sameMarks = base.lines[0]?.split(' ')[0] === other.lines[0]?.split(' ')[0];
  return sameMarks && contentOf(base) === contentOf(other);
}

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
  for (const passage of base) byKey.set(keyOf(passage), [...(byKey.get(keyOf(passage)) ?? []), passage]);
  for (const passage of other) pair(passage, byKey.get(keyOf(passage))?.shift());

  for (const passage of other) {
    if (pairs.has(passage) || !['frontmatter', 'code', 'heading'].includes(passage.kind)) continue;
    pair(
      passage,
      [...unpaired].find((candidate) => canJoin(candidate, passage) || isRenamed(candidate, passage)),
    );
  }
  return pairs;
}
