// Messages for a key that its file may not set. Both doctor and explain show them.

import { MODE_KEY, scopeOf } from '../clients/claude/scopes.ts';
import type { Client, Layer } from '../clients/model.ts';
import { type KeyPath, valueAt } from '../formats/config.ts';
import { keyName, quoted } from './wording.ts';

/** The problem is a clause. */
export function describeForbidden(client: Client, layer: Layer, key: KeyPath): [problem: string, fix: string] {
  const { id, title, mainConfig } = client;
  const scope = id === 'claude' ? scopeOf(key) : 'user';
  const mode = key === MODE_KEY && valueAt(layer.data, key);
  const ignores = `${title} ignores ${typeof mode === 'string' ? `the mode ${quoted(mode)}` : keyName(key)}`;
  if (scope === 'managed') {
    return [
      `${ignores} outside an administrator's managed settings`,
      'Remove it, or ask your administrator to set it.',
    ];
  }
  if (scope === 'local') {
    return [
      `${ignores} in a project's shared settings`,
      `Set it in settings.local.json, or in your own ${mainConfig}.`,
    ];
  }
  return [`${ignores} in a project's configuration`, `Set it in your own ${mainConfig}.`];
}
