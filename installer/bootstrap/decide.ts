// Whether a folder's files can become one text, and which. Nothing is written here.
import { relative } from 'node:path';
import { isInside } from '../paths.ts';
import { cutsCodex, type Harm, hidesAgents, ignoredApart, loadsTwice, unmergeable, unusable } from './harm.ts';
import {
  canMove,
  foldableExtras,
  imports,
  isLink,
  isSameText,
  mergedInto,
  newerCopy,
  type Pair,
  type Source,
  sourcesAt,
} from './pair.ts';
import { requireInside, type Site } from './site.ts';

/** The file that holds the folder's text from now on. */
export interface Union extends Source {
  /** The extras that give up their text to it. */
  folded: Source[];
  /** The file that it was, and those merged into it, where any of them differ. */
  merged?: [Source, ...Source[]];
}

/** A link to a third file was made on purpose: it is not replaced or merged into, nor copied from outside. */
function linkedElsewhere(site: Site, pair: Pair, sources: readonly Source[]): Harm | undefined {
  const link = sources.find(({ path }) => isLink(site, path));
  if (!link) return undefined;
  const real = site.draft.resolve(link.path);
  if (sources.length === 1 && (!site.copy || isInside(site.project.top, real))) return undefined;
  const why = `${relative(pair.folder, link.path)} is a link to another file, ${relative(pair.folder, real)}`;
  return { why, fix: 'Make the one a link to the other by hand, once they say the same.' };
}

function unionOf(site: Site, pair: Pair, main: readonly Source[], folded: Source[]): Union | Harm {
  const sources = [...main, ...folded];
  const [first = { path: pair.claude, content: Buffer.alloc(0) }] = main;
  const newer = folded.length === 0 ? newerCopy(site, pair, main) : undefined;
  if (newer) return { path: first.path, content: newer.content, folded };
  if (sources.every(({ content }) => isSameText(content, first.content))) return { ...first, folded };

  // Claude Code's file takes the merge, unless that would break the imports of the other.
  const keeper = (site.copy || main.length < 2 ? [first] : main).find(({ path }) =>
    main.every((source) => canMove(site, source, path)),
  );
  if (!keeper) {
    const why = 'they lie in different folders, and moving text between them would break its @imports';
    return { why, fix: 'Move .claude/CLAUDE.md up one folder and correct its imports, then run again.' };
  }
  const harm = unmergeable(pair, sources);
  if (harm) return harm;
  requireInside(site, keeper.path, site.draft.resolve(keeper.path));
  const others = sources.filter((source) => source !== keeper);
  return { path: keeper.path, content: mergedInto(keeper, others), folded, merged: [keeper, ...others] };
}

/** What joining the folder's files comes to: nothing where they are joined already, or where there are none. */
export function decide(site: Site, pair: Pair): Union | Harm | undefined {
  const { draft } = site;
  const { claude, agents } = pair;
  const main = sourcesAt(site, [claude, agents]);
  if (draft.resolve(claude) === draft.resolve(agents)) {
    const original = main.find(({ path }) => !isLink(site, path));
    return site.copy && original ? { ...original, folded: [] } : undefined;
  }
  if (main.length === 2 && imports(site, claude, agents)) return undefined;

  const folded = foldableExtras(site, pair);
  if (main.length + folded.length === 0) return undefined;
  const extras = pair.extras.filter((path) => !folded.some((extra) => extra.path === path));
  const harm = unusable(site, pair) ?? ignoredApart(site, pair) ?? hidesAgents(site, { ...pair, extras });
  if (harm) return harm;
  const union = unionOf(site, pair, main, folded);
  if (!('content' in union)) return union;
  return (
    linkedElsewhere(site, pair, main) ?? loadsTwice(site, pair) ?? cutsCodex(site, pair, union.content.length) ?? union
  );
}
