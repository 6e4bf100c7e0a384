import { diffArrays } from 'diff';
import { lineBreakAt } from '../../formats/edit/text.ts';
import { everyPassage, levelOf, type Passage, parseOutline, printOutline } from './outline.ts';
import { isPunctuation, keyOf, type Pairs, pairUp } from './pairs.ts';
import { wrappedLike } from './rewrap.ts';

interface Merge {
  pairs: Pairs;
  /** The base's passages that the other file has in the same place. */
  shared: Set<Passage>;
  /** How many of the base's remaining passages have each key. Each one stands in for one in the other file. */
  elsewhere: Map<string, number>;
}

const BOM = '\uFEFF';
const BLANK = [''];

/** Two blocks' lines, between the base's fences. */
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

/** The passage less whatever the base says elsewhere. A shared line stays where it introduces something new. */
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
  // Text must not slip under a heading that it was not under, nor a heading take over text.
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
    const counterpart = merge.pairs.get(other);
    if (counterpart) {
      counterpart.lines = joinedLines(counterpart, other);
      mergeInto(merge, counterpart.children, other.children);
      if (siblings.includes(counterpart)) previous = counterpart;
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
  const bom = base.startsWith(BOM) ? BOM : '';
  const outline = parseOutline(base.slice(bom.length));
  const before = printOutline(outline, lineEnd);
  const asWritten = parseOutline(other.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, lineEnd));
  const others = parseOutline(wrappedLike(outline, asWritten, lineEnd)).passages;

  const pairs = pairUp(outline.passages, others);
  const merge: Merge = { pairs, shared: new Set(pairs.values()), elsewhere: new Map() };
  for (const passage of everyPassage(outline.passages)) {
    if (!merge.shared.has(passage)) merge.elsewhere.set(keyOf(passage), (merge.elsewhere.get(keyOf(passage)) ?? 0) + 1);
  }
  mergeInto(merge, outline.passages, others);

  const after = printOutline(outline, lineEnd);
  return after === before ? base : bom + after;
}
