import { basename, join } from 'node:path';
import { lastingNodePath } from '../../disk/node.ts';
import { isExecutable } from '../../engine/entry.ts';
import { textAt, treeOf } from '../../engine/tree.ts';
import type { Item } from '../../kit/items.ts';
import { scriptsOf } from '../../kit/kit-settings.ts';
import { isBuiltin } from '../../kit/origin.ts';
import { childPath } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import { RUNTIME } from '../stores.ts';
import { GUARD, GUARD_BYTECODE, guardBytecode } from './guard-bytecode.ts';
import { storeTarget, type Target } from './target.ts';
import { copyOf } from './trees.ts';

/** The hooks try this Node first. It is left alone while it exists, so that another Node is no reason to write. */
function nodeOfHooks({ draft, context, path }: ClientFolder): string {
  const recorded = textAt(draft, join(path, RUNTIME, 'node-path')).trimEnd();
  const works = (node: string): boolean => node.startsWith('/') && isExecutable(draft.stat(draft.resolve(node)));
  const candidates = [recorded, context.nodePath].flatMap((node) => [lastingNodePath(node), node]);
  return candidates.find(works) ?? context.nodePath;
}

/** The scripts that need a bundle: the built-in ones, and any of the user's that stands in for one. */
function launchersFor({ kit, client }: ClientFolder, files: readonly Target[]): Item[] {
  const wired = kit.settings.filter((setting) => isBuiltin(setting) && setting.client === client.id);
  const placed = kit.items.filter(
    (item) => isBuiltin(item) && item.part === 'hooks' && files.some((file) => file.item === item.id),
  );
  return [...new Set([...wired.flatMap((setting) => scriptsOf(kit.items, setting)), ...placed])];
}

/** The bundles behind the hooks among `files`, and what all of them need. */
export function wantedRuntime(folder: ClientFolder, files: readonly Target[]): Target[] {
  const { draft, context } = folder;
  const launchers = launchersFor(folder, files);
  if (launchers.length === 0) return [];
  const source = join(context.bundleDir, 'runtime');
  const bundles = launchers.map(({ name }) => `${basename(name, '.sh')}.cjs`);
  const names = draft.list(source).filter((name) => !name.endsWith('.cjs') || ['start.cjs', ...bundles].includes(name));
  const trees = new Map(names.map((name) => [name, copyOf(draft, childPath(source, name))]));
  const node = nodeOfHooks(folder);
  const bytecode = trees.has(`${GUARD}.cjs`) && !trees.has(GUARD_BYTECODE) && guardBytecode(folder, node);
  if (bytecode) trees.set(GUARD_BYTECODE, bytecode);
  trees.set('node-path', treeOf(draft.newFile(`${node}\n`)));
  const itemOf = (name: string): string => launchers[bundles.indexOf(name)]?.id ?? 'hooks';
  return [...trees].map(([name, tree]) =>
    storeTarget(folder, itemOf(name), childPath(RUNTIME, name), { kind: 'copy', tree }),
  );
}
