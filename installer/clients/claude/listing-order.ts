// The order of Claude Code's listing, which decides which skills keep their descriptions when the budget runs out.

import { dirname, relative, resolve } from 'node:path';
import { groupBy } from '../../group-by.ts';
import { isInside } from '../../paths.ts';
import type { Definition, Level } from '../model.ts';
import type { ClaudeConfig } from './client.ts';
import type { Plugin } from './plugin-folder.ts';
import { MANIFEST_KEYS, pathsIn } from './plugins.ts';

const PLAIN_NAME = /^[a-z\d.-]*$/;
const LEVELS: Level[] = ['managed', 'user', 'project'];

/**
 * For plain names byte order equals locale order. That avoids loading the collation, which takes longer than most
 * commands.
 */
export function inLocaleOrder(a: string, b: string): number {
  return PLAIN_NAME.test(a + b) ? Number(a > b) - Number(a < b) : a.localeCompare(b, 'en');
}

function inWalkOrder(a: readonly string[], b: readonly string[]): number {
  const depth = a.findIndex((name, index) => name !== b[index]);
  return inLocaleOrder(a[depth] ?? '', b[depth] ?? '');
}

/** The default folder first, and then the manifest's paths as they stand. The files of one folder stay together. */
function sortedInPlugin({ folder, manifest }: Plugin, some: readonly Definition[]): Definition[] {
  const keyed = some.map((one) => {
    const listed = pathsIn(manifest.data[MANIFEST_KEYS[one.kind]]).map((path) => resolve(folder.path, path));
    const names = relative(folder.path, one.kind === 'skill' ? dirname(one.path) : one.path).split('/');
    const isDefault = names.length === 2 && names[0] === 'skills' && !manifest.listsAllSkills;
    return { one, names, rank: isDefault ? -1 : listed.findIndex((path) => isInside(path, one.path)) };
  });
  const sorted = keyed.sort((a, b) => a.rank - b.rank || inWalkOrder(a.names, b.names));
  const byFolder = groupBy(sorted, ({ one, rank }) => `${rank} ${dirname(one.path)}`);
  return [...byFolder.values()].flat().map(({ one }) => one);
}

/** A shadowed definition is still listed if the one that shadows it is not. */
function loads({ ignored }: Definition): boolean {
  return !ignored || ignored.why === 'shadowed';
}

function ofPlugins(claude: ClaudeConfig): Definition[] {
  const loaded = claude.definitions().filter((one) => one.folder.plugin && loads(one));
  const groups = groupBy(loaded, ({ kind, folder }) => `${kind} ${folder.plugin} ${folder.path}`);
  const installedFirst = claude.plugins().toSorted((a, b) => Number(!a.folder.pluginId) - Number(!b.folder.pluginId));
  return ['command', 'skill'].flatMap((kind) =>
    installedFirst.flatMap((plugin) =>
      sortedInPlugin(plugin, groups.get(`${kind} ${plugin.folder.plugin} ${plugin.folder.path}`) ?? []),
    ),
  );
}

/** Skills folder by folder, then all commands together, then every plugin's commands, then every plugin's skills. */
export function inListingOrder(claude: ClaudeConfig): Definition[] {
  const own = (kind: Definition['kind']): Definition[] =>
    claude.definitions().filter((one) => one.kind === kind && !one.folder.plugin && loads(one));
  const byName = (some: Definition[]): Definition[] => some.sort((a, b) => inLocaleOrder(a.name, b.name));
  const skills = own('skill').sort((a, b) => LEVELS.indexOf(a.folder.level) - LEVELS.indexOf(b.folder.level));
  return [
    ...[...groupBy(skills, ({ folder }) => folder.path).values()].flatMap(byName),
    ...byName(own('command')),
    ...ofPlugins(claude),
  ];
}
