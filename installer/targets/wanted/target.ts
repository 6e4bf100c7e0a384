import { type CallName, callNames } from '../../clients/definition.ts';
import type { DraftReader } from '../../engine/draft.ts';
import type { Label } from '../../engine/plan.ts';
import { readContent, type Tree } from '../../engine/tree.ts';
import type { Finding } from '../../findings/finding.ts';
import { grantsOf } from '../../kit/grants.ts';
import type { Item } from '../../kit/items.ts';
import { PRIMARY_CLIENT, STORE } from '../../kit/layout.ts';
import { isBuiltin, isFromSource, type Origin } from '../../kit/origin.ts';
import { childPath } from '../../paths.ts';
import type { ClientFolder } from '../client-folder.ts';
import type { Loss } from '../decision.ts';
import { storeLabel } from '../stores.ts';
import { copyOf, patchedTree } from './trees.ts';

export type Content =
  /** `copy` is the target in the store that the link leads to. */
  { kind: 'link'; to: string; copy?: Target } | { kind: 'copy'; tree: Tree; generated?: boolean };

/** One thing that should stand at one path. */
export interface Target {
  item: string;
  path: string;
  content: Content;
  origin?: Origin;
  /** The kit's file or folder that it is made from. */
  source?: string;
  /** Something else depends on it, so it comes back when it is missing. */
  essential?: boolean;
  /** It takes the place of a link of the user's unasked, and the plan says so in these words. */
  replacesLink?: string;
  /** What the client will call it. */
  names?: () => CallName[];
  /** A function, because a run that writes nothing does not need it. */
  label?: () => Label;
}

/** One layer's instructions. Where they go depends on what the user has. */
export interface Instructions {
  content: Content;
  origin: Origin;
}

export function treeBehind(draft: DraftReader, content: Content): Tree {
  return content.kind === 'copy' ? content.tree : readContent(draft, content.to);
}

/** The copies in the store that these targets link to. */
export function storeCopiesOf(targets: readonly Pick<Target, 'content'>[]): Target[] {
  return targets.flatMap(({ content }) => (content.kind === 'link' && content.copy) || []);
}

export function storeTarget(folder: ClientFolder, item: string, key: string, content: Content): Target {
  return { item, path: childPath(folder.path, key), content, essential: true, label: () => storeLabel(folder.path) };
}

/** A link to the content in the store. Under `--copy` there is no store, and no link. */
export function stored(folder: ClientFolder, item: Item, name: string, content: Content): Content {
  if (folder.choices?.copy) return content;
  const key = childPath(STORE, name);
  const copy = storeTarget(folder, item.id, key, content);
  // A copy that changes behind a link that stays has no line in the plan, so it shows what it grants itself.
  const grants = (): string[] => (name === item.name ? grantsOf(folder.draft, item) : []);
  const label = (): Label => ({ ...storeLabel(folder.path), details: grants().map((grant) => `${name}: ${grant}`) });
  return { kind: 'link', to: copy.path, copy: folder.previous.entries.has(key) ? { ...copy, label } : copy };
}

export function contentOfItem(folder: ClientFolder, item: Item): Content {
  const patch = item.plugin?.patch;
  if (patch)
    return {
      kind: 'copy',
      tree: patchedTree(folder, folder.draft.locate(childPath(folder.path, item.name)), item.source, patch),
    };
  if (!isBuiltin(item)) {
    const copies = folder.choices?.copy || item.needsCopy;
    return copies ? { kind: 'copy', tree: copyOf(folder.draft, item.source) } : { kind: 'link', to: item.source };
  }
  return stored(folder, item, item.name, { kind: 'copy', tree: copyOf(folder.draft, item.source) });
}

/** The item as the kit has it. */
export function targetOf(folder: ClientFolder, item: Item, path = childPath(folder.path, item.name)): Target {
  return {
    item: item.id,
    path,
    content: contentOfItem(folder, item),
    origin: item.origin,
    source: item.source,
    // A hook that is wired to a missing script lets everything through, or blocks everything.
    essential: item.part === 'hooks',
    names: () => callNames(item.definitions()),
    // The permissions that a source brings are shown at the top of the plan instead.
    label: () =>
      isFromSource(item)
        ? { bulk: item.plugin?.patch && path }
        : { details: folder.client.id === item.client ? grantsOf(folder.draft, item) : [] },
  };
}

/** Each layer's instruction file for the client, the weakest first. */
export function instructionItems({ kit, client }: ClientFolder): Item[] {
  return kit.origins.flatMap((origin) => {
    const files = kit.items.filter((item) => item.part === 'instructions' && item.origin === origin);
    return (
      files.find((item) => item.client === client.id) ?? files.find((item) => item.client === PRIMARY_CLIENT) ?? []
    );
  });
}

/** What a client's folder should hold, but for its settings. */
export interface Wanted {
  files: Target[];
  instructions: Instructions[];
  /** What the client cannot be given. */
  findings: Finding[];
  losses?: Loss[];
}

/** The items in the kit's subfolder for this client, unconverted. */
export function wantedAsIs(folder: ClientFolder): Wanted {
  const items = folder.kit.items.filter(({ client, part }) => client === folder.client.id && part !== 'instructions');
  const instructions = instructionItems(folder).map((one) => ({
    content: contentOfItem(folder, one),
    origin: one.origin,
  }));
  return { files: items.map((item) => targetOf(folder, item)), instructions, findings: [] };
}
