// What is wrong with a file or a folder, whichever client reads it.
import { basename, extname } from 'node:path';
import type { ConfigFile } from '../clients/model.ts';
import type { Contents, FolderEntry } from '../disk/files.ts';
import type { Check } from '../findings/finding.ts';
import { unreadableFinding } from '../findings/unreadable.ts';

/** Editors leave dangling links such as `.#notes.md` as locks. */
function looksLoadable(name: string): boolean {
  return !name.startsWith('.') && ['', '.md', '.toml', '.rules'].includes(extname(name).replace(/^\.\d+$/, ''));
}

/** Reports what could not be read at or below `root`, and returns the rest. `loss`: "the agent is missing". */
export function* checkContents({ entries, problems }: Contents, root: string, loss: string): Check<FolderEntry[]> {
  for (const { path, problem } of problems) {
    if (path === root || looksLoadable(basename(path))) yield unreadableFinding(path, problem, loss);
  }
  return entries;
}

/** Whether `--fix` can edit it by key, once any stray commas are gone. */
export function isEditable({ unreadable }: ConfigFile): boolean {
  return !unreadable || (unreadable.why === 'syntax' && unreadable.without === 'commas');
}
