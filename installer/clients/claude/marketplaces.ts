// The plugins that the client's own commands install. Settings declare them, and `plugins/` holds what has arrived.

import { join, resolve } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { entriesOf, type Table, type Value, valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { readConfigFile } from '../layer.ts';
import type { AbsentPlugin, ClientConfig, Declaration } from '../model.ts';
import type { Start } from '../start.ts';
import { PLUGIN_MARK } from './plugins.ts';

const DECLARED = 'extraKnownMarketplaces';
/** The client knows where this one is without being told. */
const OFFICIAL = 'claude-plugins-official';
/** `plugin install` fails for a marketplace that is only declared. This fetches those, and calls no model. */
const FETCH = 'CLAUDE_CODE_SYNC_PLUGIN_INSTALL=1 claude --setting-sources user -p /usage';

function knownMarketplaces({ context, disk }: Start): Table {
  return (
    readConfigFile(disk, 'claude-state', 'user', join(context.claudeDir, 'plugins/known_marketplaces.json'))[0]?.data ??
    {}
  );
}

/** As `name@marketplace`. */
export function enabledIds(config: ClientConfig): string[] {
  return entriesOf(config.value(['enabledPlugins'])?.value).flatMap(([id, isOn]) =>
    isOn && !id.endsWith('@skills-dir') ? id : [],
  );
}

/** The list of installed plugins is no guide: one may load without an entry, and fail with one. */
export function absentClaudePlugins(start: Start, config: ClientConfig): AbsentPlugin[] {
  const { context, disk } = start;
  const ids = enabledIds(config);
  const known = ids.length > 0 ? knownMarketplaces(start) : {};
  return ids.flatMap((id): AbsentPlugin | [] => {
    const [name = '', market = ''] = id.split('@');
    const source: Value | undefined =
      config.value([DECLARED, market, 'source'])?.value ?? valueAt(known, [market, 'source']);
    const folder = valueAt(source, ['path']);
    if (valueAt(source, ['source']) === 'directory' && typeof folder === 'string') {
      const path = resolve(context.home, expandHome(context.home, folder));
      return pathExists(disk, join(path, PLUGIN_MARK, 'marketplace.json'))
        ? []
        : { id, commands: [], lacks: { folder: path } };
    }
    const isFetched =
      Object.hasOwn(known, market) && pathExists(disk, join(context.claudeDir, 'plugins/marketplaces', market));
    if (isFetched && readFolder(disk, join(context.claudeDir, 'plugins/cache', market, name)).entries.length > 0)
      return [];
    const install = ['claude', 'plugin', 'install', id];
    if (source === undefined && market !== OFFICIAL) return { id, commands: [install], lacks: { marketplace: market } };
    return { id, commands: isFetched ? [install] : [FETCH.split(' '), install] };
  });
}

/** Older versions noted a marketplace in their own state alone. */
export function undeclaredMarketplaces(start: Start, config: ClientConfig): Declaration[] {
  return entriesOf(knownMarketplaces(start)).flatMap(([name, entry]) => {
    const source = valueAt(entry, ['source']);
    return source && name !== OFFICIAL && !config.value([DECLARED, name])
      ? { key: [DECLARED, name], value: { source } }
      : [];
  });
}
