// The commands that a project's instructions, CI and contributor guide mention.
import { AGENTS_NAMES, MEMORY_NAMES } from '../../clients/claude/memory.ts';
import type { Folder } from '../stacks/folder.ts';
import { documentMentions } from './documents.ts';
import type { Mention } from './mentions.ts';
import { workflowMentions } from './workflows.ts';

export interface Evidence {
  /** The mentions in the instructions, in CI and in the contributor guide, in that order. An earlier source wins. */
  sources: Mention[][];
  /** What the instructions tell their reader not to run. */
  forbidden: Mention[];
}

export const INSTRUCTION_FILES = [...MEMORY_NAMES, ...AGENTS_NAMES];
const OTHER_INSTRUCTIONS = ['.github/copilot-instructions.md', 'GEMINI.md'];
const GUIDES = ['CONTRIBUTING.md', '.github/CONTRIBUTING.md', 'docs/CONTRIBUTING.md', 'DEVELOPMENT.md'];

export function readEvidence(root: Folder): Evidence {
  const { told, forbidden } = documentMentions(root, [...INSTRUCTION_FILES, ...OTHER_INSTRUCTIONS]);
  const top = root.upwards().at(-1) ?? root;
  return { sources: [told, workflowMentions(top), documentMentions(root, GUIDES).told], forbidden };
}

/** The programs that are started in a folder, or in one above it. */
export function programsIn({ sources }: Evidence, folder: Folder): Set<string> {
  const folders = folder.upwards();
  return new Set(
    sources.flat().flatMap((mention) => (folders.includes(mention.folder) ? (mention.words[0] ?? []) : [])),
  );
}
