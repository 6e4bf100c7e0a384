import { dirname, extname, resolve } from 'node:path';
import { TEXT_EXTENSIONS } from '../clients/claude/memory.ts';
import type { Lookup, LookupFailure } from '../disk/view.ts';
import type { Import } from '../formats/imports.ts';
import { expandHome } from '../paths.ts';
import type { MemoryFile } from './document.ts';

export type MemoryLevel = 'managed' | 'user' | 'project' | 'local' | 'auto';

export type Outcome =
  | 'loads'
  /** Scoped: it loads with a matching file. */
  | 'waits'
  | LookupFailure['kind']
  | 'not-a-file'
  | 'too-large'
  | 'too-deep'
  | 'extension'
  | 'outside'
  | 'excluded'
  | 'blank'
  | 'duplicate'
  /** Another file is chosen in its place. */
  | 'hidden'
  /** It lies below the starting folder, where Codex never looks. */
  | 'below-start'
  | 'switched-off';

/** A file that a client comes across, and what becomes of it. */
export interface Visit {
  /** As reached, links unresolved. */
  path: string;
  entry: Lookup;
  source: MemoryLevel;
  /** The kind of file at the top of its import chain. */
  tree: 'memory' | 'rule' | 'agents';
  outcome: Outcome;
  /** Import hops from that top. */
  depth: number;
  importer?: { visit: Visit; mention: Import };
  document?: MemoryFile;
  /** For instructions that are one value of a settings file. `entry` then has that value's size. */
  key?: string;
}

export type VisitOrigin = Pick<Visit, 'source' | 'tree'>;

/**
 * The path by which the client knows that it has loaded a file: the real path for a rule, and otherwise the path as
 * reached.
 */
export function identityOf({ path, entry, tree, depth }: Pick<Visit, 'path' | 'entry' | 'tree' | 'depth'>): string {
  return tree === 'rule' && depth === 0 ? (entry.real ?? path) : path;
}

export function isLoaded({ outcome }: Visit): boolean {
  return outcome === 'loads';
}

export function isProjectFile({ source }: Visit): boolean {
  return source === 'project' || source === 'local';
}

export function sizeOf({ entry }: Pick<Visit, 'entry'>): number {
  return entry.kind === 'file' ? entry.size : 0;
}

export function isTextName(path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  return extname(path) === '' || TEXT_EXTENSIONS.has(extension);
}

/** Where an import points. `importer` is the real path of the file that holds it. */
export function importTarget(home: string, importer: string, written: string): string {
  return resolve(dirname(importer), expandHome(home, written));
}
