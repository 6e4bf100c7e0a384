import { attempt } from '../../errors.ts';
import { entriesOf, isTable, itemsOf, sameValue } from '../../formats/config.ts';
import { type HookGrammar, readEvent } from '../hooks.ts';
import type { Validation } from '../layer.ts';
import type { ConfigFile, Fault } from '../model.ts';
import { CLAUDE_EVENTS, CLAUDE_HOOK_TYPES, ENV_FILE_EVENTS, GATE_EVENTS, UNMATCHED_EVENTS } from './hooks.ts';
import { CLAUDE_TOOLS } from './names.ts';

export const CLAUDE_HOOK_GRAMMAR: HookGrammar = {
  events: CLAUDE_EVENTS,
  unmatchedEvents: UNMATCHED_EVENTS,
  group: { keys: { matcher: 'string', hooks: { list: 'any' } }, required: ['hooks'], partial: true },
  types: CLAUDE_HOOK_TYPES,
  tools: CLAUDE_TOOLS,
  hasUnlistedTools: false,
  shellNames: [],
  nameList: /^[\w|, -]+$/,
  compile: (matcher) => attempt(() => new RegExp(matcher)),
  hasCondition: true,
  pathVariables: (event) => ['CLAUDE_PROJECT_DIR', ...(ENV_FILE_EVENTS.includes(event) ? ['CLAUDE_ENV_FILE'] : [])],
};

/**
 * Reads the `hooks` table of any file. `gateLoses` is what a malformed hook on one of the `GATE_EVENTS` costs: the
 * client drops a whole settings file rather than run without such a hook.
 */
export function readClaudeHooks(file: ConfigFile, gateLoses: Fault['loses'] = 'entry'): Validation[] {
  const table = file.data.hooks;
  if (table && !isTable(table) && !sameValue(table, [])) {
    const loses = itemsOf(table).some(isTable) ? gateLoses : 'entry';
    return [{ faults: [{ why: 'not-events', path: ['hooks'], loses, within: 'hook' }] }];
  }
  return entriesOf(table).map(([event, groups]) => {
    if (!CLAUDE_EVENTS.includes(event)) return { unknownEvents: [event] };
    if (groups === null) return {};
    return readEvent(file, CLAUDE_HOOK_GRAMMAR, event, GATE_EVENTS.includes(event) ? gateLoses : 'entry');
  });
}
