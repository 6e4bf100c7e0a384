// Gives one folder a single text that both clients read.

import { dirname, relative } from 'node:path';
import { ABSENT } from '../engine/entry.ts';
import type { Label } from '../engine/plan.ts';
import { finding } from '../findings/finding.ts';
import { lineBreakAt } from '../formats/edit/text.ts';
import { type Blocker, cutsCodex, hidesAgents, unusable } from './blockers.ts';
import type { Union } from './decide.ts';
import { imports, isLink, isSameText, type Pair, type TextFile } from './pair.ts';
import { instructionsLabel, type Planner, requireInside, writeInside } from './planner.ts';

export function leaveAlone(planner: Planner, { folder }: Pair, { why, fix }: Blocker): void {
  const message = `CLAUDE.md and AGENTS.md are not joined here: ${why}.`;
  planner.findings.push(finding('bootstrap-left-alone', { path: folder }, message, fix));
}

/** The plan quotes each line that a pointer loses. */
function labelOf({ draft }: Planner, path: string, union: Union, reason: string): Label {
  const lines = union.pointers?.includes(path) ? (draft.content(path)?.toString().split('\n') ?? []) : [];
  const lost = lines.map((line) => line.trim()).filter((line) => !union.content.includes(line));
  return {
    ...instructionsLabel(reason),
    ...(lost.length > 0 && { details: [`goes, as a pointer: ${lost.join(' ')}`] }),
  };
}

/** Makes `path` a link to the union, or a copy of it. */
function follow(planner: Planner, { folder }: Pair, path: string, union: Union): void {
  const { draft } = planner;
  const label = labelOf(
    planner,
    path,
    union,
    `${planner.copy ? 'copy of' : 'link to'} ${relative(folder, union.path)}`,
  );
  const stat = draft.stat(path);
  const content = planner.draft.content(path);
  if (planner.copy && stat.kind === 'file' && content && isSameText(content, union.content)) return;

  requireInside(planner, path, draft.locate(path));
  if (!planner.copy) return draft.put(path, draft.linkTo(path, union.path), label);
  const file = { ...draft.newFile(union.content), ...(stat.kind === 'file' && { mode: stat.mode }) };
  draft.put(path, file, label);
}

/** The text is written first, so that no file gives way before its lines are safe. */
export function unify(planner: Planner, pair: Pair, union: Union): void {
  const { folder, claude, agents } = pair;
  if (!planner.draft.content(union.path)?.equals(union.content)) {
    const others = union.merged?.slice(1).map(({ path }) => relative(folder, path));
    const reason = others ? `gains what only ${others.join(' and ')} said` : 'takes the edits made to AGENTS.md';
    writeInside(planner, union.path, union.content.toString(), labelOf(planner, union.path, union, reason));
  }
  for (const path of [claude, agents]) if (path !== union.path) follow(planner, pair, path, union);
  for (const { path } of union.folded) {
    // A copy would reach Claude Code twice.
    if (planner.copy)
      planner.draft.put(path, ABSENT, instructionsLabel(`its text is in ${relative(folder, union.path)}`));
    else follow(planner, pair, path, union);
  }
}

/** A pointer that says more than where to look stays. Claude Code can import what it points at, and Codex cannot. */
export function keepPointer(planner: Planner, { claude, agents }: Pair, { path, content }: TextFile): void {
  if (path === agents) {
    const message = 'It speaks of CLAUDE.md, so it is not merged into that file. Claude Code does not get it.';
    const fix = 'To give both the same text, move what only this file says into CLAUDE.md, delete it and run again.';
    planner.findings.push(finding('memory-one-client', { path }, message, fix));
    return;
  }
  if (imports(planner, claude, agents)) return;
  const text = content.toString();
  const lineEnd = lineBreakAt(text, 0);
  const name = relative(dirname(claude), agents);
  const added = `${text.endsWith('\n') ? '' : lineEnd}${lineEnd}@${name}${lineEnd}`;
  writeInside(planner, path, text + added, instructionsLabel(`imports ${name}, of which it speaks`));
}

export function isBlank(planner: Planner, { claude, agents, extras }: Pair): boolean {
  const hasText = (path: string): boolean => Boolean(planner.draft.content(path)?.toString().trim());
  return ![claude, agents, ...extras].some(hasText);
}

/** Gives a folder that has no instructions its first, and says whether it could. */
export function introduce(planner: Planner, pair: Pair, text: string): boolean {
  const { claude, agents } = pair;
  if (isLink(planner, claude)) requireInside(planner, claude, planner.draft.resolve(claude));
  const obstacle = unusable(planner, pair);
  if (obstacle) {
    leaveAlone(planner, pair, obstacle);
    return false;
  }

  // Both clients read a lone AGENTS.md, so that is the file to write where a CLAUDE.md would not do.
  const { ignored } = planner.project;
  const needsAgents = hidesAgents(planner, pair) !== undefined || (ignored.has(claude) && !ignored.has(agents));
  const path = needsAgents && !cutsCodex(planner, pair, Buffer.byteLength(text)) ? agents : claude;
  writeInside(planner, path, text, instructionsLabel('written from the manifests'));
  return true;
}
