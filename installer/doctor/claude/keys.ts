// Keys that Claude Code silently ignores.

import { CLAUDE_EVENTS } from '../../clients/claude/hooks.ts';
import { CLAUDE_PERMISSIONS, CLAUDE_SETTINGS } from '../../clients/claude/schema.ts';
import type { Layer } from '../../clients/model.ts';
import type { UnknownKey } from '../../clients/shape-check.ts';
import { type Finding, finding } from '../../findings/finding.ts';
import { isCommentKey, keyName, respelling } from '../../findings/wording.ts';
import { itemsOf } from '../../formats/config.ts';

const NO_OVERLAY = 'A settings file cannot include another. Copy the keys of the other file here.';
const ELSEWHERE = new Map([
  ['mcpServers', 'Add the servers with `claude mcp add`. They belong in ~/.claude.json or in .mcp.json.'],
  ['extends', NO_OVERLAY],
  ['include', NO_OVERLAY],
  ['allowedTools', 'Move the rules to `permissions.allow`.'],
  ['disallowedTools', 'Move the rules to `permissions.deny`.'],
  ['ignorePatterns', 'Write each pattern as a `Read(…)` rule in `permissions.deny`.'],
]);

/** Where a key that is known elsewhere should go. */
function rightPlace({ key, path, shape }: UnknownKey): string | undefined {
  if (respelling(key, Object.keys(shape.keys))) return undefined;
  if (CLAUDE_EVENTS.includes(key)) return 'Move it under `hooks`.';
  if (path.length > 1) {
    const isTopLevelKey = shape === CLAUDE_PERMISSIONS && Object.hasOwn(CLAUDE_SETTINGS.keys, key);
    return isTopLevelKey ? 'Move it to the top level.' : undefined;
  }
  if (Object.hasOwn(CLAUDE_PERMISSIONS.keys, key)) return 'Move it under `permissions`.';
  if (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(key)) return 'Move it under `env`.';
  return ELSEWHERE.get(respelling(key, [...ELSEWHERE.keys()]) ?? key);
}

function holdsRules({ key, table, shape }: UnknownKey): boolean {
  if (shape !== CLAUDE_PERMISSIONS || isCommentKey(key)) return false;
  return itemsOf(table[key]).some((item) => typeof item === 'string' && /^(?:[A-Z]\w+|mcp__.+)(?:\(.*\))?$/.test(item));
}

export function misplacedKeyFinding(layer: Layer, unknown: UnknownKey): Finding | undefined {
  const fix = rightPlace(unknown);
  const ignored = `Claude Code ignores ${keyName(unknown.path)}`;
  if (fix) return finding('key-misplaced', layer.at(unknown.path), `${ignored} here.`, fix);
  if (!holdsRules(unknown)) return undefined;
  const message = `${ignored}, so the rules in it do nothing.`;
  const lists = 'Move the rules to `allow`, `ask` or `deny`.';
  return finding('permission-list-ignored', layer.at(unknown.path), message, lists);
}
