// Hashes each part of a counterpart: a top-level entry of a folder, or a key of a table. The hashes of the last write
// tell a teammate's edit from a part that is merely outdated.
import { isUtf8 } from 'node:buffer';
import type { Entry } from '../../engine/entry.ts';
import { type Tree, withoutJunk } from '../../engine/tree.ts';
import { isTable, type Value } from '../../formats/config.ts';
import { groupBy } from '../../group-by.ts';
import { fingerprint } from '../copies.ts';
import type { Content } from './counterpart.ts';

/** From a part's name to the hash of its name and content. */
type Parts = Map<string, string>;

/** A team may pick another model for an agent in Codex, so a change to these keys is not drift. */
const MODEL_KEYS = ['model', 'model_reasoning_effort'];

/** A link is hashed as its target, because that is the text which a checkout without links holds. */
function textOfEntry(entry: Entry): string {
  if (entry.kind === 'link') return entry.target;
  return entry.kind === 'file' ? entry.content.toString(isUtf8(entry.content) ? 'utf8' : 'hex') : '';
}

function textOfValue(value: Value): string {
  if (Array.isArray(value)) return JSON.stringify(value.map(textOfValue));
  if (!isTable(value)) return String(value).replaceAll('\r\n', '\n');
  return JSON.stringify(
    Object.entries(value)
      .map(([key, item]) => `${key}=${textOfValue(item)}`)
      .sort(),
  );
}

export function partName(path: string): string {
  return path.split('/')[0] ?? '';
}

function textsOfTree(tree: Tree): [string, string][] {
  const files = [...withoutJunk(tree)].filter(([, { kind }]) => kind !== 'folder');
  return [...groupBy(files, ([path]) => partName(path))].map(([name, entries]) => [
    name,
    entries
      .map(([path, entry]) => `${path} ${fingerprint(textOfEntry(entry))}`)
      .sort()
      .join('\n'),
  ]);
}

export function partsOf(content: Content | undefined): Parts {
  if (!content) return new Map();
  const texts =
    content.kind === 'tree'
      ? textsOfTree(content.tree)
      : Object.entries(content.table).map(([key, value]): [string, string] => [key, textOfValue(value)]);
  return new Map(texts.map(([name, text]) => [name, fingerprint(`${name}\n${text}`).slice(0, 8)]));
}

export function recordOf(parts: Parts, mark?: string): string {
  return [mark ?? [], [...parts.values()].sort()].flat().join(' ');
}

/** The parts that hold a file where a link is wanted, as after a checkout without links. */
export function linksAsText(wanted: Content, actual: Content | undefined): string[] {
  if (wanted.kind !== 'tree' || actual?.kind !== 'tree') return [];
  const links = [...wanted.tree].filter(
    ([path, { kind }]) => kind === 'link' && actual.tree.get(path)?.kind === 'file',
  );
  return links.map(([path]) => partName(path));
}

interface Comparison {
  /** The parts to write or to remove. */
  outdated: string[];
  /** The parts that somebody has changed, so that the two clients no longer get the same. */
  edited: string[];
}

/**
 * A part that a teammate added is left out of both lists, unless the whole counterpart is to be removed or replaced.
 */
export function compareParts(wanted: Parts, actual: Parts, record = ''): Comparison {
  const wasWritten = (hash: string | undefined): boolean => hash !== undefined && record.split(' ').includes(hash);
  const goesWhole = wanted.size === 0 || wanted.has('');
  const comparison: Comparison = { outdated: [], edited: [] };
  for (const name of new Set([...wanted.keys(), ...actual.keys()])) {
    const [want, have] = [wanted.get(name), actual.get(name)];
    if (want === have) continue;
    const isUntouched = have === undefined ? actual.size === 0 || !wasWritten(want) : wasWritten(have);
    if (isUntouched) comparison.outdated.push(name);
    else if (goesWhole || (want !== undefined && !MODEL_KEYS.includes(name))) comparison.edited.push(name);
  }
  return comparison;
}
