import { CLAUDE, type ClaudeConfig } from './claude/client.ts';
import { CODEX, type CodexConfig } from './codex/client.ts';
import type { ClientId } from './ids.ts';
import type { Start } from './start.ts';

/** What each client loads from one start. Every command asks this, so that all hold the same opinion. */
export interface Setup extends Start {
  claude: ClaudeConfig;
  codex: CodexConfig;
}

export function loadSetup(start: Start, versions: Partial<Record<ClientId, { version?: string }>> = {}): Setup {
  return { ...start, claude: CLAUDE.load(start), codex: CODEX.load(start, versions.codex?.version) };
}
