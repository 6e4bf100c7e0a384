// The programs that Codex starts by itself: MCP servers and the notifier.

import type { Layer, Server } from '../../clients/model.ts';
import { lossOf } from '../../findings/faults.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import { textsOf, valueAt } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';

function* checkServer(scope: Scope, layer: Layer, { name, path, config }: Server): Check {
  if (valueAt(layer.data, [...path, 'type']) !== undefined) {
    const message = 'Codex has no `type` for a server, and warns of it.';
    yield finding('key-unknown', layer.at([...path, 'type']), message, 'Remove it.');
  }
  const command = valueAt(layer.data, [...path, 'command']);
  if (typeof command !== 'string' || config.enabled === false || valueAt(config, ['env', 'PATH'])) return;
  const place: Caller['place'] = () => layer.at([...path, 'command']);
  const caller: Caller =
    config.required === true
      ? { scope, place, loss: lossOf(layer), codeIfMissing: 'codex-config-value' }
      : { scope, place, loss: `Codex runs without the server ${quoted(name)}`, codeIfMissing: 'program-missing' };
  // A relative path may be meant for another project.
  yield* checkArguments(caller, [command, ...textsOf(config.args)], undefined);
}

export function* checkPrograms(scope: Scope, layer: Layer): Check {
  for (const server of layer.servers) yield* checkServer(scope, layer, server);
  if (layer.level === 'project') return;
  const place: Caller['place'] = () => layer.at(['notify']);
  const caller: Caller = { scope, place, loss: 'no notification is sent', codeIfMissing: 'program-missing' };
  yield* checkArguments(caller, textsOf(layer.data.notify), scope.folder);
}
