// What a plugin starts or sets: its hooks, its servers and the rest.

import {
  BUNDLE,
  listedFiles,
  PLUGIN_HOOKS,
  PLUGIN_ROOT,
  PLUGIN_SERVERS,
  pathsIn,
} from '../../clients/claude/plugins.ts';
import { CLAUDE_SERVERS } from '../../clients/claude/servers.ts';
import { CLAUDE_SETTINGS_FILE } from '../../clients/files.ts';
import type { Context } from '../../context.ts';
import {
  entriesOf,
  isTable,
  orConfigError,
  picked,
  sameValue,
  type Table,
  type Value,
  valueAt,
} from '../../formats/config.ts';
import type { Item, KitReading } from '../items.ts';
import { type KitSetting, serverFor } from '../kit-settings.ts';
import { checkServer } from '../servers.ts';
import { hooksAmong, inHome, mapStrings, type Setting } from '../setting.ts';
import { notTaken } from './not-taken.ts';
import type { SourcePlugin } from './plugin.ts';

const OTHER_KEYS = ['monitors', 'settings', 'experimental'];

/** The tables in a default file, in the files that a manifest's value names, and inline in that value. */
function tablesOf(reading: KitReading, folder: string, byDefault: string, value?: Value): Table[] {
  const files = listedFiles(reading.disk, 'claude-hooks', { level: 'user', path: folder }, byDefault, value);
  for (const { path } of files.filter(({ unreadable }) => unreadable))
    reading.findings.push(notTaken(path, 'This is not readable JSON, so the plugin loads without it.'));
  return [...files.map(({ data }) => data), ...[value].flat().filter(isTable)];
}

function serversAmong(tables: readonly Table[]): Setting[] {
  const servers = tables.flatMap((table) => entriesOf(table[CLAUDE_SERVERS] ?? table));
  return servers.flatMap(([name, value]): Setting[] =>
    isTable(value) ? [{ kind: 'key', key: [CLAUDE_SERVERS, name], value }] : [],
  );
}

export function readPluginConfig(
  reading: KitReading,
  folder: string,
  manifest: Table,
): Pick<SourcePlugin, 'hooks' | 'servers' | 'others'> {
  const hookTables = tablesOf(reading, folder, PLUGIN_HOOKS, manifest.hooks);
  const others = {
    ...picked(manifest, OTHER_KEYS),
    'language servers': tablesOf(reading, folder, '.lsp.json', manifest.lspServers),
    'monitors.json': tablesOf(reading, folder, 'monitors/monitors.json', pathsIn(manifest.monitors)),
    'settings.json': tablesOf(reading, folder, CLAUDE_SETTINGS_FILE),
    'hook modules': hookTables.flatMap(({ modules }) => modules ?? []),
    'bundled MCP servers': pathsIn(manifest[CLAUDE_SERVERS]).filter((path) => BUNDLE.test(path)),
    "its commands' allowedTools": entriesOf(manifest.commands).flatMap(
      ([, command]) => valueAt(command, ['allowedTools']) ?? [],
    ),
  };
  return {
    hooks: hooksAmong(hookTables),
    servers: serversAmong(tablesOf(reading, folder, PLUGIN_SERVERS, manifest[CLAUDE_SERVERS])),
    others: Object.fromEntries(Object.entries(others).filter(([, value]) => !sameValue(value, []))),
  };
}

/** Codex does not expand variables in a plugin's server file, so the servers go into its config.toml. */
export function serversForCodex(
  context: Context,
  reading: KitReading,
  item: Item,
  servers: readonly Setting[],
): KitSetting[] {
  return servers.flatMap((server) => {
    const value = mapStrings(server.value, (text) => text.replaceAll(PLUGIN_ROOT, () => item.source));
    const fault = orConfigError(() => checkServer(server));
    if (fault)
      reading.findings.push(
        notTaken(item.source, `Codex does not get one of this plugin's servers: ${fault.message}.`),
      );
    const forms = fault ? [] : serverFor(reading, 'codex', item.source, inHome(context.home, { ...server, value }));
    return forms.map((form) => ({ ...form, item: item.id, source: item.source, origin: item.origin }));
  });
}
