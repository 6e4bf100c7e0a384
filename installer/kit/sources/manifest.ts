// A plugin's manifest as Claude Code needs it: with what its marketplace adds, and with no path that leads outside.

import { join, relative, resolve } from 'node:path';
import { MANIFEST, MANIFEST_KEYS, pathsIn } from '../../clients/claude/plugins.ts';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFile } from '../../clients/model.ts';
import { pathExists, walkFiles } from '../../disk/files.ts';
import { isTable, sameValue, type Table, type Value, valueAt } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { isPlainName } from './names.ts';
import { notTaken } from './not-taken.ts';

export interface Manifest {
  name: string;
  data: Table;
  /** Whether the plugin's own file says the same. */
  isOwn: boolean;
  /** A marketplace's entry that stands in for a manifest takes only the skills that it lists. */
  listsAllSkills: boolean;
}

/** The keys that may hold paths. */
export const PATH_KEYS = [...Object.values(MANIFEST_KEYS), 'hooks', 'mcpServers', 'lspServers'];

function picked(table: Table, keys: readonly string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
}

export function manifestFileOf({ disk }: KitReading, folder: string): ConfigFile | undefined {
  return [MANIFEST, CODEX_MANIFEST].flatMap((name) =>
    readConfigFile(disk, 'claude-manifest', 'user', join(folder, name)),
  )[0];
}

/** The value with each path as Claude Code takes it, since a single bad one costs the whole plugin. */
function withSoundPaths(reading: KitReading, folder: string, key: string, value: Value): Value {
  const sound = (written: string): string[] => {
    const path = resolve(folder, written);
    if (!isInside(folder, path) || !pathExists(reading.disk, path) || path.includes('/.git/')) {
      reading.findings.push(
        notTaken(
          folder,
          `Its manifest lists ${written} under "${key}", which is no part of the plugin and is left out.`,
        ),
      );
      return [];
    }
    const isAgentFolder = key === MANIFEST_KEYS.agent && !path.endsWith('.md');
    if (!isAgentFolder && written.startsWith('./') && !written.includes('..')) return [written];
    const paths = isAgentFolder
      ? walkFiles(reading.disk, path).entries.flatMap((file) => (file.name.endsWith('.md') ? file.path : []))
      : [path];
    return paths.map((one) => `./${relative(folder, one)}`);
  };
  if (isTable(value) && key === MANIFEST_KEYS.command) {
    return Object.fromEntries(
      Object.entries(value).filter(([, command]) =>
        pathsIn(valueAt(command, ['source'])).every((path) => sound(path).length > 0),
      ),
    );
  }
  if (isTable(value)) return value;
  const items = [value].flat().flatMap((item): Value[] => (typeof item === 'string' ? sound(item) : [item]));
  return items.length === 1 && items[0] === value ? value : items;
}

/** Undefined, with a finding, where the plugin's own cannot be read. */
export function readManifest(reading: KitReading, folder: string, name: string, entry: Table): Manifest | undefined {
  const file = manifestFileOf(reading, folder);
  const added = picked(entry, PATH_KEYS);
  const standsIn = !file || (entry.strict === false && Object.keys(added).length > 0);
  if (!standsIn && file.unreadable && Object.keys(file.data).length === 0) {
    reading.findings.push(notTaken(file.path, `This is not readable JSON, so the plugin ${name} is left out.`));
    return undefined;
  }
  const isClaudes = !standsIn && file.path.endsWith(MANIFEST);
  const own = isClaudes
    ? file.data
    : picked(standsIn ? entry : file.data, ['name', 'description', ...(standsIn ? ['userConfig'] : PATH_KEYS)]);
  const prefix = isPlainName(own.name) && !own.name.includes(' ') ? own.name : name.replaceAll(' ', '-');
  const data: Table = { ...own, name: prefix };
  for (const key of PATH_KEYS) {
    const values = [own[key], added[key]].filter((value) => value !== undefined && value !== null);
    const merged = values.length > 1 && !sameValue(values[0], values[1]) ? [...new Set(values.flat())] : values[0];
    if (merged !== undefined) data[key] = withSoundPaths(reading, folder, key, merged);
  }
  const isOwn = isClaudes && !file.unreadable && !file.text.startsWith('\uFEFF') && sameValue(data, file.data);
  return { name: prefix, data, isOwn, listsAllSkills: standsIn && added.skills !== undefined };
}
