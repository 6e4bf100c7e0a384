import type { Setup } from '../clients/setup.ts';
import type { Start } from '../clients/start.ts';
import type { Limits } from '../options/project.ts';
import { type Budget, measureBudget } from './budget.ts';
import { type ClaudeMemory, claudeMemory } from './claude.ts';
import { addedByReading } from './claude-touch.ts';
import { type CodexMemory, codexMemory } from './codex.ts';
import { type NestedMemory, nestedMemory } from './nested.ts';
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

/** `read` is the absolute path of a file to ask about. */
export function inspectMemory(start: Setup, limits: Limits, read?: string): Inspection {
  // What loads comes first, so that a tree which uses up the work budget cannot cut it short.
  const codex = codexMemory(start);
  const claude = claudeMemory(start);
  const afterRead = read === undefined ? [] : addedByReading(start, claude, read);
  const budget = measureBudget(start, limits, { roots: [start.folder] });
  return { start, claude, codex, afterRead, nested: nestedMemory(start, claude, budget), budget };
}
