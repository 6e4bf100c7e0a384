// A kit's settings, each in the file of the client that reads it.

import { basename, dirname } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX_CONFIG_FILE, CODEX_HOOKS_FILE } from '../clients/files.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { finding } from '../findings/finding.ts';
import { groupBy } from '../group-by.ts';
import { itemOfSetting, readSettings } from './config-files.ts';
import { admits, type Item, type KitReading } from './items.ts';
import { PRIMARY_CLIENT, SERVERS_FILE } from './layout.ts';
import type { Origin } from './origin.ts';
import { scriptsNamedBy } from './referenced-files.ts';
import { SERVER_FORMS } from './servers.ts';
import { identityOf, inHome, isServer, type Setting, shellCommandOf } from './setting.ts';

export interface KitSetting extends Setting {
  client: ClientId;
  /** The file of the client that it goes into. */
  file: string;
  item: string;
  /** The kit's file that declares it. */
  source: string;
  origin: Origin;
}

/** The file that a setting of `file` is installed in. Codex warns when it finds hooks in both of its files. */
export function fileFor(file: string, { kind }: Setting): string {
  return file === CODEX_CONFIG_FILE && kind === 'hook' ? CODEX_HOOKS_FILE : file;
}

/** Assigns a setting to the file in which its client reads it. An MCP server goes to both clients. */
function routed(
  reading: KitReading,
  client: ClientId,
  source: string,
  setting: Setting,
): Omit<KitSetting, 'item' | 'source' | 'origin'>[] {
  const file = basename(source);
  if (client === PRIMARY_CLIENT && isServer(setting))
    return CLIENT_IDS.flatMap((id) => serverFor(reading, id, source, setting));
  // Codex drops a hooks.json with any other key, and mcp.json holds only servers.
  if (file === CODEX_HOOKS_FILE ? setting.kind !== 'hook' : file.endsWith(SERVERS_FILE)) return [];
  return [{ ...setting, client, file: fileFor(file, setting) }];
}

/** A server in one client's form. Nothing, with a finding, where that client has no such form. */
export function serverFor(
  reading: KitReading,
  client: ClientId,
  source: string,
  server: Setting,
): Omit<KitSetting, 'item' | 'source' | 'origin'>[] {
  const { file, convert } = SERVER_FORMS[client];
  const converted = convert(server);
  if (typeof converted !== 'string') return [{ ...converted, client, file }];
  const message = `${CLIENTS[client].title} does not get the MCP server ${server.key[1]}: ${converted}.`;
  reading.findings.push(
    finding('install-skipped', { path: source }, message, `If you need it there, add it to ${file} by hand.`),
  );
  return [];
}

export function settingsIn(context: Context, reading: KitReading, client: ClientId, source: string): KitSetting[] {
  if (!admits(reading, source)) return [];
  const file = basename(source);
  const { settings, machineState } = readSettings(reading.draft, client, dirname(source), file);
  if (machineState.length > 0) {
    const message = `dotrig skips the machine state in this file: ${machineState.join(' and ')}.`;
    reading.findings.push(finding('kit-machine-state', { path: source }, message, 'Remove that from the kit.'));
  }
  return settings.flatMap((setting) => {
    const declared = { item: itemOfSetting(file, setting), source, origin: reading.origin };
    return routed(reading, client, source, inHome(context.home, setting)).map((placed) => ({ ...placed, ...declared }));
  });
}

/** A kit's items and settings never change once they are read, so these lookups can be cached. */
const namedScripts = new WeakMap<Setting, string[]>();
const itemsByName = new WeakMap<readonly Item[], Map<string, Item[]>>();

/** The kit's scripts that a setting runs. Codex may run a script from claude/, so that one copy serves both clients. */
export function scriptsOf(items: readonly Item[], setting: Setting & { client: ClientId }): Item[] {
  const byName = itemsByName.get(items) ?? groupBy(items, ({ name }) => name);
  itemsByName.set(items, byName);
  const names = namedScripts.get(setting) ?? scriptsNamedBy(shellCommandOf(setting) ?? '', setting.client);
  namedScripts.set(setting, names);
  return names.flatMap((name) => {
    const named = byName.get(name) ?? [];
    const inSubfolder = (subfolder: ClientId): Item | undefined => named.find(({ client }) => client === subfolder);
    return inSubfolder(setting.client) ?? inSubfolder(PRIMARY_CLIENT) ?? [];
  });
}

/** A hook belongs to the script that it runs, so that the two come and go together. */
export function withScriptItems(items: readonly Item[], settings: readonly KitSetting[]): KitSetting[] {
  return settings.map((setting) => {
    const script = setting.item === 'hooks' ? scriptsOf(items, setting)[0] : undefined;
    return { ...setting, item: script?.id ?? setting.item };
  });
}

/** Settings with the same result override each other: they have one identity, in one file of one client. */
export function placeOf(setting: Setting & { client: ClientId; file: string }): string {
  return `${setting.client} ${setting.file} ${identityOf(setting)}`;
}

/** Whether it is Codex's form of a server that was declared for Claude Code. */
export function isConvertedServer(setting: KitSetting): boolean {
  return isServer(setting) && setting.client !== PRIMARY_CLIENT && !setting.source.endsWith('.toml');
}
