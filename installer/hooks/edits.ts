import { isTable, type Table, valueAt } from '../formats/config.ts';
import { textAt } from './io.ts';

export interface Edit {
  /** As the model wrote it: it may be relative. */
  path: string;
  removes: boolean;
  /** The patch renames the file. The next edit has its new path. */
  isMoved?: boolean;
  /** The added and the removed text. Without `removed`, `text` is the whole new file. */
  text?: string;
  removed?: string;
  /** The part of a Codex patch that updates the file, with its header. */
  hunks?: string;
}

const FILE_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
const FILE_HEADER = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.+)/gm;

function linesAfter(sign: string, section: string): string {
  return section
    .split('\n')
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
    .join('\n');
}

/** The files that a Codex patch changes. */
export function patchEdits(patch: string): Edit[] {
  const edits: Edit[] = [];
  let inUpdate = false;
  for (const { 0: line, 1: action, 2: path = '', index } of patch.matchAll(FILE_HEADER)) {
    // Within an update, a leading space marks a line of context.
    if (inUpdate && line.startsWith(' ')) continue;
    const moved = action === 'Move to' ? edits.at(-1) : undefined;
    if (moved) Object.assign(moved, { removes: true, isMoved: true });
    inUpdate = action === 'Update File' || action === 'Move to';
    const end = patch.indexOf('\n*** ', index + 1);
    const section = patch.slice(index, end < 0 ? undefined : end);
    const removed = inUpdate ? linesAfter('-', section) : undefined;
    const hunks = inUpdate ? section : undefined;
    edits.push({
      path: path.trim(),
      removes: action === 'Delete File',
      text: linesAfter('+', section),
      removed,
      hunks,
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
  if (tool === 'Write') return [{ path, removes: false, text: textAt(payload, 'tool_input', 'content') ?? '' }];
  const parts = [payload.tool_input, valueAt(payload, ['tool_input', 'edits'])].flat().filter(isTable);
  const joined = (key: string): string => parts.map((part) => textAt(part, key) ?? '').join('\n');
  return [{ path, removes: false, text: joined('new_string'), removed: joined('old_string') }];
}
