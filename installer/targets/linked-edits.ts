// An edit through a link lands in dotrig's copy or in a kit. It must not leave effect unnoticed when the link goes.
import { relative } from 'node:path';
import { isFolder } from '../disk/real.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { uncommitted } from '../git.ts';
import { isBuiltin } from '../kit/origin.ts';
import { childPath, expandHome, isInside } from '../paths.ts';
import type { ClientFolder } from './client-folder.ts';
import type { ManagedEntry, OwnKit } from './record.ts';
import { isEditedCopy } from './stores.ts';

/** Asked for each link, and answered by git. */
const editsByKit = new WeakMap<DraftReader, Map<string, string[]>>();

/** The real paths in a clone that differ from its commit. A folder that the user named as their kit has none. */
function editsIn({ context, draft }: ClientFolder, kit: OwnKit | undefined): string[] {
  if (!kit?.url) return [];
  const known = editsByKit.get(draft) ?? new Map<string, string[]>();
  const root = draft.resolve(expandHome(context.home, kit.path));
  const edits =
    known.get(root) ?? (isFolder(root) ? uncommitted(context, root, 'all').map((name) => childPath(root, name)) : []);
  editsByKit.set(draft, known.set(root, edits));
  return edits;
}

/** Whether the link at `path` leads to an edit of the user's that this client is about to stop getting. */
export function losesEdit(folder: ClientFolder, path: string, { item }: ManagedEntry): boolean {
  const { draft, stores, kit, previous } = folder;
  if (draft.stat(path).kind !== 'link') return false;
  const real = draft.resolve(path);
  if (stores.written.has(real)) {
    // Another client's copy stays when this one lets go of it.
    const isDropped = stores.retiring.has(real) || !kit.items.some((one) => isBuiltin(one) && one.id === item);
    return isDropped && isEditedCopy(folder, real);
  }
  if (!previous.kit?.url || kit.items.some(({ source }) => draft.resolve(source) === real)) return false;
  return editsIn(folder, previous.kit).some((edited) => isInside(real, edited));
}

/** For a client that leaves a kit. Not every edit can stay as a real file: settings and converted items cannot. */
export function editsLeftInKit(folder: ClientFolder): Finding[] {
  const {
    context,
    draft,
    previous: { kit },
    choices,
  } = folder;
  if (!kit || kit.path === choices?.kit?.path) return [];
  const path = expandHome(context.home, kit.path);
  if (!isFolder(path)) return [];
  const edits = editsIn(folder, kit).map((edited) => relative(draft.resolve(path), edited));
  if (kit.url && edits.length === 0) return [];
  const message = kit.url
    ? `You edited ${firstOf(edits, 8)} in this clone, which goes out of use. Only what the plan keeps as a real file stays in effect.`
    : 'This kit goes out of use, and so does any text that you added to its files through a link. What you adopted stays.';
  return [
    finding('install-left-behind', { path }, message, 'The folder is untouched. Copy from it what you still want.'),
  ];
}
