import type { ConfigFile } from '../clients/model.ts';
import type { UnknownKey } from '../clients/shape-check.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { nearMiss } from '../findings/spelling.ts';
import { keyName } from '../findings/wording.ts';

/** JSON has no comments, so people write them as keys. */
export function isCommentKey(key: string): boolean {
  return /^(?:[_$#]|\/\/|comment)/i.test(key);
}

/** The last resort for a key that is not known to be misplaced. */
export function judgeUnknownKey(
  document: ConfigFile,
  { key, path, table, shape }: UnknownKey,
  client: string,
): Finding[] {
  if (isCommentKey(key)) return [];
  const meant = nearMiss(key, Object.keys(shape.keys));
  if (meant) {
    const fix = Object.hasOwn(table, meant) ? `Merge it into \`${meant}\`.` : `Write \`${meant}\`.`;
    return [finding('key-misspelt', document.at(path), `${client} ignores ${keyName(path)}.`, fix)];
  }
  if (shape.partial) return [];
  const message = `${keyName(path)} is not a key that dotrig knows, so ${client} probably ignores it.`;
  return [finding('key-unknown', document.at(path), message, 'Remove it, unless a newer release reads it.')];
}
