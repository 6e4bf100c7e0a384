// A source's plugin, as targets for Codex.

import { basename, dirname } from 'node:path';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import type { Definition, DefinitionKind } from '../../clients/model.ts';
import { type Tree, treeOf } from '../../engine/tree.ts';
import { asSkill, skillLosses } from '../../kit/convert.ts';
import type { Item } from '../../kit/items.ts';
import { placeInPlugin, type SourcePlugin } from '../../kit/sources/plugin.ts';
import { childPath, isInside } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import {
  type Converted,
  convertAgent,
  flatName,
  generated,
  lossesOf,
  ownName,
  rewritten,
  skillPath,
} from './codex-conversion.ts';
import { linkFrom, patchedTree } from './trees.ts';

/** One skill or command of a plugin, within the plugin's folder at `path`. */
function promptTree(
  folder: ClientFolder,
  { source }: Item,
  plugin: SourcePlugin,
  prompt: Definition,
  path: string,
): [name: string, Tree] {
  const name = prompt.kind === 'skill' ? ownName(prompt, placeInPlugin(prompt)) : placeInPlugin(prompt);
  const substitutions = { pluginRoot: source, skillFolder: dirname(prompt.path) };
  if (prompt.kind === 'command')
    return [name, patchedTree(folder, path, undefined, { files: asSkill(name, prompt, substitutions) })];
  // Codex names a linked skill after the manifest above its real folder, which may be another or none.
  const inCodex = plugin.inCodex(prompt);
  const isWhole = !plugin.unusable.some((link) => isInside(substitutions.skillFolder, link));
  const mayLink = isWhole && !folder.choices?.copy && inCodex?.name === `${plugin.name}:${name}`;
  const files = rewritten(folder, prompt, mayLink ? inCodex : undefined, name, substitutions);
  if (files) return [name, patchedTree(folder, path, substitutions.skillFolder, { files, omitted: plugin.unusable })];
  return [name, treeOf(linkFrom(folder, path, substitutions.skillFolder))];
}

/** One folder with a manifest holds its skills and commands, so that they keep its name in front. */
export function convertPlugin(folder: ClientFolder, item: Item, plugin: SourcePlugin): Converted {
  const { definitions, hooks, others } = plugin;
  const ofKind = (kind: DefinitionKind): Definition[] =>
    definitions.filter((one) => one.kind === kind && !one.unreadable);
  const path = skillPath(folder, basename(item.name));
  const manifest = { [CODEX_MANIFEST]: `${JSON.stringify({ name: plugin.name })}\n` };
  const tree = new Map(patchedTree(folder, path, undefined, { files: manifest })).set(
    'skills',
    folder.draft.newFolder(),
  );
  const names: string[] = [];
  const lacks = Object.entries({
    hooks: hooks.length,
    'output styles': ofKind('style').length,
    'language servers, monitors or settings': Object.keys(others).length,
  });
  const losses = lossesOf(
    item,
    item.id,
    lacks.flatMap(([what, count]) => (count > 0 ? `does not get the ${what} of` : [])),
  );
  for (const prompt of [...ofKind('skill'), ...ofKind('command')]) {
    const place = `skills/${placeInPlugin(prompt)}`;
    losses.push(
      ...lossesOf(
        item,
        prompt.name,
        tree.has(place) ? ['has another skill of that name, and so does not get'] : skillLosses(prompt),
      ),
    );
    if (tree.has(place)) continue;
    const [name, own] = promptTree(folder, item, plugin, prompt, childPath(folder.draft.locate(path), place));
    for (const [below, entry] of own) tree.set(childPath(place, below), entry);
    names.push(`${plugin.name}:${name}`);
  }
  const agents = [...new Map(ofKind('agent').map((agent) => [placeInPlugin(agent), agent]))].map(([place, agent]) =>
    convertAgent(folder, item, agent, `${flatName(item)}.${place}`, { name: agent.name, pluginRoot: item.source }),
  );
  return {
    files: [
      ...(names.length > 0 ? [generated(item, path, tree, 'skill', names)] : []),
      ...agents.flatMap(({ files = [] }) => files),
    ],
    losses: [...losses, ...agents.flatMap((agent) => agent.losses ?? [])],
  };
}
