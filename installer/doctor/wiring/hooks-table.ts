// Both clients take hooks in one shape: events, each with groups, each with handlers.
import type { TableShape } from '../../clients/shape.ts';
import { isTable, itemsOf, type KeyPath, type Table, type Value } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Document } from '../document.ts';
import { compareWithShape, judgeUnknownKey, type Mismatch } from '../shapes.ts';
import { keyName } from '../wording.ts';

export interface Hook {
  document: Document;
  event: string;
  group: number;
  index: number;
  matcher: string | undefined;
  handler: Table;
  path: KeyPath;
}

export interface Grammar {
  client: string;
  events: readonly string[];
  group: TableShape;
  types: Readonly<Record<string, TableShape>>;
}

interface EventReading {
  /** The well-formed ones. */
  hooks: Hook[];
  faults: Mismatch[];
}

const NESTING = 'Write each entry as { "matcher": …, "hooks": [{ "type": "command", "command": … }] }.';

function* mismatchesOf(
  document: Document,
  grammar: Grammar,
  value: Value,
  shape: TableShape,
  path: KeyPath,
): Check<Mismatch[]> {
  const { mismatches, unknownKeys } = compareWithShape(value, shape, path);
  for (const unknown of unknownKeys) yield* judgeUnknownKey(document, unknown, grammar.client);
  return mismatches;
}

function handlerShape(grammar: Grammar, handler: Value): TableShape {
  const types = Object.keys(grammar.types);
  const type = types.find((name) => isTable(handler) && handler.type === name);
  return grammar.types[type ?? ''] ?? { keys: { type: { oneOf: types } }, required: ['type'], partial: true };
}

export function* readEvent(document: Document, grammar: Grammar, event: string, groups: Value): Check<EventReading> {
  const reading: EventReading = { hooks: [], faults: [] };
  const eventPath = ['hooks', event];
  if (!Array.isArray(groups)) {
    return { hooks: [], faults: [{ path: eventPath, problem: `${keyName(eventPath)} must be a list`, fix: NESTING }] };
  }
  for (const [group, entry] of groups.entries()) {
    const groupPath = [...eventPath, group];
    const groupFaults = yield* mismatchesOf(document, grammar, entry, grammar.group, groupPath);
    reading.faults.push(
      ...groupFaults.map((fault) => (fault.path.includes('matcher') ? fault : { ...fault, fix: NESTING })),
    );
    if (groupFaults.length > 0 || !isTable(entry)) continue;
    if (entry.hooks === undefined && entry.command !== undefined) {
      const message = `${keyName(groupPath)} has no \`hooks\` list, so its command never runs.`;
      yield finding('hook-malformed', document.at(groupPath), message, NESTING);
    }
    const matcher = typeof entry.matcher === 'string' ? entry.matcher : undefined;
    for (const [index, handler] of itemsOf(entry.hooks).entries()) {
      const path = [...groupPath, 'hooks', index];
      const faults = yield* mismatchesOf(document, grammar, handler, handlerShape(grammar, handler), path);
      reading.faults.push(...faults);
      if (faults.length > 0 || !isTable(handler)) continue;
      reading.hooks.push({ document, event, group, index, matcher, handler, path });
      if (handler.matcher && matcher === undefined) {
        const message = '`matcher` is ignored on a single hook, so this one runs every time.';
        yield finding('hook-field-ignored', document.at([...path, 'matcher']), message, 'Move it up, beside `hooks`.');
      }
    }
  }
  return reading;
}
