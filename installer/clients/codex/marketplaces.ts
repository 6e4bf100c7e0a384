// The plugins that Codex's own commands install. config.toml declares them, and Codex loads only its copy of each.

import { dirname, join, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import { entriesOf } from '../../formats/config.ts';
import { brokenFolderAbove } from '../broken-files.ts';
import { CODEX_MARKETPLACE } from '../files.ts';
import { valueIn } from '../layer.ts';
import type { AbsentPlugin, ClientConfig } from '../model.ts';
import { parsePluginId } from '../plugin-id.ts';
import type { Start } from '../start.ts';
import { copiesOf, copyOf, manifestIn, pluginCache } from './plugins.ts';

/** These need no declaration, and Codex fetches them by itself as it starts. */
const VENDORS = /^openai-/;

/** As `name@marketplace`. The layers add up by plugin. */
export function enabledIds(config: Pick<ClientConfig, 'layers'>): string[] {
  const layers = config.layers();
  const isOff = (...key: string[]): boolean => valueIn(layers, key, 'bad-value')?.value === false;
  if (isOff('features', 'plugins')) return [];
  const ids = new Set(layers.flatMap(({ data }) => entriesOf(data.plugins).map(([id]) => id)));
  return [...ids].filter((id) => valueIn(layers, ['plugins', id], 'bad-value') && !isOff('plugins', id, 'enabled'));
}

function howToInstall({ context, disk }: Start, config: ClientConfig, id: string): Omit<AbsentPlugin, 'id'> {
  const { marketplace } = parsePluginId(id);
  const [type, source] = ['source_type', 'source'].map(
    (key) => config.value(['marketplaces', marketplace, key])?.value,
  );
  const add = ['codex', 'plugin', 'add', id];
  if (type === 'git') return { commands: [['codex', 'plugin', 'marketplace', 'upgrade'], add] };
  if (typeof source === 'string')
    return {
      commands: [add],
      lacks: source.startsWith('/') && pathExists(disk, resolve(source)) ? undefined : { folder: source },
    };
  if (VENDORS.test(marketplace)) return { commands: [['codex'], add], arrivesAtStart: true };
  const isPersonal = pathExists(disk, join(context.home, CODEX_MARKETPLACE));
  return { commands: [add], lacks: isPersonal ? undefined : { marketplace } };
}

export function absentCodexPlugins(start: Start, config: ClientConfig): AbsentPlugin[] {
  const { disk, withHome } = start;
  return enabledIds(config).flatMap((id): AbsentPlugin | [] => {
    const copy = copyOf(start, id);
    if (copy && manifestIn(disk, copy)) return [];
    const broken = withHome
      ? brokenFolderAbove(disk, dirname(pluginCache(start)), copy ?? copiesOf(start, id))
      : undefined;
    return { id, broken, ...howToInstall(start, config, id) };
  });
}
