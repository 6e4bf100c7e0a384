// A marketplace lists plugins: folders of its own repository, or of others.

import { join } from 'node:path';
import { entryFolders, MARKETPLACE } from '../../clients/claude/plugins.ts';
import { CODEX_MARKETPLACE } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import { asText, isTable, type Table, type Value, valueAt } from '../../formats/config.ts';
import { isFolderIn, type KitReading } from '../items.ts';
import { COMMIT, mayLeadTo, REF, type Remote, urlOf } from './address.ts';
import { isPlainName, leavesRepository, pathInRepository } from './names.ts';
import { notTaken } from './not-taken.ts';

interface ListedPlugin {
  id: string;
  name: string;
  /** It may stand in for the plugin's manifest, or add to it. */
  entry: Table;
}

export type LocalPlugin = ListedPlugin & { folder: string };
export type RemotePlugin = ListedPlugin & { remote: Remote };

const MARKETPLACE_FILES = [MARKETPLACE, CODEX_MARKETPLACE];

function textAtKey(value: Value | undefined, ...key: string[]): string | undefined {
  return asText(valueAt(value, key));
}

/** Returns the reason instead, if dotrig does not fetch the plugin. */
function remoteIn(source: Value | undefined, parent: string): Remote | string {
  const [kind, ref, commit] = ['source', 'ref', 'sha'].map((key) => textAtKey(source, key));
  if (!['github', 'url', 'git-subdir'].includes(kind ?? ''))
    return kind ? `it comes from ${kind}, and dotrig fetches only from git` : 'its entry names no source';
  const address = textAtKey(source, 'repo') ?? textAtKey(source, 'url') ?? '';
  const [url, path] = [urlOf(address) ?? address, pathInRepository(textAtKey(source, 'path'))];
  const isSafe =
    mayLeadTo(parent, url) &&
    REF.test(ref ?? 'HEAD') &&
    (commit === undefined || COMMIT.test(commit)) &&
    !leavesRepository(path);
  return isSafe ? { url, ref, commit, path } : 'its address, ref or path is invalid or unsafe';
}

function folderIn(source: Value | undefined): string | undefined {
  if (typeof source === 'string') return source;
  const url = textAtKey(source, 'url');
  return textAtKey(source, 'source') === 'local' ? textAtKey(source, 'path') : url?.startsWith('./') ? url : undefined;
}

/** Undefined where `base` is no marketplace. `address` is that of the source. */
export function readMarketplace(
  reading: KitReading,
  base: string,
  address: string,
): (LocalPlugin | RemotePlugin)[] | undefined {
  const { disk, findings } = reading;
  const [file] = MARKETPLACE_FILES.flatMap((name) => readConfigFile(disk, 'claude-manifest', 'user', join(base, name)));
  if (!file) return undefined;
  if (!Array.isArray(file.data.plugins)) {
    findings.push(notTaken(file.path, 'This marketplace has no readable "plugins" list, so dotrig ignores it.'));
    return undefined;
  }
  const names = new Set<string>();
  const listed = (entry: Table): LocalPlugin | RemotePlugin | string => {
    const { name, source } = entry;
    if (!isPlainName(name)) return 'its name is not usable as a folder name';
    if (names.has(name)) return 'an earlier plugin has the same name';
    names.add(name);
    const plugin = { id: `plugins/${name}`, name, entry };
    const path = folderIn(source);
    if (path === undefined) {
      const remote = remoteIn(source, address);
      return typeof remote === 'string' ? remote : { ...plugin, remote };
    }
    const folder = entryFolders(base, file.data, path).findLast((place) => isFolderIn(reading, place));
    return folder === undefined ? `the source has no folder ${path}` : { ...plugin, folder };
  };
  return file.data.plugins.filter(isTable).flatMap((entry) => {
    const plugin = listed(entry);
    if (typeof plugin !== 'string') return plugin;
    findings.push(notTaken(file.path, `The plugin ${JSON.stringify(entry.name)} is left out: ${plugin}.`));
    return [];
  });
}
