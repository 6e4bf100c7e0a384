// What stands in a client's folder for a kit's file or folder: a link, a copy, or some of each.

import { dirname, relative } from 'node:path';
import { PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { DraftReader } from '../../engine/draft.ts';
import { type Entry, isExecutable } from '../../engine/entry.ts';
import { readContent, type Tree } from '../../engine/tree.ts';
import type { FolderPatch } from '../../kit/sources/plugin.ts';
import { ancestry, childPath, isInside, within } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import { isInAStore } from '../stores.ts';

/** A kit's content with the modes of a new file, as the package or the kit may be read-only. */
export function copyOf(draft: DraftReader, source: string): Tree {
  const fresh = (entry: Entry): Entry => {
    if (entry.kind !== 'file') return entry.kind === 'folder' ? draft.newFolder() : entry;
    const file = draft.newFile(entry.content, isExecutable(entry));
    return { ...file, mode: file.mode & (entry.mode | 0o700) };
  };
  return new Map([...readContent(draft, source)].map(([name, entry]) => [name, fresh(entry)]));
}

/** The link at `located` that leads to `to`. A kit outside home stays where it is when home moves. */
export function linkFrom(folder: ClientFolder, located: string, to: string): Entry {
  const { context, draft } = folder;
  const movesAlong = [located, draft.locate(to)].every((end) => isInside(context.realHome, end));
  return {
    kind: 'link',
    target: movesAlong || isInAStore(folder, to) ? relative(dirname(located), draft.locate(to)) : to,
  };
}

/** A folder of links into `source`, with real files where `alteration` needs them. `path` must be free of links. */
export function patchedTree(folder: ClientFolder, path: string, source: string | undefined, patch: FolderPatch): Tree {
  const { draft, choices } = folder;
  const { files, folders = {}, copied = [], omitted = [] } = patch;
  const tree = new Map<string, Entry>([['', draft.newFolder()]]);
  const placed = new Set([...Object.keys(files), ...Object.keys(folders)]);
  const aboveNew = new Set(
    [...placed].flatMap((name) =>
      ancestry(`/${name}`)
        .slice(1)
        .map((one) => one.slice(1)),
    ),
  );
  const aboveOld = new Set([...copied, ...omitted].flatMap((one) => ancestry(one).slice(1)));
  const [isCopied, isOmitted] = [within(copied), new Set(omitted)];
  const addChildren = (name: string, from: string, isWhole: boolean): void => {
    // Under a name of its own, a plugin's root is one of its skills, and has to have the SKILL.md that the plugin hides.
    const hidden =
      from === source ? ['.git', PLUGIN_MARK, ...(isWhole ? [dirname(CODEX_MANIFEST)] : [SKILL_FILE])] : ['.git'];
    for (const child of draft.list(from).filter((one) => !hidden.includes(one))) {
      if (!placed.has(childPath(name, child))) add(childPath(name, child), childPath(from, child));
    }
  };
  const add = (name: string, from: string): void => {
    if (isOmitted.has(from)) return;
    if (from === source || aboveNew.has(name) || aboveOld.has(from)) {
      tree.set(name, draft.newFolder());
      addChildren(name, from, true);
    } else if (choices?.copy || isCopied(from)) {
      for (const [below, entry] of copyOf(draft, from)) tree.set(childPath(name, below), entry);
    } else tree.set(name, linkFrom(folder, childPath(path, name), from));
  };
  for (const name of [...aboveNew].sort()) tree.set(name, draft.newFolder());
  if (source !== undefined) addChildren('', source, false);
  for (const [name, from] of Object.entries(folders)) add(name, from);
  for (const [name, text] of Object.entries(files)) tree.set(name, draft.newFile(text));
  return tree;
}
