// The notifier, which Codex starts by itself.

import type { Layer } from '../../clients/model.ts';
import type { Check } from '../../findings/finding.ts';
import { textsOf } from '../../formats/config.ts';
import type { Scope } from '../scope.ts';
import { type Caller, checkArguments } from '../scripts/programs.ts';

export function* checkNotifier(scope: Scope, layer: Layer): Check {
  if (layer.level === 'project') return;
  const place: Caller['place'] = () => layer.at(['notify']);
  const caller: Caller = { scope, place, loss: 'no notification is sent', codeIfMissing: 'program-missing' };
  yield* checkArguments(caller, textsOf(layer.data.notify), scope.folder);
}
