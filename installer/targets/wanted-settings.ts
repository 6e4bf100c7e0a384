import { join } from 'node:path';
import { MAIN_CONFIG } from '../clients/files.ts';
import { inConfigFile, type Table, valueAt } from '../formats/config.ts';
import { toml } from '../formats/toml.ts';
import { groupBy } from '../group-by.ts';
import { type KitSetting, scriptsOf } from '../kit/kit.ts';
import { installFinding } from './codes.ts';
import type { WantedSetting } from './reconcile.ts';
import type { Site } from './site.ts';

export function readCodexConfig({ draft, context }: Pick<Site, 'draft' | 'context'>): Table {
  const path = join(context.codexDir, MAIN_CONFIG.codex);
  return inConfigFile(path, () => toml.parse(draft.readText(path) ?? ''));
}

/** Leaves out what a key in the user's config.toml would make useless or fatal. */
function fittingCodex(site: Site, settings: readonly KitSetting[]): KitSetting[] {
  if (settings.length === 0) return [];
  const config = readCodexConfig(site);
  const path = join(site.folder, MAIN_CONFIG.codex);
  const text = site.draft.readText(path);
  if (text) site.parsed.set(text, config);
  return settings.filter(({ file, item, key }) => {
    const [part, name = ''] = item.split('/');
    if (part === 'profiles' && valueAt(config, ['profiles', name]) !== undefined && !site.held.configs[file]) {
      const message = `You have a [profiles.${name}] table, so the kit's profile of that name is left out.`;
      const fix = 'Codex no longer reads such tables; `dotrig doctor --fix` moves yours to a profile file.';
      site.findings.push(installFinding('install-clash', path, message, fix));
      return false;
    }
    return key[0] !== 'sandbox_mode' || config.default_permissions === undefined;
  });
}

/** What each config file of the site was given last time. */
export function standingSettings({ held }: Site): Map<string, WantedSetting[]> {
  const files = Object.entries(held.configs);
  return new Map(files.map(([file, { settings }]) => [file, settings.map((one) => ({ ...one, builtin: false }))]));
}

/**
 * What each config file of the site should hold. `occupied` are the paths where a script of the kit found no room:
 * wiring it up would run the user's file instead. `asked` are the keys whose values were chosen on this run.
 */
export function wantedSettings(
  site: Site,
  occupied: ReadonlySet<string>,
  asked: readonly string[],
): Map<string, WantedSetting[]> {
  const { kit, client, folder } = site;
  const values = site.choices?.values ?? {};
  const main = MAIN_CONFIG[client];
  const fromKit = kit.settings
    .filter((setting) => setting.client === client)
    .filter((setting) => !scriptsOf(kit.items, setting).some(({ name }) => occupied.has(join(folder, name))))
    .filter(({ file, key }) => file !== main || !Object.hasOwn(values, key.join('.')));
  const chosen = Object.entries(values).map(([key, value]): WantedSetting => {
    return { kind: 'key', key: [key], value, item: 'settings', builtin: false, insists: asked.includes(key) };
  });

  const byFile: Map<string, WantedSetting[]> = groupBy(
    client === 'codex' ? fittingCodex(site, fromKit) : fromKit,
    ({ file }) => file,
  );
  if (chosen.length === 0) return byFile;
  return byFile.set(main, [...chosen, ...(byFile.get(main) ?? [])]);
}
