// Decides whether a folder's instruction files can be joined into one, and with what text. Nothing is written here.
import { isUtf8 } from 'node:buffer';
import { dirname, relative } from 'node:path';
import { isInside } from '../paths.ts';
import { type Blocker, cutsCodex, hidesAgents, loadsTwice, onlyOneIgnored, unmergeable, unusable } from './blockers.ts';
import {
  canMove,
  filesAt,
  imports,
  isLink,
  isSameText,
  mergeableExtras,
  mergedInto,
  newerCopy,
  type Pair,
  type TextFile,
  withoutPointersTo,
} from './pair.ts';
import { type Planner, requireInside } from './planner.ts';
import { refersToOtherFile } from './pointers.ts';

/** The one file that holds the folder's instructions afterwards. The others become links to it, or copies. */
export interface JoinedFile extends TextFile {
  /** The files in `.claude/` whose text moves into it. */
  mergedExtras: TextFile[];
  /** Set if the files differed: the base of the merge, then the files that were merged into it. */
  merged?: [TextFile, ...TextFile[]];
  /** The files from which a pointer, such as "Read AGENTS.md first", was removed. */
  pointers?: string[];
}

/**
 * A link to a third file was made on purpose. It is never replaced or merged into, and `--copy` does not follow it out
 * of the repository.
 */
function linkedElsewhere(planner: Planner, pair: Pair, sources: readonly TextFile[]): Blocker | undefined {
  const link = sources.find(({ path }) => isLink(planner, path));
  if (!link) return undefined;
  const real = planner.draft.resolve(link.path);
  if (sources.length === 1 && (!planner.copy || isInside(planner.project.top, real))) return undefined;
  const why = `${relative(pair.folder, link.path)} is a link to another file, ${relative(pair.folder, real)}`;
  return { why, fix: 'Once CLAUDE.md and AGENTS.md say the same, link one to the other by hand.' };
}

/** Removes the pointers from each file. If only one file has any text left, that file stays whole. */
function withoutTheirPointers(sources: readonly TextFile[]): readonly TextFile[] {
  const stripped = sources.map((source) => withoutPointersTo(source, sources));
  const left = stripped.filter(({ content }) => content.length > 0);
  // Files that only point at each other have nothing else to keep.
  if (left.length === 0) return sources;
  return left.length > 1
    ? stripped
    : stripped.map((text, index) => (left.includes(text) ? (sources[index] as TextFile) : text));
}

function joinedFileOf(
  planner: Planner,
  pair: Pair,
  main: readonly TextFile[],
  mergedExtras: TextFile[],
): JoinedFile | Blocker {
  const [first = { path: pair.claude, content: Buffer.alloc(0) }, ...second] = main;
  const sources = [first, ...second, ...mergedExtras];
  const newer = mergedExtras.length === 0 ? newerCopy(planner, pair, main) : undefined;
  if (newer) return { path: first.path, content: newer.content, mergedExtras };
  if (sources.every(({ content }) => isSameText(content, first.content))) return { ...first, mergedExtras };

  const blocker = unmergeable(pair, sources);
  if (blocker) return blocker;
  const texts = withoutTheirPointers(sources);
  const points = (text: TextFile): boolean => !sources[texts.indexOf(text)]?.content.equals(text.content);
  const rank = (text: TextFile): number => (points(text) ? 1 + Number(text.content.length === 0) : 0);
  // CLAUDE.md is the base of the merge, unless it points at AGENTS.md or the merge would break the imports of
  // AGENTS.md.
  const base = texts
    .slice(0, 1 + second.length)
    .toSorted((a, b) => rank(a) - rank(b))
    .find(({ path }) => main.every((source) => canMove(planner, source, planner.copy ? first.path : path)));
  if (!base) {
    const why = 'the two files are in different folders, and moving the text would break its @imports';
    return { why, fix: 'Move .claude/CLAUDE.md up one folder and correct its imports, then run again.' };
  }
  requireInside(planner, base.path, planner.draft.resolve(base.path));
  const others = texts.filter((text) => text !== base);
  const pointers = texts.filter(points).map(({ path }) => path);
  return { path: base.path, content: mergedInto(base, others), mergedExtras, merged: [base, ...others], pointers };
}

/** The file that refers to the other in words that would make no sense once the two are merged. */
export function referringFileIn(planner: Planner, { claude, agents }: Pair): TextFile | undefined {
  const main = filesAt(planner, [claude, agents]);
  if (main.length < 2 || [claude, agents].some((path) => isLink(planner, path))) return undefined;
  return main.find(({ path, content }, index) => {
    const other = main[1 - index] as TextFile;
    const name = relative(dirname(path), other.path);
    return (
      isUtf8(content) &&
      withoutPointersTo(other, main).content.length > 0 &&
      refersToOtherFile(content.toString(), name, other.content.toString())
    );
  });
}

/** Returns nothing if the files are joined already, or if there are none. */
export function decide(planner: Planner, pair: Pair): JoinedFile | Blocker | undefined {
  const { draft } = planner;
  const { claude, agents } = pair;
  const main = filesAt(planner, [claude, agents]);
  if (draft.resolve(claude) === draft.resolve(agents)) {
    const original = main.find(({ path }) => !isLink(planner, path));
    return planner.copy && original ? { ...original, mergedExtras: [] } : undefined;
  }
  if (main.length === 2 && imports(planner, claude, agents)) return undefined;

  const mergedExtras = mergeableExtras(planner, pair);
  if (main.length + mergedExtras.length === 0) return undefined;
  const extras = pair.extras.filter((path) => !mergedExtras.some((extra) => extra.path === path));
  const blocker = unusable(planner, pair) ?? onlyOneIgnored(planner, pair) ?? hidesAgents(planner, { ...pair, extras });
  if (blocker) return blocker;
  const joined = joinedFileOf(planner, pair, main, mergedExtras);
  if (!('content' in joined)) return joined;
  return (
    linkedElsewhere(planner, pair, main) ??
    loadsTwice(planner, pair) ??
    cutsCodex(planner, pair, joined.content.length) ??
    joined
  );
}
