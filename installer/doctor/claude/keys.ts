// Keys that Claude Code passes over without a word.

import { CLAUDE_EVENTS } from '../../clients/claude/hooks.ts';
import { AGENTS_MODE_KEY } from '../../clients/claude/memory.ts';
import { CLAUDE_EFFORTS, CLAUDE_PERMISSIONS, CLAUDE_SETTINGS } from '../../clients/claude/schema.ts';
import { itemsOf, valueAt } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import { isCommentKey, judgeUnknownKey, type UnknownKey } from '../shapes.ts';
import { respelling } from '../spelling.ts';
import { keyName, listed } from '../wording.ts';

const NO_OVERLAY = 'Settings cannot pull in another file. Copy its keys into this one.';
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

export function* checkKeys(kind: string, document: Document, unknownKeys: readonly UnknownKey[]): Check {
  for (const unknown of unknownKeys) {
    const fix = rightPlace(unknown);
    const ignored = `Claude Code ignores ${keyName(unknown.path)}`;
    if (fix) yield finding('key-misplaced', document.at(unknown.path), `${ignored} here.`, fix);
    else if (holdsRules(unknown)) {
      const message = `${ignored}, so the rules in it do nothing.`;
      yield finding(
        'permission-list-ignored',
        document.at(unknown.path),
        message,
        'The lists are `allow`, `ask` and `deny`.',
      );
    } else yield* judgeUnknownKey(document, unknown, 'Claude Code');
  }

  const { effortLevel } = document.data;
  if (effortLevel !== undefined && !CLAUDE_EFFORTS.some((effort) => effort === effortLevel)) {
    const message = 'Claude Code ignores this `effortLevel`. The rest of the file applies.';
    yield finding(
      'settings-value-ignored',
      document.at(['effortLevel']),
      message,
      `Use ${listed(CLAUDE_EFFORTS, 'or')}.`,
    );
  }
  if ((kind === 'project' || kind === 'local') && valueAt(document.data, AGENTS_MODE_KEY) !== undefined) {
    const message = "Claude Code ignores `instructionFiles` in a project's settings.";
    yield finding('key-misplaced', document.at(AGENTS_MODE_KEY), message, 'Move it to your user settings.');
  }
}
