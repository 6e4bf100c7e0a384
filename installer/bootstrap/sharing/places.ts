// Reads, writes and removes the counterpart at a place.
import { basename, dirname } from 'node:path';
import { CODEX_SERVERS } from '../../clients/codex/servers.ts';
import { PROJECT_CONFIG_ENTRIES } from '../../clients/files.ts';
import type { Draft } from '../../engine/draft.ts';
import { ABSENT } from '../../engine/entry.ts';
import type { Label } from '../../engine/plan.ts';
import { putTree, readTree, textAt } from '../../engine/tree.ts';
import { Refusal } from '../../errors.ts';
import { inConfigFile, isTable, type KeyPath, valueAt } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { commentsIn } from '../../formats/toml/comments.ts';
import { toml } from '../../formats/toml.ts';
import { type Content, NOTICE } from './counterpart.ts';
import { partName } from './parts.ts';
import { CODEX_AGENTS, splitPlace } from './paths.ts';

export function readPlace(draft: Draft, place: string): Content | undefined {
  const { path, server } = splitPlace(place);
  if (draft.stat(path).kind === 'absent') return undefined;
  const isAgent = dirname(path).includes(`/${CODEX_AGENTS}`) && draft.stat(path).kind === 'file';
  if (server === undefined && !isAgent) return { kind: 'tree', tree: readTree(draft, path) };
  const text = draft.readText(path) ?? '';
  const data = inConfigFile(path, () => toml.parse(text));
  if (server === undefined) return { kind: 'agent', table: data, text };
  const table = valueAt(data, [CODEX_SERVERS, server]);
  return isTable(table) ? { kind: 'server', table } : undefined;
}

/** Goes up as far as the client's folder. git keeps no empty folder, so a teammate would not have these either. */
function removeEmptyFolders(draft: Draft, folder: string, label: Label): void {
  if (draft.stat(folder).kind !== 'folder' || draft.list(folder).length > 0) return;
  draft.put(folder, ABSENT, label);
  if (!PROJECT_CONFIG_ENTRIES.includes(basename(folder))) removeEmptyFolders(draft, dirname(folder), label);
}

/** Comments are not hashed, so a teammate's comment does not count as an edit and needs this check. */
function refuseToLoseComments(path: string, before: string, after: string): void {
  const kept = commentsIn(after);
  const lost = commentsIn(before).find((comment) => !NOTICE.test(comment) && !kept.includes(comment));
  if (lost === undefined) return;
  const place = { path, line: lineNumber(before, before.indexOf(lost)) };
  throw new Refusal(
    'an update would delete this comment along with the generated text around it',
    'Move or delete the comment, then run again.',
    place,
  );
}

export function removePlace(draft: Draft, place: string, label: Label): void {
  const { path, server } = splitPlace(place);
  const left =
    server === undefined
      ? ''
      : inConfigFile(path, () => toml.remove(draft.readText(path) ?? '', [CODEX_SERVERS, server]));
  if (path.endsWith('.toml') && draft.kindOf(path) === 'file') refuseToLoseComments(path, textAt(draft, path), left);
  if (left !== '' || (server !== undefined && draft.stat(path).kind === 'link'))
    return draft.writeText(path, left, label);
  putTree(draft, path, new Map(), label);
  removeEmptyFolders(draft, dirname(path), label);
}

/** Updates the parts called `names`, and keeps everything else at the place. */
export function writeParts(draft: Draft, place: string, wanted: Content, names: readonly string[], label: Label): void {
  const { path, server } = splitPlace(place);
  const actual = readPlace(draft, place);
  if (wanted.kind === 'tree') {
    const isReplaced = ([name]: [string, unknown]): boolean => name === '' || names.includes(partName(name));
    const staysFolder = actual?.kind === 'tree' && wanted.tree.get('')?.kind === 'folder';
    const kept = [...(staysFolder ? actual.tree : [])].filter((entry) => !isReplaced(entry));
    return putTree(draft, path, new Map([...[...wanted.tree].filter(isReplaced), ...kept]), label);
  }
  if (wanted.kind === 'agent' && !actual) return draft.writeText(path, wanted.text, label);
  const above: KeyPath = server === undefined ? [] : [CODEX_SERVERS, server];
  const before = draft.readText(path) ?? '';
  const withPart = (text: string, name: string): string => {
    const value = wanted.table[name];
    return value === undefined ? toml.remove(text, [...above, name]) : toml.set(text, [...above, name], value);
  };
  const after = inConfigFile(path, () =>
    actual ? names.reduce(withPart, before) : toml.set(before, above, wanted.table),
  );
  refuseToLoseComments(path, before, after);
  draft.writeText(path, after, label);
}
