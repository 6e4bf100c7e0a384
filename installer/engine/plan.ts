import type { Finding } from '../findings/finding.ts';
import type { KeyPath, Value } from '../formats/config.ts';
import type { Entry } from './entry.ts';

/** How a change is shown. It has no effect on what is written. */
export interface Label {
  /** The heading above the change. Without one it is dotrig's own bookkeeping, and is not shown. */
  group?: string;
  reason?: string;
  /** One line for each thing that the user should see before agreeing, such as a permission. */
  details?: readonly string[];
  /** Changes that name the same folder here are shown as one line, without diffs. */
  bulk?: string;
  /** The text to show the diff against, where content moves here from another path. */
  basis?: string;
  /** A ready-made diff, for a change that has no text of its own. */
  patch?: string;
}

interface Located {
  /** Free of links, but for its last component. */
  path: string;
  label: Label;
}

export interface EntryChange extends Located {
  kind: 'entry';
  before: Entry;
  after: Entry;
}

/** One key of a JSON file that can hold secrets, and so is never copied or shown whole. */
export interface KeyChange extends Located {
  kind: 'key';
  key: KeyPath;
  before?: Value;
  after?: Value;
  /** How much of the path to the key was there before dotrig: -1 for no file, 0 for the file, 1 for the first table. */
  existingDepth: number;
}

/** The commit of a repository that has none yet. */
export const UNBORN = '';

/** A git clone moving between commits. With no `before` it arrives, and with no `after` it goes. */
export interface CheckoutChange extends Located {
  kind: 'checkout';
  before?: string;
  after?: string;
  /** A temporary clone that has `after` checked out. For a clone that goes, its backup. */
  staging?: string;
  /** The files that `after` no longer has. */
  deleted?: readonly string[];
  /** The remote-tracking branch that learns of `after`. */
  tracking?: string;
}

export type Change = EntryChange | KeyChange | CheckoutChange;

/** What the user should read before the changes. */
export interface Preface {
  title: string;
  /** Each is shown on a line of its own, with its `lines` below. */
  rows: { heading: string; lines: readonly string[] }[];
  texts?: { name: string; before: string; after: string }[];
}

export interface Plan {
  /** The command that made it, as `undo` will name it. */
  command: string;
  lead?: Preface[];
  /** In an order that leaves nothing of the user's missing between any two. */
  changes: Change[];
  /** What the plan leaves alone, and why. */
  findings: Finding[];
  /** The journal entry that this plan takes back. */
  undoes?: number;
  /** Whether the journal and its backups go afterwards. */
  purges?: boolean;
}

export function inverse<Kind extends Change>(change: Kind): Kind {
  return { ...change, before: change.after, after: change.before };
}

type Sides = { label: Label } & (
  | { kind: 'key' | 'checkout' }
  | ({ kind: 'entry' } & Record<'before' | 'after', Pick<Entry, 'kind'>>)
);

/** Folders come and go with what is in them, and go without saying. */
export function isShown(change: Sides): boolean {
  if (change.label.group === undefined) return false;
  return (
    change.kind !== 'entry' || [change.before, change.after].some(({ kind }) => kind === 'file' || kind === 'link')
  );
}
