import type { Limits } from '../project-config.ts';
import { type Budget, measureBudget } from './budget.ts';
import { type ClaudeMemory, claudeMemory } from './claude.ts';
import type { SettingsReader } from './claude-settings.ts';
import { addedByReading } from './claude-touch.ts';
import { type CodexMemory, codexMemory } from './codex.ts';
import { type NestedMemory, nestedMemory } from './nested.ts';
import type { Start } from './start.ts';
import type { Visit } from './visit.ts';

/** All that is known about the instructions for one start. */
export interface Inspection {
  start: Start;
  claude: ClaudeMemory;
  codex: CodexMemory;
  /** What Claude Code adds on reading the file that was asked about. */
  afterRead: Visit[];
  nested: NestedMemory[];
  budget: Budget;
}

interface InspectOptions {
  /** Given by the caller, as it is the doctor that judges settings. */
  settingsInForce: SettingsReader;
  /** An absolute path. */
  read?: string;
}

export function inspectMemory(start: Start, limits: Limits, { settingsInForce, read }: InspectOptions): Inspection {
  // What loads comes first, so that a tree which uses up the work budget cannot cut it short.
  const codex = codexMemory(start);
  const claude = claudeMemory(start, settingsInForce);
  const afterRead = read === undefined ? [] : addedByReading(start, claude, read);
  const budget = measureBudget(start, limits, { roots: [start.folder] });
  return { start, claude, codex, afterRead, nested: nestedMemory(start, claude, budget), budget };
}
