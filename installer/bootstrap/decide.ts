// Whether a folder's files can become one text, and which. Nothing is written here.
import { isUtf8 } from 'node:buffer';
import { dirname, relative } from 'node:path';
import { isInside } from '../paths.ts';
import { type Blocker, cutsCodex, hidesAgents, ignoredApart, loadsTwice, unmergeable, unusable } from './blockers.ts';
import {
  canMove,
  foldableExtras,
  imports,
  isLink,
  isSameText,
  mergedInto,
  newerCopy,
  type Pair,
  sourcesAt,
  substanceOf,
  type TextFile,
} from './pair.ts';
import { type Planner, requireInside } from './planner.ts';
import { isWordyPointer } from './pointers.ts';

/** The file that holds the folder's text from now on. */
export interface Union extends TextFile {
  /** The extras that give up their text to it. */
  folded: TextFile[];
  /** The file that it was, and those merged into it, where any of them differ. */
  merged?: [TextFile, ...TextFile[]];
  /** The files that lose the words in which they pointed at another of them. */
  pointers?: string[];
}

/** A link to a third file was made on purpose: it is not replaced or merged into, nor copied from outside. */
function linkedElsewhere(planner: Planner, pair: Pair, sources: readonly TextFile[]): Blocker | undefined {
  const link = sources.find(({ path }) => isLink(planner, path));
  if (!link) return undefined;
  const real = planner.draft.resolve(link.path);
  if (sources.length === 1 && (!planner.copy || isInside(planner.project.top, real))) return undefined;
  const why = `${relative(pair.folder, link.path)} is a link to another file, ${relative(pair.folder, real)}`;
  return { why, fix: 'Make the one a link to the other by hand, once they say the same.' };
}

/** A file at which the others do no more than point stays whole, whatever it says of them. */
function withoutTheirPointers(sources: readonly TextFile[]): readonly TextFile[] {
  const stripped = sources.map((source) => substanceOf(source, sources));
  const left = stripped.filter(({ content }) => content.length > 0);
  // Files that only point at each other have nothing else to keep.
  if (left.length === 0) return sources;
  return left.length > 1
    ? stripped
    : stripped.map((text, index) => (left.includes(text) ? (sources[index] as TextFile) : text));
}

function unionOf(planner: Planner, pair: Pair, main: readonly TextFile[], folded: TextFile[]): Union | Blocker {
  const [first = { path: pair.claude, content: Buffer.alloc(0) }, ...second] = main;
  const sources = [first, ...second, ...folded];
  const newer = folded.length === 0 ? newerCopy(planner, pair, main) : undefined;
  if (newer) return { path: first.path, content: newer.content, folded };
  if (sources.every(({ content }) => isSameText(content, first.content))) return { ...first, folded };

  const blocker = unmergeable(pair, sources);
  if (blocker) return blocker;
  const texts = withoutTheirPointers(sources);
  const points = (text: TextFile): boolean => !sources[texts.indexOf(text)]?.content.equals(text.content);
  const rank = (text: TextFile): number => (points(text) ? 1 + Number(text.content.length === 0) : 0);
  // Claude Code's file takes the merge, unless it points at the other or that would break the imports of the other.
  const keeper = texts
    .slice(0, 1 + second.length)
    .toSorted((a, b) => rank(a) - rank(b))
    .find(({ path }) => main.every((source) => canMove(planner, source, planner.copy ? first.path : path)));
  if (!keeper) {
    const why = 'they lie in different folders, and moving text between them would break its @imports';
    return { why, fix: 'Move .claude/CLAUDE.md up one folder and correct its imports, then run again.' };
  }
  requireInside(planner, keeper.path, planner.draft.resolve(keeper.path));
  const others = texts.filter((text) => text !== keeper);
  const pointers = texts.filter(points).map(({ path }) => path);
  return { path: keeper.path, content: mergedInto(keeper, others), folded, merged: [keeper, ...others], pointers };
}

/** The file that sends its reader to the other, and would make no sense merged into it. */
export function wordyPointerIn(planner: Planner, { claude, agents }: Pair): TextFile | undefined {
  const main = sourcesAt(planner, [claude, agents]);
  if (main.length < 2 || [claude, agents].some((path) => isLink(planner, path))) return undefined;
  return main.find(({ path, content }, index) => {
    const other = main[1 - index] as TextFile;
    const name = relative(dirname(path), other.path);
    return (
      isUtf8(content) &&
      substanceOf(other, main).content.length > 0 &&
      isWordyPointer(content.toString(), name, other.content.toString())
    );
  });
}

/** What joining the folder's files comes to: nothing where they are joined already, or where there are none. */
export function decide(planner: Planner, pair: Pair): Union | Blocker | undefined {
  const { draft } = planner;
  const { claude, agents } = pair;
  const main = sourcesAt(planner, [claude, agents]);
  if (draft.resolve(claude) === draft.resolve(agents)) {
    const original = main.find(({ path }) => !isLink(planner, path));
    return planner.copy && original ? { ...original, folded: [] } : undefined;
  }
  if (main.length === 2 && imports(planner, claude, agents)) return undefined;

  const folded = foldableExtras(planner, pair);
  if (main.length + folded.length === 0) return undefined;
  const extras = pair.extras.filter((path) => !folded.some((extra) => extra.path === path));
  const blocker = unusable(planner, pair) ?? ignoredApart(planner, pair) ?? hidesAgents(planner, { ...pair, extras });
  if (blocker) return blocker;
  const union = unionOf(planner, pair, main, folded);
  if (!('content' in union)) return union;
  return (
    linkedElsewhere(planner, pair, main) ??
    loadsTwice(planner, pair) ??
    cutsCodex(planner, pair, union.content.length) ??
    union
  );
}
