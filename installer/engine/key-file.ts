// A JSON file that is changed one key at a time: Claude Code's state, which it rewrites often and lets grow.
import { statOf } from '../disk/real.ts';
import { readStat } from '../disk/stat.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { MAX_STATE_BYTES } from '../formats/config.ts';
import { type Excerpt, excerptOf } from '../formats/json/excerpt.ts';
import { mebibytes } from '../formats/printable.ts';
import { readEntry, textContent } from './entry.ts';

export function isTooLarge(path: string): boolean {
  return (statOf(path)?.size ?? 0) > MAX_STATE_BYTES;
}

/** `outcome` says what happens to the MCP servers that the plan was to change. */
export function tooLarge(path: string, outcome: string): Finding {
  const message = `This file is over the limit of ${mebibytes(MAX_STATE_BYTES)}, so dotrig does not open it: ${outcome}.`;
  return finding('install-skipped', { path }, message, 'Add or remove those with `claude mcp`.');
}

/** What an edit below the top-level `key` needs of the file at a real path. Undefined when nothing is there. */
export function readKeyFile(path: string, key: string, { checked = false } = {}): Excerpt | undefined {
  const content = textContent(path, readEntry(path, readStat(path), MAX_STATE_BYTES));
  return content && excerptOf(content, key, checked);
}
