// Whether the two clients get different instructions in a folder before `bootstrap` changes it.
import { join, relative } from 'node:path';
import { MEMORY_NAMES } from '../clients/claude/memory.ts';
import { pathExists } from '../disk/files.ts';
import { openView } from '../disk/view.ts';
import type { Finding } from '../findings/finding.ts';
import type { JoinedFile } from './decide.ts';
import { isSameText, type Pair } from './pair.ts';
import { foldersAbove, type Planner } from './planner.ts';
import { driftFinding } from './sharing/findings.ts';

/** A CLAUDE.md above the folder hides its AGENTS.md. This asks the real disk, since the draft may have gained one. */
export function hasClaudeFileAbove(planner: Planner, folder: string): boolean {
  const disk = openView();
  return foldersAbove(planner, folder).some((path) => MEMORY_NAMES.some((name) => pathExists(disk, join(path, name))));
}

/** Call it before the joined file is written to the draft. */
export function instructionDrift(planner: Planner, { folder, claude, agents }: Pair, joined: JoinedFile): Finding[] {
  const [forClaude, forCodex] = [claude, agents].map((path) => planner.draft.content(path));
  const drift = (path: string, message: string): Finding[] => [driftFinding(path, message)];
  if (!forCodex) return drift(claude, 'Codex does not get these instructions.');
  if (!forClaude)
    return hasClaudeFileAbove(planner, folder) ? drift(agents, 'Claude Code does not get these instructions.') : [];
  const isSame = [forClaude, forCodex].every((content) => isSameText(content, joined.content));
  const onlyPoints = joined.pointers?.length === 1 && joined.merged?.[1]?.content.length === 0;
  return isSame || onlyPoints
    ? []
    : drift(agents, `Codex reads this file and Claude Code reads ${relative(folder, claude)}, and the two differ.`);
}
