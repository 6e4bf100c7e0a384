import type { Setup } from '../clients/setup.ts';
import type { Start } from '../clients/start.ts';
import type { Limits } from '../options/project.ts';
import { type Budget, measureBudget } from './budget.ts';
import { type ClaudeMemory, claudeMemory } from './claude.ts';
import { addedByReading } from './claude-touch.ts';
import { type CodexMemory, codexMemory } from './codex.ts';
import { type NestedMemory, nestedMemory } from './nested.ts';
import type { Visit } from './visit.ts';
import type { FolderVisitor } from './walk.ts';

/** What both clients load at one start. */
export interface AtStart {
  start: Start;
  claude: ClaudeMemory;
  codex: CodexMemory;
}

/** All that is known about the instructions for one start. */
export interface Inspection extends AtStart {
  /** What Claude Code adds on reading the file that was asked about. */
  afterRead: Visit[];
  nested: NestedMemory[];
  budget: Budget;
}

interface InspectOptions {
  /** The absolute path of a file to ask about. */
  read?: string;
  /** Sees every folder of the walk. */
  onFolder?: FolderVisitor;
}

export function inspectMemory(start: Setup, limits: Limits, { read, onFolder }: InspectOptions): Inspection {
  // What loads comes first, so that a tree which uses up the work budget cannot cut it short.
  const codex = codexMemory(start);
  const claude = claudeMemory(start);
  const afterRead = read === undefined ? [] : addedByReading(start, claude, read);
  const budget = measureBudget(start, limits, { roots: [start.folder], onFolder });
  return { start, claude, codex, afterRead, nested: nestedMemory(start, claude, budget), budget };
}
