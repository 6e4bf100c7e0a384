// The result of a comparison. A decision is plain data, and changes.ts alone acts on it.
import type { ClientId } from '../clients/ids.ts';
import type { Entry } from '../engine/entry.ts';
import type { KeyChange, Label } from '../engine/plan.ts';
import type { Tree } from '../engine/tree.ts';
import type { Finding } from '../findings/finding.ts';
import type { Origin } from '../kit/origin.ts';
import type { Setting } from '../kit/setting.ts';
import type { ManagedBlock, ManagedConfig, ManagedEntry } from './record.ts';

/**
 * `new`, `outdated`, `stale` (generated), `broken`, `replaced` (a link, by a file) and `retired` are what a run
 * changes. `edited`, `missing` and `yours` are what it leaves.
 */
export type State =
  'installed' | 'new' | 'outdated' | 'stale' | 'broken' | 'replaced' | 'retired' | 'edited' | 'missing' | 'yours';

export interface ItemState {
  client: ClientId;
  item: string;
  path: string;
  /** The setting, where the path is a shared file. */
  setting?: string;
  state: State;
  /** `builtin`, `kit`, or the name of a source. */
  source?: string;
}

/** What an item has in Claude Code and not in Codex. */
export interface Loss {
  item: string;
  origin: Origin;
  /** What to call it: the item, or a part of a plugin. */
  name: string;
  /** The middle of the sentence "Codex WORDS NAME." */
  words: string;
}

/** The two sides of a state that is not `installed`. A side that lacks the setting is undefined. */
export type DiffSides =
  | { kind: 'setting'; machine?: Setting; kit?: Setting }
  /** The machine's side is what lies at the state's path. */
  | { kind: 'file'; kit: () => Tree };

export interface Clash {
  path: string;
  /** What the kit would give instead. */
  offered: Tree;
}

/** A `tree` or an `entry` replaces what is at the path itself, and `text` goes through a link. */
export type Write =
  ({ path: string; label: Label } & ({ tree: Tree } | { entry: Entry } | { text: string })) | KeyChange;

export interface Decision {
  writes?: Write[];
  /** What the record holds under a key from now on. With no `entry`, dotrig stops managing that path. */
  records?: { key: string; entry?: ManagedEntry };
  config?: { file: string; managed: ManagedConfig };
  block?: ManagedBlock;
  states?: Omit<ItemState, 'client'>[];
  /** For `status --diff`. */
  differences?: (Omit<ItemState, 'client'> & { sides: DiffSides })[];
  findings?: Finding[];
  losses?: Loss[];
  clash?: Clash;
  /** The path of a target that is not put in place, as something of the user's is in the way. */
  blocked?: string;
  /** The real path of an edited copy whose content this decision saves elsewhere, so that the copy may be deleted. */
  savedEdit?: string;
  /** The real paths in a clone whose edits this decision keeps in effect, as real files. */
  keptEdits?: string[];
}

/** A decision that only reports. */
export function stateOnly(item: string, path: string, state: State, ...findings: Finding[]): Decision {
  return { states: [{ item, path, state }], findings };
}
