// A plugin's manifest as Claude Code needs it: with what its marketplace adds, and with no path that leads outside.

import { join, relative, resolve } from 'node:path';
import {
  MANIFEST,
  MANIFEST_KEYS,
  type Manifest,
  manifestOf,
  PATH_KEYS,
  pathsIn,
  picked,
  standsIn,
} from '../../clients/claude/plugins.ts';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFile } from '../../clients/model.ts';
import { pathExists, walkFiles } from '../../disk/files.ts';
import { isTable, sameValue, type Table, type Value, valueAt } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { isPlainName } from './names.ts';
import { notTaken } from './not-taken.ts';

export interface SoundManifest extends Manifest {
  name: string;
  /** Whether the plugin's own file says the same. */
  isOwn: boolean;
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
export function readManifest(
  reading: KitReading,
  folder: string,
  name: string,
  entry: Table,
): SoundManifest | undefined {
  const found = manifestFileOf(reading, folder);
  const file = standsIn(entry, found?.data) ? undefined : found;
  if (file?.unreadable && Object.keys(file.data).length === 0) {
    reading.findings.push(notTaken(file.path, `This is not readable JSON, so the plugin ${name} is left out.`));
    return undefined;
  }
  const claudes = file?.path.endsWith(MANIFEST) ? file : undefined;
  const own = claudes?.data ?? (file && picked(file.data, ['name', 'description', ...PATH_KEYS]));
  const { data, listsAllSkills } = manifestOf(own, entry);
  const prefix = isPlainName(data.name) && !data.name.includes(' ') ? data.name : name.replaceAll(' ', '-');
  data.name = prefix;
  for (const key of PATH_KEYS) {
    const value = data[key];
    if (value !== undefined && value !== null) data[key] = withSoundPaths(reading, folder, key, value);
  }
  const isOwn = !!claudes && !claudes.unreadable && !claudes.text.startsWith('\uFEFF') && sameValue(data, claudes.data);
  return { name: prefix, data, isOwn, listsAllSkills };
}
