// When the user stops using a kit, what they had adopted into it becomes theirs again, unless the next kit has it too.

import { join, relative } from 'node:path';
import { fingerprint, readContent } from '../engine/tree.ts';
import { sameValue } from '../formats/config.ts';
import { isOwn } from '../kit/origin.ts';
import { identityOf } from '../kit/setting.ts';
import { contractHome, expandHome } from '../paths.ts';
import type { ClientFolder, Previous } from './client-folder.ts';
import type { KeyedEntry } from './compare/retired.ts';
import type { ManagedConfig } from './record.ts';

function followingSettings({ previous, kit, client }: ClientFolder): Previous['configs'] {
  const configs = Object.entries(previous.configs).map(([file, config]): [string, ManagedConfig] => {
    const offered = kit.settings.filter((one) => isOwn(one) && one.client === client.id && one.file === file);
    const values = new Map(offered.map((setting) => [identityOf(setting), setting.value]));
    const settings = config.settings.filter((one) => !one.adopted || sameValue(one.value, values.get(identityOf(one))));
    return [file, { ...config, settings }];
  });
  return Object.fromEntries(configs);
}

/** Points the adopted entries at the new kit. `leftBehind` are those that the new kit does not have. */
export function followKit(folder: ClientFolder): { folder: ClientFolder; leftBehind: KeyedEntry[] } {
  const { context, draft, choices, previous } = folder;
  const [from, to] = [previous.kit, choices?.kit].map((kit) => kit && expandHome(context.home, kit.path));
  if (from === undefined || from === to) return { folder, leftBehind: [] };
  const configs = followingSettings(folder);
  if (to === undefined) return { folder: { ...folder, previous: { ...previous, configs } }, leftBehind: [] };
  const entries = new Map(previous.entries);
  const leftBehind: KeyedEntry[] = [];
  for (const [key, entry] of previous.entries) {
    if (entry.adopted === undefined) continue;
    const source = expandHome(context.home, entry.adopted);
    const counterpart = join(to, relative(from, source));
    const content = readContent(draft, source);
    // With no content, the kit has moved rather than changed.
    if (content.size === 0 || fingerprint(content) === fingerprint(readContent(draft, counterpart))) {
      entries.set(key, { ...entry, adopted: contractHome(context.home, counterpart) });
    } else leftBehind.push([key, entry]);
  }
  return { folder: { ...folder, previous: { ...previous, entries, configs } }, leftBehind };
}
