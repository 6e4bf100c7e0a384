// Drafts the changes that give a folder one set of instructions, which both clients read.

import { dirname, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import type { Label } from '../engine/plan.ts';
import { finding } from '../findings/finding.ts';
import { lineBreakAt } from '../formats/edit/text.ts';
import { type Blocker, cutsCodex, hidesAgents, unusable } from './blockers.ts';
import type { JoinedFile } from './decide.ts';
import { imports, isLink, isSameText, type Pair, type TextFile } from './pair.ts';
import { instructionsLabel, type Planner, requireInside, writeInside } from './planner.ts';

export function leaveAlone(planner: Planner, { folder }: Pair, { why, fix }: Blocker): void {
  const message = `dotrig does not link or merge CLAUDE.md and AGENTS.md here: ${why}.`;
  planner.findings.push(finding('bootstrap-left-alone', { path: folder }, message, fix));
}

/** The plan quotes each pointer that is removed. */
function labelOf({ draft }: Planner, path: string, joined: JoinedFile, reason: string): Label {
  const lines = joined.pointers?.includes(path) ? (draft.content(path)?.toString().split('\n') ?? []) : [];
  const lost = lines.map((line) => line.trim()).filter((line) => !joined.content.includes(line));
  return {
    ...instructionsLabel(reason),
    ...(lost.length > 0 && { details: [`removes text that only points at the other file: ${lost.join(' ')}`] }),
  };
}

/** Makes `path` a link to the joined file, or a copy of it. */
function linkOrCopy(planner: Planner, { folder }: Pair, path: string, joined: JoinedFile): void {
  const { draft } = planner;
  const label = labelOf(
    planner,
    path,
    joined,
    `${planner.copy ? 'copy of' : 'link to'} ${relative(folder, joined.path)}`,
  );
  const stat = draft.stat(path);
  const content = planner.draft.content(path);
  if (planner.copy && stat.kind === 'file' && content && isSameText(content, joined.content)) return;

  requireInside(planner, path, draft.locate(path));
  if (!planner.copy) return draft.put(path, draft.linkTo(path, joined.path), label);
  const file = { ...draft.newFile(joined.content), ...(stat.kind === 'file' && { mode: stat.mode }) };
  draft.put(path, file, label);
}

/** The joined text is written first, so that no file is replaced before its lines are saved. */
export function joinFiles(planner: Planner, pair: Pair, joined: JoinedFile): void {
  const { folder, claude, agents } = pair;
  if (!planner.draft.content(joined.path)?.equals(joined.content)) {
    const others = joined.merged?.slice(1).map(({ path }) => relative(folder, path));
    const reason = others
      ? `adds the text that was only in ${others.join(' and ')}`
      : 'takes the edits made to AGENTS.md';
    writeInside(planner, joined.path, joined.content.toString(), labelOf(planner, joined.path, joined, reason));
  }
  for (const path of [claude, agents]) if (path !== joined.path) linkOrCopy(planner, pair, path, joined);
  for (const { path } of joined.mergedExtras) {
    // A copy would reach Claude Code twice.
    if (planner.copy)
      planner.draft.put(path, ABSENT, instructionsLabel(`its text is in ${relative(folder, joined.path)}`));
    else linkOrCopy(planner, pair, path, joined);
  }
}

/** A file that refers to the other cannot be merged into it. CLAUDE.md gets an import instead; Codex has no imports. */
export function keepReferringFile(planner: Planner, { claude, agents }: Pair, { path, content }: TextFile): void {
  if (path === agents) {
    const message =
      'This file refers to CLAUDE.md, so dotrig does not merge the two. Claude Code does not read this file.';
    const fix =
      "To give both clients the same text, move this file's own rules into CLAUDE.md, delete this file and run again.";
    planner.findings.push(finding('memory-one-client', { path }, message, fix));
    return;
  }
  if (imports(planner, claude, agents)) return;
  const text = content.toString();
  const lineEnd = lineBreakAt(text, 0);
  const name = relative(dirname(claude), agents);
  const added = `${text.endsWith('\n') ? '' : lineEnd}${lineEnd}@${name}${lineEnd}`;
  writeInside(planner, path, text + added, instructionsLabel(`adds an import of ${name}, which it refers to`));
}

export function isBlank(planner: Planner, { claude, agents, extras }: Pair): boolean {
  const hasText = (path: string): boolean => Boolean(planner.draft.content(path)?.toString().trim());
  return ![claude, agents, ...extras].some(hasText);
}

/** Writes the first instruction file of a folder. Returns whether it could. */
export function writeFirstInstructions(planner: Planner, pair: Pair, text: string): boolean {
  const { claude, agents } = pair;
  if (isLink(planner, claude)) requireInside(planner, claude, planner.draft.resolve(claude));
  const blocker = unusable(planner, pair);
  if (blocker) {
    leaveAlone(planner, pair, blocker);
    return false;
  }

  // Both clients read a lone AGENTS.md, so write that if a CLAUDE.md would hide other files or be ignored by git.
  const { ignored } = planner.project;
  const needsAgents = hidesAgents(planner, pair) !== undefined || (ignored.has(claude) && !ignored.has(agents));
  const path = needsAgents && !cutsCodex(planner, pair, Buffer.byteLength(text)) ? agents : claude;
  writeInside(planner, path, text, instructionsLabel('written from the manifests'));
  return true;
}
