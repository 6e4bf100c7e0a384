// Reads a folder that is laid out like a kit: the built-in kit, the user's, an overlay or a source.

import { dirname, join } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { addReferenced, type Item, type KitReading, readItems, readSharedSkills, subfolderOf } from './items.ts';
import { type KitSetting, settingsIn } from './kit-settings.ts';
import { PRIMARY_CLIENT, SERVERS_FILE } from './layout.ts';
import { leavesProjectServers } from './left-out.ts';
import { isFromSource } from './origin.ts';
import { withoutProjectHooks } from './project-hooks.ts';
import { scriptsNamedBy } from './referenced-files.ts';
import { shellCommandOf } from './setting.ts';

/** What one origin, or one thing in it, brings. */
export interface Contents {
  items: Item[];
  settings: KitSetting[];
  findings: Finding[];
}

export type ItemsAndSettings = Omit<Contents, 'findings'>;

function readClient(context: Context, reading: KitReading, kit: string, client: ClientId): ItemsAndSettings {
  const folder = subfolderOf(reading, kit, client);
  const serverFolders = client === PRIMARY_CLIENT ? [kit, folder ?? []].flat() : [];
  const { taken, refused } = CLIENTS[client].configFiles(folder === undefined ? [] : reading.draft.list(folder));
  for (const name of refused) {
    const message = `${CLIENTS[client].title} does not accept this as the name of a profile, so the file is left out.`;
    const fix = 'Rename it, using only letters, digits, - and _.';
    reading.findings.push(finding('install-skipped', { path: join(folder ?? '', name) }, message, fix));
  }
  const files = [
    ...serverFolders.flatMap((place) => [join(place, `.${SERVERS_FILE}`), join(place, SERVERS_FILE)]),
    ...(folder === undefined ? [] : taken.map((name) => join(folder, name))),
  ].filter((path) => !leavesProjectServers(reading, path));
  const byFile = files.map((source) => [source, settingsIn(context, reading, client, source)] as const);
  const declared = byFile.flatMap(([, some]) => some);
  const settings = byFile.flatMap(([source, some]) => withoutProjectHooks(reading, kit, source, some));
  if (folder === undefined) return { items: [], settings };
  const hasHooks = (some: readonly KitSetting[]): boolean => some.some(({ kind }) => kind === 'hook');
  // With all of a source's hooks left out, their scripts have no use.
  const dropsScripts = isFromSource(reading) && hasHooks(declared) && !hasHooks(settings);
  const items = readItems(reading, client, folder).filter(({ part }) => !dropsScripts || part !== 'hooks');
  for (const setting of settings) {
    for (const name of scriptsNamedBy(shellCommandOf(setting) ?? '', client)) {
      addReferenced(reading, items, { id: setting.item, client, name, source: join(folder, name) });
    }
  }
  return { items, settings };
}

export function readKitFolder(context: Context, reading: KitReading, kit: string): ItemsAndSettings {
  const subfolders = CLIENT_IDS.map((client) => readClient(context, reading, kit, client));
  const items = [...readSharedSkills(reading, kit), ...subfolders.flatMap((subfolder) => subfolder.items)];
  return { items, settings: subfolders.flatMap((subfolder) => subfolder.settings) };
}

/** A `.mcp.json` at the root does not make a folder a kit, since any project may have one. */
export function bringsSomething({ items, settings }: ItemsAndSettings, kit: string): boolean {
  return items.length > 0 || settings.some(({ source }) => dirname(source) !== kit);
}
