// What the model found in any client's config file, as findings.
import type { Client } from '../clients/client.ts';
import type { ClientConfig, Layer } from '../clients/model.ts';
import type { UnknownKey } from '../clients/shape-check.ts';
import { faultFinding, syntaxFinding } from '../findings/faults.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { keyName } from '../findings/wording.ts';
import { type KeyPath, sameValue, valueAt } from '../formats/config.ts';
import { contractHome } from '../paths.ts';
import type { Check } from './diagnosis.ts';
import type { Scope } from './scope.ts';
import { judgeUnknownKey } from './unknown-keys.ts';
import { judgeEvent } from './wiring/events.ts';

/** `judgeKey` speaks first on an unknown key, which the client may know in another place. */
export function* checkLayer(
  client: Client,
  layer: Layer,
  judgeKey?: (unknown: UnknownKey) => Finding | undefined,
): Check {
  const { unreadable, kind } = layer;
  // The client lets its state file grow without bound, so its size is no fault.
  if (unreadable && !(kind === 'claude-state' && unreadable.why === 'too-large'))
    yield syntaxFinding(layer, unreadable);
  for (const fault of layer.faults) yield faultFinding(layer, fault);
  for (const event of layer.unknownEvents) yield judgeEvent(client, layer, event);
  for (const unknown of layer.unknownKeys) {
    const known = judgeKey?.(unknown);
    yield* known ? [known] : judgeUnknownKey(layer, unknown, client.title);
  }
  for (const key of layer.forbidden) {
    const message = `${client.title} ignores ${keyName(key.slice(-1))} in a project's configuration.`;
    yield finding('key-misplaced', layer.at(key), message, `Set it in your own ${client.mainConfig}.`);
  }
  for (const { path, handler, matcher } of layer.hooks) {
    if (!handler.matcher || matcher !== undefined) continue;
    const message = '`matcher` is ignored on a single hook, so this one runs every time.';
    yield finding('hook-field-ignored', layer.at([...path, 'matcher']), message, 'Move it up, beside `hooks`.');
  }
}

/** Whether another layer has a different value in force for a key of this one. */
export function* checkOverridden({ context }: Scope, config: ClientConfig, layer: Layer, key: KeyPath): Check {
  const winner = config.value(key);
  if (!winner || config.layers().indexOf(winner.layer) < config.layers().indexOf(layer)) return;
  if (sameValue(winner.value, valueAt(layer.data, key))) return;
  const message = `${keyName(key)} has no effect here: ${contractHome(context.home, winner.layer.path)} sets it too, and wins.`;
  yield finding('value-overridden', layer.at(key), message, 'To have this value, remove the other.');
}
