// Gives one folder a single text that both clients read.
import { relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { isInside } from '../paths.ts';
import { bootstrapFinding } from './codes.ts';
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
import { contentOf, instructionsLabel, requireInside, type Site, writeInside } from './site.ts';

/** The file that holds the folder's text from now on. */
export interface Union extends Source {
  /** The extras that give up their text to it. */
  folded: Source[];
  /** The file that it was, and those merged into it, where any of them differ. */
  merged?: [Source, ...Source[]];
}

export function leaveAlone(site: Site, { folder }: Pair, { why, fix }: Harm): void {
  const message = `CLAUDE.md and AGENTS.md are not joined here: ${why}.`;
  site.findings.push(bootstrapFinding('bootstrap-left-alone', folder, message, fix));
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

/** Makes `path` a link to the union, or a copy of it. */
function follow(site: Site, { folder }: Pair, path: string, union: Source): void {
  const { draft } = site;
  const name = relative(folder, union.path);
  const outline = draft.outline(path);
  const content = contentOf(site, path);
  if (site.copy && outline.kind === 'file' && content && isSameText(content, union.content)) return;

  requireInside(site, path, draft.locate(path));
  if (!site.copy) return draft.put(path, draft.linkTo(path, union.path), instructionsLabel(`link to ${name}`));
  const file = { ...draft.newFile(union.content), ...(outline.kind === 'file' && { mode: outline.mode }) };
  draft.put(path, file, instructionsLabel(`copy of ${name}`));
}

/** The text is written first, so that no file gives way before its lines are safe. */
export function unify(site: Site, pair: Pair, union: Union): void {
  const { folder, claude, agents } = pair;
  if (!contentOf(site, union.path)?.equals(union.content)) {
    const others = union.merged?.slice(1).map(({ path }) => relative(folder, path));
    const reason = others ? `gains what only ${others.join(' and ')} said` : 'takes the edits made to AGENTS.md';
    writeInside(site, union.path, union.content.toString(), instructionsLabel(reason));
  }
  for (const path of [claude, agents]) if (path !== union.path) follow(site, pair, path, union);
  for (const { path } of union.folded) {
    // A copy would reach Claude Code twice.
    if (site.copy) site.draft.put(path, ABSENT, instructionsLabel(`its text is in ${relative(folder, union.path)}`));
    else follow(site, pair, path, union);
  }
}

export function isBlank(site: Site, { claude, agents, extras }: Pair): boolean {
  const hasText = (path: string): boolean => Boolean(contentOf(site, path)?.toString().trim());
  return ![claude, agents, ...extras].some(hasText);
}

/** Gives a folder that has no instructions its first, and says whether it could. */
export function introduce(site: Site, pair: Pair, text: string): boolean {
  const { claude, agents } = pair;
  if (isLink(site, claude)) requireInside(site, claude, site.draft.resolve(claude));
  const obstacle = unusable(site, pair);
  if (obstacle) {
    leaveAlone(site, pair, obstacle);
    return false;
  }

  // Both clients read a lone AGENTS.md, so that is the file to write where a CLAUDE.md would not do.
  const { ignored } = site.project;
  const needsAgents = hidesAgents(site, pair) !== undefined || (ignored.has(claude) && !ignored.has(agents));
  const path = needsAgents && !cutsCodex(site, pair, Buffer.byteLength(text)) ? agents : claude;
  writeInside(site, path, text, instructionsLabel('written from the manifests'));
  return true;
}
