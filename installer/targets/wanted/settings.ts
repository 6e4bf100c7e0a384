import { join } from 'node:path';
import type { Finding } from '../../findings/finding.ts';
import { groupBy } from '../../group-by.ts';
import { type KitSetting, scriptsOf } from '../../kit/kit.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { WantedSetting } from '../reconcile.ts';

export interface FittingSettings {
  settings: readonly KitSetting[];
  /** For those that are left out. */
  findings: Finding[];
}

/** What each config file was given last time. */
export function standingSettings({ previous }: ClientFolder): Map<string, WantedSetting[]> {
  return new Map(Object.entries(previous.configs).map(([file, { settings }]) => [file, settings]));
}

/** `blocked` are the paths where a script of the kit found no room: wiring it up would run the user's file instead. */
export function kitSettings({ kit, client, path, choices }: ClientFolder, blocked: ReadonlySet<string>): KitSetting[] {
  return kit.settings
    .filter((setting) => setting.client === client.id)
    .filter((setting) => !scriptsOf(kit.items, setting).some(({ name }) => blocked.has(join(path, name))))
    .filter(({ file, key }) => file !== client.mainConfig || !Object.hasOwn(choices?.values ?? {}, key.join('.')));
}

/** What each config file should hold. `asked` are the keys whose values were chosen on this run. */
export function wantedSettings(
  { client, choices }: ClientFolder,
  fromKit: readonly KitSetting[],
  asked: readonly string[] = [],
): Map<string, WantedSetting[]> {
  const chosen = Object.entries(choices?.values ?? {}).map(([key, value]): WantedSetting => {
    return { kind: 'key', key: [key], value, item: 'settings', insists: asked.includes(key) };
  });
  const byFile: Map<string, WantedSetting[]> = groupBy(fromKit, ({ file }) => file);
  if (chosen.length === 0) return byFile;
  return byFile.set(client.mainConfig, [...chosen, ...(byFile.get(client.mainConfig) ?? [])]);
}
