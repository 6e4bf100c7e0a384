// Both clients take hooks in one shape: events, each with groups, each with handlers.

import { isTable, itemsOf, type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { faultsOf, type Validation } from './layer.ts';
import type { ConfigFile, Fault } from './model.ts';
import type { TableShape } from './shape.ts';
import { compareWithShape } from './shape-check.ts';

export interface HookGrammar {
  events: readonly string[];
  /** On these a hook runs whatever its matcher says. */
  unmatchedEvents: readonly string[];
  group: TableShape;
  types: Readonly<Record<string, TableShape>>;
  /** What the matcher of a tool event is compared with. */
  tools: readonly string[];
  /** Whether there are more tools than those, all in lower case. */
  hasUnlistedTools: boolean;
  /** Names that the model has for the shell, where a hook sees `Bash`. */
  shellNames: readonly string[];
  /** A matcher of this form is a list of exact names, and any other a regular expression. */
  nameList: RegExp;
  /** Undefined if the client cannot compile the regular expression. */
  compile(matcher: string): RegExp | undefined;
  /** Whether a handler takes a permission rule as its `if`. */
  hasCondition: boolean;
  /** The variables with a path that the client sets for every hook on this event, not counting a plugin's own. */
  pathVariables(event: string): string[];
}

type EventReading = Required<Pick<Validation, 'hooks' | 'faults' | 'unknownKeys'>>;

function handlerShape(grammar: HookGrammar, handler: Value): TableShape {
  const types = Object.keys(grammar.types);
  const type = types.find((name) => isTable(handler) && handler.type === name);
  return grammar.types[type ?? ''] ?? { keys: { type: { oneOf: types } }, required: ['type'], partial: true };
}

/** Reads the hooks of one event. `loses` is what the client drops if one of them is malformed. */
export function readEvent(file: ConfigFile, grammar: HookGrammar, event: string, loses: Fault['loses']): EventReading {
  const reading: EventReading = { hooks: [], faults: [], unknownKeys: [] };
  const fits = (value: Value, shape: TableShape, path: KeyPath): value is Table => {
    const { mismatches, unknownKeys } = compareWithShape(value, shape, path);
    reading.faults.push(...faultsOf(mismatches, loses, 'hook'));
    reading.unknownKeys.push(...unknownKeys);
    return mismatches.length === 0;
  };
  const groups = valueAt(file.data, ['hooks', event]);
  if (!Array.isArray(groups)) reading.faults.push({ why: 'not-groups', path: ['hooks', event], loses, within: 'hook' });
  for (const [group, entry] of itemsOf(groups).entries()) {
    const groupPath = ['hooks', event, group];
    if (!fits(entry, grammar.group, groupPath)) continue;
    if (entry.hooks === undefined && entry.command !== undefined) {
      reading.faults.push({ why: 'no-handlers', path: groupPath, loses: 'entry', within: 'hook' });
    }
    const matcher = typeof entry.matcher === 'string' ? entry.matcher : undefined;
    for (const [index, handler] of itemsOf(entry.hooks).entries()) {
      const path = [...groupPath, 'hooks', index];
      if (fits(handler, handlerShape(grammar, handler), path)) {
        reading.hooks.push({ file, path, event, group, index, matcher, handler });
      }
    }
  }
  return reading;
}
