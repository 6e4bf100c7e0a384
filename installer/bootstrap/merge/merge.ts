import { diffArrays } from 'diff';
import { bomOf, withoutBom } from '../../formats/bom.ts';
import { lineBreakAt } from '../../formats/edit/text.ts';
import { isPunctuation, keyOf, type Matches, matchPassages } from './matches.ts';
import { everyPassage, levelOf, type Passage, parseOutline, printOutline } from './outline.ts';
import { wrappedLike } from './rewrap.ts';

interface Merge {
  matches: Matches;
  /** The base's passages that the other file has in the same place. */
  shared: Set<Passage>;
  /** Counts the base's unmatched passages by key. Each one cancels an equal passage elsewhere in the other file. */
  elsewhere: Map<string, number>;
}

const BLANK = [''];

/** The lines of both code blocks, inside the base's fences. */
function joinedBlock(base: Passage, other: Passage): string[] {
  const known = new Set(base.lines.map((line) => line.trimEnd()));
  const comparator = (a: string, b: string): boolean => a.trimEnd() === b.trimEnd();
  // Compared from the end, so that at each difference the base's lines come first.
  const changes = diffArrays(other.lines.slice(1, -1).reverse(), base.lines.slice(1, -1).reverse(), { comparator });
  const isExtension = changes.every((change) => !change.added);
  const lines = changes.flatMap(({ removed, value }) =>
    removed && !isExtension ? value.filter((line) => !known.has(line.trimEnd())) : value,
  );
  return [...base.lines.slice(0, 1), ...lines.reverse(), ...base.lines.slice(-1)];
}

function joinedLines(base: Passage, other: Passage): string[] {
  if (base.kind === 'item' || keyOf(base) === keyOf(other)) return base.lines;
  return base.kind === 'heading' ? [...base.lines, ...BLANK, ...other.lines] : joinedBlock(base, other);
}

/** The passage without what the base says elsewhere. A shared line stays if it introduces something new. */
function newPart(merge: Merge, passage: Passage): Passage | undefined {
  const children: Passage[] = [];
  mergeInto(merge, children, passage.children);
  const left = merge.elsewhere.get(keyOf(passage)) ?? 0;
  if (left === 0 || children.length > 0 || isPunctuation(passage)) return { ...passage, children };
  merge.elsewhere.set(keyOf(passage), left - 1);
  return undefined;
}

/** Where a new passage goes: after the one it followed and after what the base alone says there. */
function placeFor(merge: Merge, siblings: readonly Passage[], passage: Passage, after: number): number {
  const opening = siblings.findLastIndex(({ kind }) => kind === 'frontmatter' || kind === 'title') + 1;
  if (passage.kind === 'frontmatter') return 0;
  if (passage.kind === 'title') return opening;

  const continuesRun = after > 0 && passage.gap.length === 0;
  let place = Math.max(after, opening);
  for (let next = siblings[place]; next && !merge.shared.has(next); next = siblings[++place]) {
    if (continuesRun && next.gap.length > 0) break;
  }
  // New text must not end up under the wrong heading, and a new heading must not capture existing text.
  const level = levelOf(passage);
  const earliest = siblings.findLastIndex((sibling) => levelOf(sibling) > level) + 1;
  const latest = siblings.findLastIndex((sibling) => levelOf(sibling) >= level) + 1;
  return Math.min(Math.max(place, earliest), latest);
}

function gapBetween(above: Passage, below: Passage): string[] {
  return above.kind === below.kind && (below.kind === 'item' || below.kind === 'row') ? [] : BLANK;
}

function insert(siblings: Passage[], place: number, passage: Passage, followsItsNeighbour: boolean): void {
  const [above, below] = [siblings[place - 1], siblings[place]];
  if (above && !followsItsNeighbour) passage.gap = gapBetween(above, passage);
  if (!above && below) passage.gap = below.gap;
  if (below && (!above || (below.gap.length === 0 && below.kind !== passage.kind))) {
    below.gap = gapBetween(passage, below);
  }
  siblings.splice(place, 0, passage);
}

function mergeInto(merge: Merge, siblings: Passage[], others: readonly Passage[]): void {
  let previous: Passage | undefined;
  for (const [index, other] of others.entries()) {
    const match = merge.matches.get(other);
    if (match) {
      match.lines = joinedLines(match, other);
      mergeInto(merge, match.children, other.children);
      if (siblings.includes(match)) previous = match;
      continue;
    }
    const passage = newPart(merge, other);
    if (!passage) {
      // What follows must not run into what came before.
      const next = others[index + 1];
      if (next?.gap.length === 0) next.gap = other.gap;
      continue;
    }
    const after = previous ? siblings.lastIndexOf(previous) + 1 : 0;
    const place = placeFor(merge, siblings, passage, after);
    insert(siblings, place, passage, place === after);
    if (passage.kind !== 'frontmatter') previous = passage;
  }
}

/**
 * Adds to `base` what only `other` says, each passage in the section and beside the neighbours that it had.
 * The base keeps its lines, their order, its line ends and its byte order mark.
 */
export function mergeInstructions(base: string, other: string): string {
  const lineEnd = lineBreakAt(base, 0);
  const bom = bomOf(base);
  const outline = parseOutline(base.slice(bom.length));
  const before = printOutline(outline, lineEnd);
  const asWritten = parseOutline(withoutBom(other).replace(/\r\n?|\n/g, lineEnd));
  const others = parseOutline(wrappedLike(outline, asWritten, lineEnd)).passages;

  const matches = matchPassages(outline.passages, others);
  const merge: Merge = { matches, shared: new Set(matches.values()), elsewhere: new Map() };
  for (const passage of everyPassage(outline.passages)) {
    if (!merge.shared.has(passage)) merge.elsewhere.set(keyOf(passage), (merge.elsewhere.get(keyOf(passage)) ?? 0) + 1);
  }
  mergeInto(merge, outline.passages, others);

  const after = printOutline(outline, lineEnd);
  return after === before ? base : bom + after;
}
