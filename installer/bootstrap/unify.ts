// Gives one folder a single text that both clients read.
import { relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import { finding } from '../findings/finding.ts';
import type { Union } from './decide.ts';
import { cutsCodex, type Harm, hidesAgents, unusable } from './harm.ts';
import { isLink, isSameText, type Pair, type Source } from './pair.ts';
import { contentOf, instructionsLabel, requireInside, type Site, writeInside } from './site.ts';

export function leaveAlone(site: Site, { folder }: Pair, { why, fix }: Harm): void {
  const message = `CLAUDE.md and AGENTS.md are not joined here: ${why}.`;
  site.findings.push(finding('bootstrap-left-alone', { path: folder }, message, fix));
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
