import type { Edit } from '../edits.ts';

interface Write {
  kind: 'write';
  path: string;
  mode: 'replace' | 'append' | 'edit';
  /** What is put in, as far as it is known, and what an edit takes out. */
  text?: string;
  removed?: string;
  /** The arguments of the programs, such as sed, that make an edit. */
  script?: string;
  /** The path that is copied, moved or linked there. */
  source?: string;
  isMove?: boolean;
  isLink?: boolean;
  keepsExisting?: boolean;
  /** It comes from a client's file tool. With those, a model often adds to a file by writing all of it again. */
  isByTool?: boolean;
}

interface Delete {
  kind: 'delete';
  path: string;
  recursive: boolean;
  toTrash?: boolean;
  /** It spares the files of `target` that one of the `sources` has too. */
  mirrors?: { sources: string[]; target: string };
}

/** What a program does to one path. `disable` takes away the permission to run it. */
export type FileChange =
  | Write
  | Delete
  | { kind: 'move'; path: string }
  | { kind: 'permissions'; path: string; opensToAll: boolean }
  | { kind: 'disable'; path: string }
  | { kind: 'format'; path: string };

export type ChangeOf<Kind> = Extract<FileChange, { kind: Kind }>;

export function write(path: string): Write {
  return { kind: 'write', path, mode: 'replace' };
}

export function deletes(paths: string[], recursive: boolean): Delete[] {
  return paths.map((path) => ({ kind: 'delete', path, recursive }));
}

export function changeOfEdit({ path, removes, isMoved, text, removed }: Edit): FileChange {
  if (isMoved) return { kind: 'move', path };
  if (removes) return { kind: 'delete', path, recursive: false };
  return { kind: 'write', path, mode: removed === undefined ? 'replace' : 'edit', text, removed, isByTool: true };
}
