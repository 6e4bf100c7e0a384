import { entriesOf, isTable, type KeyPath, sameValue, type Value, valueAt } from '../../formats/config.ts';
import { contractHome } from '../../paths.ts';
import { type Check, finding } from '../diagnosis.ts';
import type { Scope } from '../scope.ts';
import { isCommentKey } from '../shapes.ts';
import { keyName } from '../wording.ts';
import { type Settings, winnerOf } from './layers.ts';

/** Tables merge by key and lists add up, so only single values can be overridden. */
function* singleValues(table: Value, above: KeyPath): Generator<[KeyPath, Value]> {
  for (const [key, value] of entriesOf(table)) {
    if (isTable(value)) yield* singleValues(value, [...above, key]);
    else if (!Array.isArray(value) && !isCommentKey(key)) yield [[...above, key], value];
  }
}

export function* checkOverrides(scope: Scope, settings: Settings): Check {
  for (const { document } of settings.layers.filter(({ applies }) => applies)) {
    for (const [path, value] of singleValues(document.data, [])) {
      const winner = winnerOf(settings, path)?.document;
      if (!winner || sameValue(value, valueAt(winner.data, path))) continue;
      const message = `${keyName(path)} has no effect here: ${contractHome(scope.context.home, winner.path)} sets it too, and wins.`;
      yield finding('value-overridden', document.at(path), message, 'To have this value, remove the other.');
    }
  }
}
