import type { Context } from '../context.ts';
import { openView } from '../disk/view.ts';
import { CLAUDE, type ClaudeConfig } from './claude/client.ts';
import { CODEX, type CodexConfig } from './codex/client.ts';
import type { ClientId } from './ids.ts';
import { namedFolder, type Start, startAt } from './start.ts';

/** What each client loads from one start. Every command asks this, so that all hold the same opinion. */
export interface Setup extends Start {
  claude: ClaudeConfig;
  codex: CodexConfig;
}

export function loadSetup(start: Start, versions: Partial<Record<ClientId, { version?: string }>> = {}): Setup {
  return { ...start, claude: CLAUDE.load(start), codex: CODEX.load(start, versions.codex?.version) };
}

/** Memory is read through a view of its own, on which everything that is asked about one start shares one work budget. */
export function withWorkBudget<Given extends Start>(start: Given): Given {
  return { ...start, disk: openView({ limited: true }) };
}

/** Starts in a folder that the user named. */
export function startIn(context: Context, name: string): Setup {
  return withWorkBudget(loadSetup(startAt(context, namedFolder(context, name))));
}
