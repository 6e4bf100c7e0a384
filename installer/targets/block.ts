// The kit's text at the end of a file of the user's. Strings here hold one character per byte, so any encoding survives.

import { sha256 } from '../sha256.ts';
import type { ManagedBlock } from './record.ts';

const BEGIN = '<!-- dotrig:begin (dotrig keeps this block up to date; write your own text outside it) -->';
const END = '<!-- dotrig:end -->';
const BLOCK = /<!-- dotrig:begin[^\n]*\n[\s\S]*?<!-- dotrig:end -->(?:\r?\n)?/;

export const BYTES = 'latin1';

export function blockFingerprint(block: string): string {
  return `sha256:${sha256(Buffer.from(block.replaceAll('\r', '').trimEnd(), BYTES))}`;
}

export function findBlock(text: string): string | undefined {
  return BLOCK.exec(text)?.[0];
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

/** `body` is ordinary text. The block takes the line ends of `host`, the file's text. */
export function blockFor(host: string, body: string): string {
  const inert = body.trim().replaceAll('<!-- dotrig:', '<!-- (dotrig):');
  return Buffer.from(`${BEGIN}\n${inert}\n${END}\n`.replace(/\r?\n/g, lineEndOf(host))).toString(BYTES);
}

export function separatorAfter(host: string): string {
  if (host === '') return '';
  return lineEndOf(host).repeat(host.endsWith('\n') ? 1 : 2);
}

export function withoutBlock(text: string, { separator }: Pick<ManagedBlock, 'separator'>): string {
  const match = BLOCK.exec(text);
  if (!match) return text;
  const above = text.slice(0, match.index);
  const below = text.slice(match.index + match[0].length);
  const own = above.endsWith(separator) ? above.slice(0, above.length - separator.length) : above;
  // Text that the user added below must not run into their last line above.
  return own + (below !== '' && own !== '' && !own.endsWith('\n') ? lineEndOf(text) : '') + below;
}
