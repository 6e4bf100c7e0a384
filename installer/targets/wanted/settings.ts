import { join } from 'node:path';
import type { Finding } from '../../findings/finding.ts';
import { groupBy } from '../../group-by.ts';
import { type KitSetting, scriptsOf } from '../../kit/kit-settings.ts';
import { identityOf } from '../../kit/setting.ts';
import { covers } from '../../parts.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { WantedSetting } from '../reconcile.ts';

/** Leaves out, with a finding, what the client could not take beside the user's own settings. */
export type Fit = (folder: ClientFolder, offered: KitSetting[]) => { settings: KitSetting[]; findings: Finding[] };

interface WantedSettings {
  files: Map<string, WantedSetting[]>;
  findings: Finding[];
}

/** `blocked` are the paths where a script of the kit found no room: wiring it up would run the user's file instead. */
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
export function wantedSettings(folder: ClientFolder, blocked: ReadonlySet<string>, fit?: Fit): WantedSettings {
  const { client, choices, policy, previous, asked = [], resets = [] } = folder;
  const files = new Map(Object.entries(previous.configs).map(([file, { settings }]) => [file, settings]));
  if (!policy.upgrades) return { files, findings: [] };
  const offered = kitSettings(folder, blocked);
  const { settings, findings } = fit?.(folder, offered) ?? { settings: offered, findings: [] };
  const chosen = Object.entries(choices?.values ?? {}).map(([key, value]): WantedSetting => {
    return { kind: 'key', key: [key], value, item: 'settings', insists: asked.includes(key) };
  });
  const due = settings.map((one) => (resets.some((name) => isNamedBy(name, one)) ? { ...one, insists: true } : one));
  const wanted: WantedSettings['files'] = groupBy(due, ({ file }) => file);
  if (chosen.length > 0) wanted.set(client.mainConfig, [...chosen, ...(wanted.get(client.mainConfig) ?? [])]);
  for (const [file, earlier] of files) {
    const held = earlier.filter(({ item }) => folder.isHeld(item));
    const places = new Set(held.map(identityOf));
    const others = (wanted.get(file) ?? []).filter(
      (one) => held.length === 0 || one.insists || !places.has(identityOf(one)),
    );
    const insisted = new Set(others.flatMap((one) => (one.insists ? identityOf(one) : [])));
    wanted.set(file, [...others, ...held.filter((one) => !insisted.has(identityOf(one)))]);
  }
  return { files: wanted, findings };
}
