// A program such as `find` prints names that only the disk knows. The trace has it print a placeholder path instead,
// which carries the index of a `Selection` through pipes and variables. The selection is tested against real files only
// if a later command would destroy them.
import { SELECTED } from './marks.ts';
import type { ShellScope } from './scope.ts';

export interface Candidate {
  path: string;
  /** From the folder that is searched; empty for that folder itself. */
  below: string;
  isFolder: boolean;
  /** Its two letters in `git status --short`. */
  code: string | undefined;
}

export interface Selection {
  /** Also true if the answer is unknown. */
  picks: (candidate: Candidate) => boolean;
  /** The line that is printed for it. */
  line: (candidate: Candidate) => string;
  /** It looks no deeper than the folder's own entries. */
  isShallow?: boolean;
  /** Its lines hold more than a name, so `cut` and its like are there to get the name out. */
  hasColumns?: boolean;
  /** It is git's whole list of changed or untracked files. */
  isEverything?: boolean;
}

const TAG = new RegExp(`${SELECTED}(\\d+)${SELECTED}`);

/** The tag to put before the last name of a placeholder. */
export function tagFor({ shared }: ShellScope, selection: Selection): string {
  return `${SELECTED}${shared.selections.push(selection) - 1}${SELECTED}`;
}

export interface Placeholder {
  /** The folder that is searched, with its last slash. */
  folder: string;
  selection: Selection;
  /** A pattern for the name, and any path that was put after it. */
  rest: string;
}

export function readPlaceholder(word: string, selections: readonly Selection[]): Placeholder | undefined {
  const match = TAG.exec(word);
  const selection = match && selections[Number(match[1])];
  if (!selection) return undefined;
  const folder = word.slice(0, word.lastIndexOf('/', match.index) + 1);
  return { folder, selection, rest: word.slice(folder.length).replace(TAG, '') };
}
