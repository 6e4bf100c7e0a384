import type { Table } from '../formats/config.ts';
import { textAt } from './io.ts';

export interface Edit {
  /** As the model wrote it: it may be relative. */
  path: string;
  removes: boolean;
  /** The part of a Codex patch that updates the file. */
  hunks?: string;
}

const FILE_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
const FILE_HEADER = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.+)/gm;

/** The files that a Codex patch changes. */
export function patchEdits(patch: string): Edit[] {
  const edits: Edit[] = [];
  let inUpdate = false;
  let start = 0;
  for (const { 0: line, 1: action, 2: path = '', index } of patch.matchAll(FILE_HEADER)) {
    // Within an update, a leading space marks a line of context.
    if (inUpdate && line.startsWith(' ')) continue;
    const previous = edits.at(-1);
    if (previous && inUpdate) previous.hunks = patch.slice(start, index);
    if (previous && action === 'Move to') previous.removes = true;
    inUpdate = action === 'Update File' || action === 'Move to';
    start = patch.indexOf('\n', index) + 1;
    edits.push({
      path: path.trim(),
      removes: action === 'Delete File',
      hunks: inUpdate ? patch.slice(start) : undefined,
    });
  }
  return edits;
}

/** The files that a call of a file tool or of `apply_patch` changes. Throws when the call lacks its path or patch. */
export function editsOf(payload: Table): Edit[] {
  const tool = textAt(payload, 'tool_name') ?? '';
  if (tool === 'apply_patch') {
    const patch = textAt(payload, 'tool_input', 'command');
    if (patch === undefined) throw new Error('the apply_patch call holds no patch');
    return patchEdits(patch);
  }
  if (!FILE_TOOLS.includes(tool)) return [];
  const path = textAt(payload, 'tool_input', 'file_path') ?? textAt(payload, 'tool_input', 'notebook_path');
  if (path === undefined) throw new Error(`the ${tool} call names no file`);
  return [{ path, removes: false }];
}
