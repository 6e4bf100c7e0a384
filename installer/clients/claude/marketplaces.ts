// The marketplaces of Claude Code. Settings declare them, and `plugins/` holds those that the client has fetched.

import { dirname, join, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import { lookUp } from '../../disk/view.ts';
import { itemsOf, type Table, textOf, type Value, valueAt } from '../../formats/config.ts';
import { expandHome, isInside } from '../../paths.ts';
import { brokenFile, brokenFolderAbove } from '../broken-files.ts';
import { readConfigFile } from '../layer.ts';
import type { BrokenFile, ClientConfig, ConfigFile } from '../model.ts';
import { mapOf, names, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Start } from '../start.ts';
import { marketplaceProblems } from './manifest-faults.ts';
import { MARKETPLACE, pathsIn } from './plugins.ts';

export type Settings = Pick<ClientConfig, 'layers' | 'value'>;

export const DECLARED = 'extraKnownMarketplaces';
/** The client knows where this one is without being told. */
export const OFFICIAL = 'claude-plugins-official';

export interface Marketplace {
  name: string;
  source: Value | undefined;
  /** Its clone, or the user's folder. */
  folder: string;
  /** Its plugins load from that folder, and not from a copy. */
  isInPlace: boolean;
  /** Whether the client has it in its records. */
  isKnown: boolean;
  file?: ConfigFile;
  /** If set, the client takes nothing from `file`. */
  broken?: BrokenFile;
  /** The index of each plugin's entry, by its name. */
  entries: ReadonlyMap<string, number>;
}

export function pluginsFolder({ context }: Pick<Start, 'context'>): string {
  const moved = context.env.CLAUDE_CODE_PLUGIN_CACHE_DIR;
  return moved ? resolve(expandHome(context.home, moved)) : join(context.claudeDir, 'plugins');
}

const RECORDS = {
  known_marketplaces: mapOf({
    keys: { source: mapOf('any'), installLocation: 'string', lastUpdated: 'string' },
    required: names('source installLocation lastUpdated'),
    partial: true,
  }),
  installed_plugins: { keys: { plugins: mapOf('any') }, partial: true },
} satisfies Record<string, TableShape>;

export interface Records {
  path: string;
  /** Undefined where there is no file. */
  data?: Table;
  /** If set, the client takes nothing from the file, and does not repair it. */
  broken?: BrokenFile;
}

export function readRecords(start: Start, name: keyof typeof RECORDS): Records {
  const path = join(pluginsFolder(start), `${name}.json`);
  if (!start.withHome) return { path };
  const [file] = readConfigFile(start.disk, 'claude-state', 'user', path);
  if (!file) return { path, broken: brokenFolderAbove(start.disk, dirname(path), dirname(path)) };
  // Unlike settings, these may not be blank, nor start with a byte order mark.
  const isBare = !file.unreadable && !/^[ \t\r\n]*\{/.test(file.text);
  const { mismatches } = compareWithShape(file.data, RECORDS[name]);
  return {
    path,
    data: file.data,
    broken: isBare ? { path, problem: { why: 'malformed' } } : brokenFile(file, mismatches),
  };
}

/** A recorded path may point into another home, as in a container. The client then looks in its own plugins folder. */
export function recordedPath(start: Start, recorded: Value | undefined): string | undefined {
  const [path] = pathsIn(recorded);
  if (path === undefined || pathExists(start.disk, path)) return path;
  return path
    .replace(/^.*[/\\]plugins(?=[/\\](?:cache|marketplaces)[/\\])/, () => pluginsFolder(start))
    .replaceAll('\\', '/');
}

export function readMarketplace(start: Start, config: Settings, known: Table, name: string): Marketplace {
  const { context, disk, root, withHome } = start;
  const declared = config.value([DECLARED, name, 'source']);
  const source = declared?.value ?? valueAt(known, [name, 'source']);
  const kind = valueAt(source, ['source']);
  const [written] = kind === 'directory' || kind === 'file' ? pathsIn(valueAt(source, ['path'])) : [];
  const base = ['project', 'local'].includes(declared?.layer.level ?? '') ? root : context.home;
  const [isInPlace, isKnown] = [written !== undefined, Object.hasOwn(known, name)];
  const place =
    written === undefined
      ? (recordedPath(start, valueAt(known, [name, 'installLocation'])) ??
        join(pluginsFolder(start), 'marketplaces', name))
      : resolve(base, expandHome(context.home, written));
  // A marketplace that comes from a URL or from the settings is a single file.
  const isFile = kind === 'file' || lookUp(disk, place).kind === 'file';
  const folder = isFile ? dirname(dirname(place)) : place;
  const isThere = withHome ? isInPlace || isKnown : isInPlace && isInside(root, place);
  const [file] = isThere
    ? readConfigFile(disk, 'claude-manifest', 'user', isFile ? place : join(place, MARKETPLACE))
    : [];
  const entries = new Map(itemsOf(file?.data.plugins).map((entry, index) => [textOf(valueAt(entry, ['name'])), index]));
  const broken = brokenFile(file, file && marketplaceProblems(file.data));
  return { name, source, folder, isInPlace, isKnown, file, broken, entries };
}
