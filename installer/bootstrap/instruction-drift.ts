// Whether a folder that `bootstrap` would join gives the two clients different instructions today.
import { dirname, join, relative } from 'node:path';
import { MEMORY_NAMES } from '../clients/claude/memory.ts';
import { pathExists } from '../disk/files.ts';
import { openView } from '../disk/view.ts';
import { type Finding } from '../findings/finding.ts';
import { ancestry, isInside } from '../paths.ts';
import type { Union } from './decide.ts';
import { isSameText, type Pair } from './pair.ts';
import type { Planner } from './planner.ts';
import { driftFinding } from './sharing/findings.ts';

/** Claude Code reads a lone AGENTS.md for as long as it meets no CLAUDE.md. The draft may have one by now. */
export function meetsClaudeFile({ project }: Planner, folder: string): boolean {
  const disk = openView();
  const above = ancestry(dirname(folder)).filter((path) => isInside(project.top, path));
  return above.some((path) => MEMORY_NAMES.some((name) => pathExists(disk, join(path, name))));
}

/** Call it before the union is drafted. */
export function instructionDrift(planner: Planner, { folder, claude, agents }: Pair, union: Union): Finding[] {
  const [forClaude, forCodex] = [claude, agents].map((path) => planner.draft.content(path));
  const drift = (path: string, message: string): Finding[] => [driftFinding(path, message)];
  if (!forCodex) return drift(claude, 'Codex does not get these instructions.');
  if (!forClaude)
    return meetsClaudeFile(planner, folder) ? drift(agents, 'Claude Code does not get these instructions.') : [];
  const isSame = [forClaude, forCodex].every((content) => isSameText(content, union.content));
  const onlyPoints = union.pointers?.length === 1 && union.merged?.[1]?.content.length === 0;
  return isSame || onlyPoints
    ? []
    : drift(agents, `Codex gets this, and Claude Code gets ${relative(folder, claude)}, which differs.`);
}
