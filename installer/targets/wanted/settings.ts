import { join } from 'node:path';
import type { Finding } from '../../findings/finding.ts';
import { groupBy } from '../../group-by.ts';
import { type KitSetting, scriptsOf } from '../../kit/kit-settings.ts';
import { identityOf } from '../../kit/setting.ts';
import { covers } from '../../parts.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { WantedSetting } from '../reconcile.ts';

/** Leaves out, with a finding, what the client could not take beside the user's own settings. */
export type SettingsFilter = (
  folder: ClientFolder,
  offered: KitSetting[],
) => { settings: KitSetting[]; findings: Finding[] };

interface WantedSettings {
  files: Map<string, WantedSetting[]>;
  findings: Finding[];
}

/** At the `blocked` paths the user has a file in place of the kit's script. The kit's hook must not run that file. */
function kitSettings({ kit, client, path, choices }: ClientFolder, blocked: ReadonlySet<string>): KitSetting[] {
  return kit.settings
    .filter((setting) => setting.client === client.id)
    .filter((setting) => !scriptsOf(kit.items, setting).some(({ name }) => blocked.has(join(path, name))))
    .filter(({ file, key }) => file !== client.mainConfig || !Object.hasOwn(choices?.values ?? {}, key.join('.')));
}

/** Whether a name is the setting's key, a table above it, or its item. */
export function isNamedBy(name: string, { key, item }: Pick<KitSetting, 'key' | 'item'>): boolean {
  return `${key.join('.')}.`.startsWith(`${name.replace(/^settings\//, '')}.`) || covers(name, item);
}

/** What each config file should hold. A repair wants what each was given last time. */
export function wantedSettings(
  folder: ClientFolder,
  blocked: ReadonlySet<string>,
  filter?: SettingsFilter,
): WantedSettings {
  const { client, choices, strategy, previous, asked = [], resets = [] } = folder;
  const files = new Map(Object.entries(previous.configs).map(([file, { settings }]) => [file, settings]));
  if (!strategy.upgrades) return { files, findings: [] };
  const offered = kitSettings(folder, blocked);
  const { settings, findings } = filter?.(folder, offered) ?? { settings: offered, findings: [] };
  const chosen = Object.entries(choices?.values ?? {}).map(([key, value]): WantedSetting => {
    return { kind: 'key', key: [key], value, item: 'settings', isForced: asked.includes(key) };
  });
  const due = settings.map((one) => (resets.some((name) => isNamedBy(name, one)) ? { ...one, isForced: true } : one));
  const wanted: WantedSettings['files'] = groupBy(due, ({ file }) => file);
  if (chosen.length > 0) wanted.set(client.mainConfig, [...chosen, ...(wanted.get(client.mainConfig) ?? [])]);
  for (const [file, earlier] of files) {
    const fromMissing = earlier.filter(({ item }) => folder.isFromMissingSource(item));
    const places = new Set(fromMissing.map(identityOf));
    const others = (wanted.get(file) ?? []).filter(
      (one) => fromMissing.length === 0 || one.isForced || !places.has(identityOf(one)),
    );
    const forced = new Set(others.flatMap((one) => (one.isForced ? identityOf(one) : [])));
    wanted.set(file, [...others, ...fromMissing.filter((one) => !forced.has(identityOf(one)))]);
  }
  return { files: wanted, findings };
}
