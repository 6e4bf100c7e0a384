// The table above Codex's listing of skills, which gives each folder a short name for the paths below.

import { join, relative } from 'node:path';
import { groupBy } from '../../group-by.ts';
import { ancestry, isInside } from '../../paths.ts';
import { sumOf } from '../../sum-of.ts';
import type { ConfigFolder, Definition } from '../model.ts';
import type { Setup } from '../setup.ts';
import type { SkillRoot } from './definitions.ts';
import { sendsDescriptions } from './listing-limits.ts';

interface Roots {
  /** The short name of the folder into which Codex unpacks its own skills. */
  bundled: string;
  /** A skill's file, from its root's short name. */
  placeOf: (skill: Definition) => string;
  /** What the table takes of the budget. */
  tokens: number;
}

/**
 * This many bytes of the table, about two folders, are not charged to the budget. The number depends on the table's
 * heading.
 */
const FREE_BYTES = { described: 142, bare: 144 };

/** In the order in which they are numbered. `bundled` stands after the user's. */
function rootsInOrder({ codex }: Setup, bundled: SkillRoot): SkillRoot[] {
  const all = codex.skillRoots();
  const own = new Set(codex.folders().map(({ path }) => path));
  const at = (level: ConfigFolder['level'], isShared = false): SkillRoot[] =>
    all.filter(({ folder }) => folder.level === level && !folder.plugin && own.has(folder.path) !== isShared);
  const plugins = codex.plugins().toSorted((a, b) => ((a.folder.pluginId ?? '') < (b.folder.pluginId ?? '') ? -1 : 1));
  return [
    ...at('project').reverse(),
    ...at('user'),
    ...at('user', true),
    bundled,
    ...at('system'),
    ...plugins.flatMap(({ folder, skillRoots }) => skillRoots.map((path) => ({ folder, path }))),
    ...at('project', true),
  ];
}

/** A root has a number only if it holds one of these skills. */
export function numberedRoots(setup: Setup, skills: readonly Definition[], withBundled: boolean): Roots {
  const path = join(setup.context.codexDir, 'skills/.system');
  const bundled: SkillRoot = { folder: { level: 'system', path }, path };
  const byFolder = groupBy(skills, ({ folder }) => folder.path);
  const names = new Map<string, string>();
  const nameOf = (root: string): string => {
    if (!names.has(root)) names.set(root, `r${names.size}`);
    return names.get(root) ?? '';
  };
  const places = new Map<Definition, string>();
  for (const root of rootsInOrder(setup, bundled)) {
    if (root === bundled && withBundled) nameOf(root.path);
    const siblings = byFolder.get(root.folder.path) ?? [];
    // Plugins of one skill each share the folder of their marketplace.
    const base = (root.folder.plugin && siblings.length === 1 && ancestry(root.folder.path)[2]) || root.path;
    for (const skill of siblings.filter((one) => isInside(root.path, one.path) && !places.has(one)))
      places.set(skill, `${nameOf(base)}/${relative(base, skill.path)}`);
  }
  const bytes = sumOf([...names], ([root, name]) => Buffer.byteLength(`- \`${name}\` = \`${root}\`\n`));
  const free = FREE_BYTES[sendsDescriptions(setup.codex) ? 'described' : 'bare'];
  return {
    bundled: names.get(bundled.path) ?? '',
    placeOf: (skill) => places.get(skill) ?? skill.path,
    tokens: Math.max(0, Math.ceil((bytes - free) / 4)),
  };
}
