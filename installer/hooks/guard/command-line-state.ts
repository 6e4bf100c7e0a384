// What the earlier commands of a command line will have done by the time that a later one runs.
import { isInside } from '../../paths.ts';
import type { Invocation } from '../shell/scope.ts';
import type { Selection } from '../shell/selection.ts';
import type { Work } from './work.ts';

export type WorkTest = (work: Work) => boolean;

export interface CommandLineState {
  selections: readonly Selection[];
  earlier: Invocation[];
  /** The branch that each work tree is on. */
  branches: Map<string, string>;
  /** The folders of new clones and worktrees. */
  checkouts: string[];
  staged: WorkTest[];
  committed: WorkTest[];
  /** New stash entries, the newest last. */
  stashes: { holds: WorkTest; top: string }[];
  copies: { from: string; to: string; isMove: boolean }[];
}

export function initialState(selections: readonly Selection[] = []): CommandLineState {
  return {
    selections,
    earlier: [],
    branches: new Map(),
    checkouts: [],
    staged: [],
    committed: [],
    stashes: [],
    copies: [],
  };
}

export function isSaved({ committed, stashes, copies }: CommandLineState, work: Work): boolean {
  const isCopied = copies.some(({ from }) => isInside(from, work.path));
  return isCopied || committed.some((holds) => holds(work)) || stashes.some(({ holds }) => holds(work));
}
