import { CLAUDE_EVENTS, CLAUDE_HOOK_GROUP, CLAUDE_HOOK_TYPES, GATE_EVENTS } from '../../clients/claude/hooks.ts';
import { entriesOf, isTable, itemsOf } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import type { Mismatch } from '../shapes.ts';
import { judgeEvent } from '../wiring/events.ts';
import { type Grammar, type Hook, readEvent } from '../wiring/hooks-table.ts';

const GRAMMAR: Grammar = {
  client: 'Claude Code',
  events: CLAUDE_EVENTS,
  group: CLAUDE_HOOK_GROUP,
  types: CLAUDE_HOOK_TYPES,
};

/** `fatal` holds the faults that void a settings file. The caller words those, as it knows what else is lost. */
export function* readHooks(document: Document): Check<{ hooks: Hook[]; fatal: Mismatch[] }> {
  const table = document.data.hooks;
  const hooks: Hook[] = [];
  const fatal: Mismatch[] = [];
  if (table && !isTable(table)) {
    const fault = { path: ['hooks'], problem: '`hooks` must be a table of events', fix: 'Write { "EVENT": [ … ] }.' };
    if (itemsOf(table).some(isTable)) fatal.push(fault);
    else if (!Array.isArray(table) || table.length > 0) {
      yield finding('hook-malformed', document.at(fault.path), `${fault.problem}, so no hook runs.`, fault.fix);
    }
  }
  for (const [event, groups] of entriesOf(table)) {
    if (!CLAUDE_EVENTS.includes(event)) {
      yield judgeEvent(document, GRAMMAR, event, groups);
    } else if (groups !== null) {
      const reading = yield* readEvent(document, GRAMMAR, event, groups);
      hooks.push(...reading.hooks);
      for (const fault of reading.faults) {
        const message = `${fault.problem}, so Claude Code skips this hook.`;
        if (GATE_EVENTS.includes(event)) fatal.push(fault);
        else yield finding('hook-malformed', document.at(fault.path), message, fault.fix);
      }
    }
  }
  return { hooks, fatal };
}
