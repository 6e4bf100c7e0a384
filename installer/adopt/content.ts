// What the kit would hold of a file or folder of the user's. `status` compares that, and `adopt` writes it.

import { isUtf8 } from 'node:buffer';
import { dirname, join } from 'node:path';
import { SKILL_FILE } from '../clients/files.ts';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { Entry } from '../engine/entry.ts';
import { readContent, readTree, type Tree, withoutJunk } from '../engine/tree.ts';
import { grantsOfFile } from '../kit/grants.ts';
import { installFolders } from '../kit/layout.ts';
import { childPath, isInside } from '../paths.ts';
import { namesHome, portableText } from './home-paths.ts';
import type { LocalFile, MachineView } from './machine.ts';

export function leadsOut(folder: string, name: string, entry: Entry): boolean {
  return (
    entry.kind === 'link' &&
    (entry.target.startsWith('/') || !isInside(folder, join(folder, dirname(name), entry.target)))
  );
}

/** What a package manager can install again. */
export const PACKAGES = /(?:^|\/)(?:node_modules|\.?venv)(?:\/|$)/;

/** Links into the user's other dotfiles are replaced by their content, as stow links each file of a skill. */
export function contentOf({ context, draft }: MachineView, { content, path, source = path }: LocalFile): Tree {
  if (content) return content;
  const real = draft.resolve(source);
  const tree = withoutJunk(readTree(draft, real));
  const isAllLinks = tree.get(SKILL_FILE)?.kind === 'link';
  const mayFollow = (end: string): boolean =>
    ['file', 'folder'].includes(draft.stat(end).kind) &&
    !isInside(end, real) &&
    (isAllLinks ||
      isInside(workTreeOf(real) ?? real, end) ||
      installFolders(context).some((folder) => isInside(draft.locate(folder), end)));
  const entries = [...tree].flatMap(([name, entry]): [string, Entry][] => {
    const end = leadsOut(real, name, entry) ? draft.resolve(join(real, name)) : undefined;
    if (end === undefined || !mayFollow(end)) return [[name, entry]];
    return [...readContent(draft, end)].map(([below, one]) => [childPath(name, below), one]);
  });
  return new Map(entries.filter(([name]) => !PACKAGES.test(name)));
}

/** Undefined where this machine's home path cannot be taken out. */
export function withoutHome(context: Context, path: string, entry: Entry): Entry | undefined {
  if (entry.kind !== 'file') return entry;
  const text = entry.content.toString();
  if (!namesHome(context, text)) return entry;
  // A client expands no ~ in a program's path or a permission.
  const mayRewrite = isUtf8(entry.content) && !namesHome(context, grantsOfFile(path, text, true).join('\n'));
  const portable = mayRewrite ? portableText(context, path, text) : undefined;
  return portable === undefined ? undefined : { ...entry, content: Buffer.from(portable) };
}
