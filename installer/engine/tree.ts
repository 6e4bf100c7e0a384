import { isJunk } from '../disk/junk.ts';
import { Refusal } from '../errors.ts';
import { grouped } from '../formats/printable.ts';
import { childPath } from '../paths.ts';
import { sha256 } from '../sha256.ts';
import type { Draft, DraftReader } from './draft.ts';
import { ABSENT, type Entry, loadEntry, type StoredEntry, storeEntry } from './entry.ts';
import type { Label } from './plan.ts';

/** An entry and all that lies below it, by relative path, parents first. The entry itself is `''`; empty is nothing. */
export type Tree = ReadonlyMap<string, Entry>;

export type StoredTree = Record<string, StoredEntry>;

export const NOTHING: Tree = new Map();

export function treeOf(entry: Entry): Tree {
  return entry.kind === 'absent' ? NOTHING : new Map([['', entry]]);
}

const MAX_REPEATS = 20_000;

/** Links that lead to each other's folders can make a walk endless. Call the result with each real path visited. */
export function limitRepeats(root: string): (real: string) => void {
  const seen = new Set<string>();
  let visits = 0;
  return (real) => {
    if (++visits - seen.add(real).size <= MAX_REPEATS) return;
    throw new Refusal(
      `its links lead to the same files more than ${grouped(MAX_REPEATS)} times`,
      'Remove those links, or leave this out.',
      { path: root },
    );
  };
}

function collect(draft: DraftReader, root: string, follow: boolean, namesIn: (folder: string) => string[]): Tree {
  const tree = new Map<string, Entry>();
  const count = limitRepeats(root);
  const visit = (name: string, above: readonly string[]): void => {
    const path = childPath(root, name);
    const real = follow ? draft.resolve(path) : path;
    if (follow) count(real);
    // A link back up has to lead to the same folder in the tree, wherever that is put.
    if (follow && above.includes(real)) {
      const steps = above.slice(above.indexOf(real) + 1).map(() => '..');
      tree.set(name, { kind: 'link', target: steps.join('/') || '.' });
      return;
    }
    // A dangling link has no content, so it stays a link.
    const entry = draft.entry(follow && draft.stat(real).kind === 'absent' ? path : real);
    if (entry.kind !== 'absent') tree.set(name, entry);
    if (entry.kind !== 'folder') return;
    for (const child of namesIn(path)) visit(childPath(name, child), [...above, real]);
  };
  visit('', []);
  return tree;
}

/** Links are read as links, and junk is read too, so that the tree can be put back as it was. */
export function readTree(draft: DraftReader, path: string): Tree {
  return collect(draft, path, false, draft.listWithJunk);
}

/** Follows links, and leaves out junk and `.git`. `namesIn` may leave out more. */
export function readContent(draft: DraftReader, path: string, namesIn = draft.list): Tree {
  return collect(draft, path, true, (folder) => namesIn(folder).filter((name) => name !== '.git'));
}

export function withoutJunk(tree: Tree): Tree {
  return new Map([...tree].filter(([name]) => !isJunk(name)));
}

export function textOfTree(tree: Tree): string {
  return [...withoutJunk(tree).values()]
    .map((entry) => (entry.kind === 'file' ? entry.content.toString() : ''))
    .join('\n');
}

/** Makes `path` hold exactly `tree`, but for the junk in folders that stay. */
export function putTree(draft: Draft, path: string, tree: Tree, given: Label): void {
  const removed = [...withoutJunk(readTree(draft, path)).keys()].filter((name) => name !== '' && !tree.has(name));
  const hasParts = given.bulk !== undefined || removed.length > 0 || tree.size > 1;
  const label = hasParts ? { ...given, partOf: draft.locate(given.bulk ?? path) } : given;
  for (const name of removed.reverse()) draft.put(childPath(path, name), ABSENT, label);
  if (tree.size === 0) draft.put(path, ABSENT, label);
  for (const [name, entry] of tree) draft.put(childPath(path, name), entry, label);
}

/** A kit's file and its copy are hashed one after the other, and comparing them is far cheaper than a second hash. */
const latestOfLength = new Map<number, { content: Buffer; hash: string }>();

function fingerprintOfEntry(entry: Entry): string {
  if (entry.kind !== 'file') return entry.kind === 'link' ? `link:${entry.target}` : entry.kind;
  const { content } = entry;
  const latest = latestOfLength.get(content.length);
  const hash = latest?.content.equals(content) ? latest.hash : sha256(content);
  latestOfLength.set(content.length, { content, hash });
  return `file:${hash}`;
}

function fingerprintOfAll(tree: Tree): string {
  const root = tree.get('');
  if (root?.kind !== 'folder') return root ? fingerprintOfEntry(root) : 'nothing';
  const parts = [...tree].map(([name, entry]) => `${name}\0${fingerprintOfEntry(entry)}`);
  return `folder:${sha256(parts.sort().join('\0'))}`;
}

/** Tells a later edit from what was written. Modes and junk are left out: changing them is not an edit. */
export function fingerprint(tree: Tree): string {
  return fingerprintOfAll(tree.size > 1 ? withoutJunk(tree) : tree);
}

/** Whether the tree is as a record says it was written. In a record of the first release, the hash includes junk. */
export function isAsWritten(tree: Tree, recorded: string | undefined): boolean {
  return fingerprint(tree) === recorded || ([...tree.keys()].some(isJunk) && fingerprintOfAll(tree) === recorded);
}

export function storeTree(tree: Tree): StoredTree {
  return Object.fromEntries([...tree].map(([name, entry]) => [`./${name}`, storeEntry(entry)]));
}

export function loadTree(stored: StoredTree): Tree {
  return new Map(Object.entries(stored).map(([name, entry]) => [name.slice('./'.length), loadEntry(entry)]));
}

/** A file's text, or '' if there is none. Invalid UTF-8 is replaced, so never write the result back. */
export function textAt(draft: DraftReader, path: string): string {
  return draft.content(path)?.toString() ?? '';
}
