// How an administrator's files affect a user's items, in either client.

import { join } from 'node:path';
import { pathExists, readFolder } from '../disk/files.ts';
import type { KeyPath } from '../formats/config.ts';
import type { Ignored, Layer, Level, Switch, Switchable } from './model.ts';
import type { Start } from './start.ts';

const MANAGED_PREFERENCES = 'Library/Managed Preferences';

export function isAdministrators({ level }: { level: Level }): boolean {
  return level === 'system' || level === 'managed';
}

export function switchAt(layer: Layer, key: KeyPath, off: Switchable, sparesAdministrators = true): Switch {
  return { why: 'switched-off', layer, key, off, sparesAdministrators };
}

/** The administrator's switch that turns the item off, if there is one. */
export function policyAgainst({ ignored }: { ignored?: Ignored }): Switch | undefined {
  return ignored?.why === 'switched-off' && isAdministrators(ignored.layer) ? ignored : undefined;
}

/**
 * Marks an item as ignored if a switch covers one of its `kinds`. An existing reason stays, except `untrusted`:
 * trusting the project would not turn the item on.
 */
export function withSwitch<Item extends { ignored?: Ignored }>(
  item: Item,
  owner: { level: Level },
  kinds: readonly Switchable[],
  switches: readonly Switch[],
): Item {
  if (item.ignored && item.ignored.why !== 'untrusted') return item;
  const ignored = kinds
    .flatMap((kind) => switches.filter(({ off }) => off === kind))
    .find(({ sparesAdministrators }) => !(sparesAdministrators && isAdministrators(owner)));
  return ignored ? { ...item, ignored } : item;
}

/**
 * The preference files that macOS configuration profiles have written for an application, for the device and for each
 * user.
 */
export function managedPreferences({ disk, systemRoot }: Start, application: string): string[] {
  const root = join(systemRoot, MANAGED_PREFERENCES);
  const users = readFolder(disk, root).entries.filter(({ isFolder }) => isFolder);
  return [root, ...users.map(({ path }) => path)]
    .map((folder) => join(folder, `${application}.plist`))
    .filter((path) => pathExists(disk, path));
}
