// The plugins that Codex's own commands install. config.toml declares them, and Codex loads only its copy of each.

import { join, resolve } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import type { AbsentPlugin, ClientConfig } from '../model.ts';
import type { Start } from '../start.ts';

/** These need no declaration, and Codex fetches them by itself as it starts. */
const VENDORS = /^openai-/;

/** As `name@marketplace`. */
export function enabledIds(config: ClientConfig): string[] {
  return entriesOf(config.value(['plugins'])?.value).flatMap(([id, plugin]) =>
    valueAt(plugin, ['enabled']) === false ? [] : id,
  );
}

export function absentCodexPlugins({ context, disk }: Start, config: ClientConfig): AbsentPlugin[] {
  return enabledIds(config).flatMap((id): AbsentPlugin | [] => {
    const [name = '', market = ''] = id.split('@');
    if (readFolder(disk, join(context.codexDir, 'plugins/cache', market, name)).entries.length > 0) return [];
    const [type, source] = ['source_type', 'source'].map((key) => config.value(['marketplaces', market, key])?.value);
    const add = ['codex', 'plugin', 'add', id];
    if (type === 'git') return { id, commands: [['codex', 'plugin', 'marketplace', 'upgrade'], add] };
    if (typeof source === 'string')
      return {
        id,
        commands: [add],
        lacks: source.startsWith('/') && pathExists(disk, resolve(source)) ? undefined : { folder: source },
      };
    if (VENDORS.test(market)) return { id, commands: [['codex'], add] };
    const isPersonal = pathExists(disk, join(context.home, '.agents/plugins/marketplace.json'));
    return { id, commands: [add], lacks: isPersonal ? undefined : { marketplace: market } };
  });
}
