// What the model found in any client's config file, as findings.
import type { Client, ClientConfig, ConfigFile, Layer } from '../clients/model.ts';
import type { UnknownKey } from '../clients/shape-check.ts';
import { faultFinding, syntaxFinding } from '../findings/faults.ts';
import { type Check, type Finding, finding } from '../findings/finding.ts';
import { ADMINISTRATORS_TO_CHANGE } from '../findings/policy.ts';
import { describeForbidden } from '../findings/scopes.ts';
import { isCommentKey, keyName, nearMiss } from '../findings/wording.ts';
import { type KeyPath, sameValue, valueAt } from '../formats/config.ts';
import { mebibytes } from '../formats/printable.ts';
import { contractHome } from '../paths.ts';
import { eventFinding } from './hook-checks/events.ts';
import type { Scope } from './scope.ts';

/** `keyFinding` gets each unknown key first, so that it can report one that belongs somewhere else. */
export function* checkLayer(
  client: Client,
  layer: Layer,
  keyFinding?: (key: UnknownKey) => Finding | undefined,
): Check {
  const { unreadable, kind } = layer;
  // The client lets its state file grow without bound, so its size is no fault.
  if (kind === 'claude-state' && unreadable?.why === 'too-large') {
    const message = `This file is over the limit of ${mebibytes(unreadable.limit)}, so its MCP servers and your trust in projects are not checked.`;
    yield finding('file-unchecked', { path: layer.path }, message, '`claude mcp list` checks the servers.');
  } else if (unreadable) yield syntaxFinding(layer, unreadable);
  for (const fault of layer.faults) yield faultFinding(layer, fault);
  for (const event of layer.unknownEvents) yield eventFinding(client, layer, event);
  for (const unknown of layer.unknownKeys) {
    const known = keyFinding?.(unknown);
    yield* known ? [known] : unknownKeyFindings(layer, unknown, client.title);
  }
  for (const key of layer.forbidden) {
    const [problem, fix] = describeForbidden(client, layer, key);
    yield finding('key-misplaced', layer.at(key), `${problem}.`, fix);
  }
  for (const { path, handler, matcher } of layer.hooks) {
    if (!handler.matcher || matcher !== undefined) continue;
    const message = '`matcher` has no effect inside a hook, so this hook runs every time.';
    yield finding(
      'hook-field-ignored',
      layer.at([...path, 'matcher']),
      message,
      'Move `matcher` up one level, next to the `hooks` list.',
    );
  }
}

/** Whether another layer has a different value in force for a key of this one. */
export function* checkOverridden({ context }: Scope, config: ClientConfig, layer: Layer, key: KeyPath): Check {
  const winner = config.value(key);
  const weaker = config.layers().slice(0, config.layers().indexOf(layer));
  // A system file holds defaults, which are there to be overridden.
  if (!winner || weaker.includes(winner.layer) || layer.level === 'system') return;
  if (sameValue(winner.value, valueAt(layer.data, key))) return;
  const message = `${keyName(key)} has no effect here: ${contractHome(context.home, winner.layer.path)} sets it too, and takes priority.`;
  const fix =
    winner.layer.level === 'managed'
      ? ADMINISTRATORS_TO_CHANGE
      : 'To use this value, remove the key from the other file.';
  yield finding('value-overridden', layer.at(key), message, fix);
}

/** The last resort for a key that is not known to be misplaced. */
function unknownKeyFindings(document: ConfigFile, { key, path, table, shape }: UnknownKey, client: string): Finding[] {
  if (isCommentKey(key)) return [];
  const meant = nearMiss(key, Object.keys(shape.keys));
  if (meant) {
    const fix = Object.hasOwn(table, meant) ? `Merge it into \`${meant}\`.` : `Write \`${meant}\`.`;
    return [finding('key-misspelt', document.at(path), `${client} ignores ${keyName(path)}.`, fix)];
  }
  if (shape.partial) return [];
  const message = `${keyName(path)} is not a key that dotrig knows, so ${client} probably ignores it.`;
  return [finding('key-unknown', document.at(path), message, 'Remove it, unless a newer client reads it.')];
}

/** Whether the client takes the file here, or would from a folder above. Doctor checks the project as a whole. */
export function appliesInProject({ ignored }: Layer): boolean {
  return !ignored || ignored.why === 'not-started-here';
}
