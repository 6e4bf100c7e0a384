// A plugin's manifest as Claude Code needs it: with what its marketplace adds, and with no path that leads outside.

import { join, relative, resolve } from 'node:path';
import {
  MANIFEST,
  MANIFEST_KEYS,
  type Manifest,
  manifestOf,
  PATH_KEYS,
  pathsIn,
  standsIn,
} from '../../clients/claude/plugins.ts';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFile } from '../../clients/model.ts';
import { pathExists, walkFiles } from '../../disk/files.ts';
import { BOM } from '../../formats/bom.ts';
import { isTable, picked, sameValue, type Table, type Value, valueAt } from '../../formats/config.ts';
import { isInside } from '../../paths.ts';
import type { KitReading } from '../items.ts';
import { isPlainName } from './names.ts';
import { notTaken } from './not-taken.ts';

export interface CheckedManifest extends Manifest {
  name: string;
  /** Whether this equals the plugin's own file, so that none has to be generated. */
  isOwn: boolean;
}

export function manifestFileOf({ disk }: KitReading, folder: string): ConfigFile | undefined {
  return [MANIFEST, CODEX_MANIFEST].flatMap((name) =>
    readConfigFile(disk, 'claude-manifest', 'user', join(folder, name)),
  )[0];
}

/** Rewrites or drops each path that Claude Code would reject, since one bad path makes it drop the whole plugin. */
function withValidPaths(reading: KitReading, folder: string, key: string, value: Value): Value {
  const valid = (written: string): string[] => {
    const path = resolve(folder, written);
    if (!isInside(folder, path) || !pathExists(reading.disk, path) || path.includes('/.git/')) {
      reading.findings.push(
        notTaken(
          folder,
          `The manifest lists ${written} under "${key}". The plugin has no such path, so that entry is left out.`,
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
        pathsIn(valueAt(command, ['source'])).every((path) => valid(path).length > 0),
      ),
    );
  }
  if (isTable(value)) return value;
  const items = [value].flat().flatMap((item): Value[] => (typeof item === 'string' ? valid(item) : [item]));
  return items.length === 1 && items[0] === value ? value : items;
}

/** Undefined, with a finding, if the plugin's manifest cannot be read. */
export function readManifest(
  reading: KitReading,
  folder: string,
  name: string,
  entry: Table,
): CheckedManifest | undefined {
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
    if (value !== undefined && value !== null) data[key] = withValidPaths(reading, folder, key, value);
  }
  const isOwn = !!claudes && !claudes.unreadable && !claudes.text.startsWith(BOM) && sameValue(data, claudes.data);
  return { name: prefix, data, isOwn, listsAllSkills };
}
