// What an administrator's files mean for the rest, in either client.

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

/** The switch that an item is ignored for, where that is an administrator's. */
export function policyAgainst({ ignored }: { ignored?: Ignored }): Switch | undefined {
  return ignored?.why === 'switched-off' && isAdministrators(ignored.layer) ? ignored : undefined;
}

/**
 * Gives an item the first switch that covers one of its `kinds`. It keeps a reason that it has already, except for a
 * lack of trust: trust would not help.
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

/** What a macOS configuration profile has set for an application: for the device, and in a folder for each user. */
export function managedPreferences({ disk, systemRoot }: Start, application: string): string[] {
  const root = join(systemRoot, MANAGED_PREFERENCES);
  const users = readFolder(disk, root).entries.filter(({ isFolder }) => isFolder);
  return [root, ...users.map(({ path }) => path)]
    .map((folder) => join(folder, `${application}.plist`))
    .filter((path) => pathExists(disk, path));
}
