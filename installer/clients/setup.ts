import type { Context } from '../context.ts';
import { openView } from '../disk/view.ts';
import { CLAUDE, type ClaudeConfig } from './claude/client.ts';
import { CODEX, type CodexConfig } from './codex/client.ts';
import type { ClientId } from './ids.ts';
import { namedFolder, type Start, startAt } from './start.ts';

/** What each client loads when it starts in one folder. Every command asks this, so that all commands agree. */
export interface Setup extends Start {
  claude: ClaudeConfig;
  codex: CodexConfig;
}

export function loadSetup(start: Start, versions: Partial<Record<ClientId, { version?: string }>> = {}): Setup {
  return { ...start, claude: CLAUDE.load(start), codex: CODEX.load(start, versions.codex?.version) };
}

/** Gives the start a new view of the disk with a work budget, which all memory checks of that start share. */
export function withWorkBudget<Given extends Start>(start: Given): Given {
  return { ...start, disk: openView({ limited: true }) };
}

/** Starts in a folder that the user named. */
export function startIn(context: Context, name: string): Setup {
  return withWorkBudget(loadSetup(startAt(context, namedFolder(context, name))));
}
