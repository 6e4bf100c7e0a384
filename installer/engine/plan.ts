import type { Finding } from '../findings/finding.ts';
import type { KeyPath, Value } from '../formats/config.ts';
import type { Entry } from './entry.ts';

/** One setting that comes, goes or changes. `before` and `after` each say in a line what it does. */
export interface SettingChange {
  /** A `command` is one that the client runs, such as the status line. A `mode` decides what the client may do unasked. */
  kind: 'hook' | 'server' | 'command' | 'mode' | 'allow' | 'ask' | 'deny' | 'value';
  /** The rule, the hook's command, the server's name or the key. */
  name: string;
  before?: string;
  after?: string;
  /** The options that differ, where the two lines read alike. */
  options?: string;
  isBuiltin?: boolean;
}

export type Detail = string | SettingChange;

/** How a change is shown. It has no effect on what is written. */
export interface Label {
  /** The heading above the change. Without one it is dotrig's own bookkeeping, and is not shown. */
  group?: string;
  reason?: string;
  /** One line for each thing that the user should see before agreeing, such as a permission. */
  details?: readonly Detail[];
  /** Changes that name the same folder here are shown as one line, without diffs. */
  bulk?: string;
  /** Changes that name the same path here are one change to the user, such as the files of a skill. */
  partOf?: string;
  /** The user's link through which the path was reached. */
  link?: string;
  /** Whether the file holds something of the user's. Needed only on a change without a `reason`. */
  isUsers?: boolean;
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
  /** The remote-tracking branch to move to `after`. */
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
  /** What the command was given, such as a source's name. It tells two runs of one command apart. */
  subject?: string;
  lead?: Preface[];
  /** What it adds to every request, in a few lines for each client. */
  costs?: string[][];
  /** Ordered so that nothing of the user's is missing if the run stops between two of them. */
  changes: Change[];
  /** What the plan leaves alone, and why. */
  findings: Finding[];
  /** The journal entry that this plan takes back. */
  undoes?: number;
  /** Whether the journal and its backups go afterwards. */
  purges?: boolean;
}

export function settingChanges({ details = [] }: Label): SettingChange[] {
  return details.filter((detail) => typeof detail !== 'string');
}

export function inverse<Kind extends Change>(change: Kind): Kind {
  const details = settingChanges(change.label).map((one) => ({ ...one, before: one.after, after: one.before }));
  return { ...change, before: change.after, after: change.before, label: { ...change.label, details } };
}

type ChangeOutline = { label: Label } & (
  | { kind: 'key' | 'checkout' }
  | ({ kind: 'entry' } & Record<'before' | 'after', Pick<Entry, 'kind'>>)
);

/** A plan shows files and links. It does not show the folders that are made or removed with them. */
export function isShown(change: ChangeOutline): boolean {
  if (change.label.group === undefined) return false;
  return (
    change.kind !== 'entry' || [change.before, change.after].some(({ kind }) => kind === 'file' || kind === 'link')
  );
}
