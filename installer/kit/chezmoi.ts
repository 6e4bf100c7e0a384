// chezmoi keeps a file's attributes in its name. The rest of dotrig reads such a folder as chezmoi would write it.

import { basename, dirname, join, relative } from 'node:path';
import type { DraftReader } from '../engine/draft.ts';
import { ABSENT, type Entry } from '../engine/entry.ts';
import { putTree, textAt } from '../engine/tree.ts';
import { childPath, isInside } from '../paths.ts';

const ENCODED =
  /^((?:(?:create|modify|remove|run|symlink|encrypted|external|exact|private|readonly|empty|executable)_)*)(dot_|literal_)?(.*?)(\.literal)?(\.tmpl)?$/s;

/** chezmoi makes these by running something, which dotrig does not do. */
const NOT_A_FILE = /(?:modify|remove|run|encrypted)_/;

/** Where chezmoi keeps its source unless it is told otherwise, below home. */
export const CHEZMOI_SOURCE = '.local/share/chezmoi';

export function plainName(name: string): string {
  const [, , mark, stem = name] = ENCODED.exec(name) ?? [];
  return mark === 'dot_' ? `.${stem}` : stem;
}

/** The folders in chezmoi's source that stand for `~/.NAME` or `~/.config/NAME`. */
export function chezmoiFolders(draft: DraftReader, root: string, name: string): string[] {
  const top = join(root, textAt(draft, childPath(root, '.chezmoiroot')).trim());
  if (!isInside(root, top)) return [];
  const named = (folder: string, wanted: string): string[] =>
    draft
      .list(folder)
      .flatMap((one) => (!one.startsWith('.') && plainName(one) === wanted ? childPath(folder, one) : []));
  return [...named(top, `.${name}`), ...named(top, '.config').flatMap((config) => named(config, name))];
}

export function isChezmoi(folder: string): boolean {
  return [folder, dirname(folder)].some((path) => /^(?:[a-z]+_)*dot_/.test(basename(path)));
}

export interface Decoded {
  /** The templates, scripts and encrypted files, and links to anything but the clients' folders. */
  leftOut: string[];
  /** The real file behind each path that has changed its name. */
  sources: Map<string, string>;
}

const decodedIn = new WeakMap<DraftReader, Map<string, Decoded>>();

/** `subfolders` maps each name in home, such as `.claude`, to the kit's folder for it. */
function decodeFolder(
  draft: DraftReader,
  subfolders: ReadonlyMap<string, string>,
  inHome: string,
  top: string,
): Decoded {
  const result: Decoded = { leftOut: [], sources: new Map() };
  const tree = new Map<string, Entry>();
  const linkTo = (name: string, written: string): Entry => {
    const [first = '', ...rest] = join(inHome, dirname(name), written).split('/');
    const subfolder = written.startsWith('/') ? undefined : subfolders.get(first);
    return subfolder
      ? { kind: 'link', target: relative(dirname(childPath(top, name)), join(subfolder, ...rest)) }
      : ABSENT;
  };
  const entryOf = (path: string, name: string): Entry => {
    const [, attributes = '', , , , template] = ENCODED.exec(basename(path)) ?? [];
    if (template || NOT_A_FILE.test(attributes)) return ABSENT;
    const entry = draft.entry(path);
    if (entry.kind !== 'file') return entry;
    if (attributes.includes('symlink_')) return linkTo(name, entry.content.toString().trim());
    const mode =
      (attributes.includes('executable_') ? 0o777 : 0o666) & (attributes.includes('private_') ? 0o700 : 0o755);
    return attributes === '' ? entry : { ...entry, mode };
  };
  const visit = (path: string, name: string): void => {
    const entry = entryOf(path, name);
    if (entry.kind === 'absent') return void result.leftOut.push(path);
    tree.set(name, entry);
    result.sources.set(childPath(top, name), path);
    if (entry.kind !== 'folder') return;
    // chezmoi passes over every name that starts with a dot.
    for (const child of draft.list(path).filter((one) => !one.startsWith('.')))
      visit(childPath(path, child), childPath(name, plainName(child)));
  };
  if (draft.stat(top).kind !== 'folder') return result;
  visit(top, '');
  draft.assume((assumed) => putTree(assumed, top, tree, {}));
  return result;
}

/** Makes the draft show these folders as chezmoi would write them. Nothing changes on the disk. */
export function decodeChezmoi(draft: DraftReader, subfolders: ReadonlyMap<string, string>): Decoded {
  const known = decodedIn.get(draft) ?? new Map<string, Decoded>();
  decodedIn.set(draft, known);
  const all = [...subfolders]
    .filter(([, folder]) => isChezmoi(folder))
    .map(([inHome, folder]) => {
      const decoded = known.get(folder) ?? decodeFolder(draft, subfolders, inHome, folder);
      known.set(folder, decoded);
      return decoded;
    });
  return {
    leftOut: all.flatMap(({ leftOut }) => leftOut),
    sources: new Map(all.flatMap(({ sources }) => [...sources])),
  };
}
