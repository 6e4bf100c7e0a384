// What is wrong with a file or a folder, whichever client reads it.
import { basename, dirname, extname, join, resolve } from 'node:path';
import type { ConfigFile } from '../clients/model.ts';
import type { Start } from '../clients/start.ts';
import { type Contents, type FolderEntry, realOf } from '../disk/files.ts';
import { linkAt } from '../disk/view.ts';
import { type Check, type Finding, finding } from '../findings/finding.ts';
import { unreadableFinding } from '../findings/unreadable.ts';
import { quoted } from '../findings/wording.ts';
import { isInside } from '../paths.ts';
import { byIgnoreFiles } from '../source-folders/ignored.ts';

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

/** Whether a path, which need not exist, is one that the project's .gitignore files leave to a build or a set-up step. */
export function isGenerated({ root }: Pick<Start, 'root'>, path: string): boolean {
  // A rule that ends in a slash matches only what is known to be a folder.
  return path !== root && isInside(root, path) && byIgnoreFiles(root)([path, join(path, '_')]).size > 0;
}

/** A project's link to what git ignores is meant: a set-up step makes its target. */
export function unlessAwaitingSetUp(start: Pick<Start, 'disk' | 'root'>, found: Finding): Finding {
  const { disk, root } = start;
  const target = found.code === 'link-dangling' && isInside(root, found.path) ? linkAt(disk, found.path) : undefined;
  if (target === undefined || !/\/(?:skills|agents|commands)(?:\/[^/]+)?$/.test(found.path)) return found;
  // A link that git ignores too is one machine's own.
  if (!isGenerated(start, resolve(realOf(disk, dirname(found.path)), target)) || isGenerated(start, found.path))
    return found;
  const message = `It links to ${quoted(target)}, which git ignores and which is not there yet.`;
  return finding('link-awaits-setup', found, message, "Run the project's set-up step.");
}

/** Whether `--fix` can edit it by key, once any stray commas are gone. */
export function isEditable({ unreadable }: ConfigFile): boolean {
  return !unreadable || (unreadable.why === 'syntax' && unreadable.without === 'commas');
}
