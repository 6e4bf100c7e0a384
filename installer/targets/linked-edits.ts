// An edit through a link lands in dotrig's copy or in a kit. It must not leave effect unnoticed when the link goes.
import { basename, relative } from 'node:path';
import type { Context } from '../context.ts';
import { isLitter } from '../disk/litter.ts';
import { isFolder } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { DraftReader } from '../engine/draft.ts';
import { attempt } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { gitOutput, uncommitted } from '../git.ts';
import { linksBelow } from '../kit/items.ts';
import type { Kit } from '../kit/kit.ts';
import { SOURCES_FILE } from '../kit/layout.ts';
import { isBuiltin } from '../kit/origin.ts';
import { checkoutsFolder } from '../kit/sources/address.ts';
import { within } from '../kit/sources/walk.ts';
import { ancestry, childPath, expandHome, isInside } from '../paths.ts';
import type { ClientPlan } from './changes.ts';
import { checkoutsOf } from './checkouts.ts';
import type { ClientFolder, Home } from './client-folder.ts';
import type { Decision } from './decision.ts';
import type { ManagedEntry, OwnKit } from './record.ts';
import { isEditedCopy } from './stores.ts';

/** Asked for each link, and answered by git. */
const editsByKit = new WeakMap<DraftReader, Map<string, string[] | undefined>>();

function unpushed(context: Context, root: string): string[] {
  const log = gitOutput(context, root, [
    'log',
    '--name-only',
    '--format=',
    '-z',
    'HEAD',
    '--not',
    '--remotes',
    '--tags',
  ]);
  return log.split('\0').filter(Boolean);
}

/** But for what a package manager makes again. */
function ignoredIn(context: Context, root: string): string[] {
  const listed = gitOutput(context, root, [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
    '-z',
  ]);
  const names = listed.split('\0').filter((name) => name !== '' && !/(?:^|\/)(?:node_modules|\.?venv)\/$/.test(name));
  return names.map((name) => name.replace(/\/$/, ''));
}

/** The real paths in a kit or a checkout that differ from what it was cloned from. Undefined where git cannot tell. */
export function editsIn(
  { context, draft }: Pick<Home, 'context' | 'draft'>,
  kit: Pick<OwnKit, 'path' | 'url'>,
): string[] | undefined {
  const known = editsByKit.get(draft) ?? new Map<string, string[] | undefined>();
  const root = draft.resolve(expandHome(context.home, kit.path));
  if (!known.has(root)) {
    // What the user has committed in a folder of their own, they know of.
    // In a checkout, an ignored file such as a skill's .env is the user's too.
    const isCheckout = isInside(draft.resolve(checkoutsFolder(context)), root);
    const ask = (): string[] => [
      ...(isCheckout ? ignoredIn(context, root) : []),
      ...uncommitted(context, root, 'all'),
      ...(kit.url ? unpushed(context, root) : []),
    ];
    const names = workTreeOf(root) === root ? attempt(ask)?.filter((name) => !isLitter(name)) : undefined;
    editsByKit.set(draft, known.set(root, names && [...new Set(names)].map((name) => childPath(root, name))));
  }
  return known.get(root);
}

/** Asked for each link. */
const inUse = new WeakMap<Kit, (real: string) => boolean>();

/** Whether a file or a folder of a source's checkout holds an edit. A submodule is a repository of its own. */
export function isEditedInCheckout(home: Pick<Home, 'context' | 'draft'>, real: string): boolean {
  const isInCheckout = isInside(home.draft.resolve(checkoutsFolder(home.context)), real);
  const top = isInCheckout
    ? ancestry(real).find((folder) => home.draft.stat(childPath(folder, '.git')).kind === 'folder')
    : undefined;
  return top !== undefined && (editsIn(home, { path: top })?.some((edited) => isInside(real, edited)) ?? false);
}

/** A plugin, or a skill that was converted, may be a folder of links. */
export function linkEnds(draft: DraftReader, path: string): string[] {
  return (draft.stat(path).kind === 'link' ? [path] : linksBelow(draft, path)).map(draft.resolve);
}

/** Where the links at `path` lead into a checkout, to something that this client no longer takes from there. */
export function endsGoingOutOfUse(folder: ClientFolder, path: string): string[] {
  const { context, draft, kit, previous } = folder;
  if (!previous.sources) return [];
  const stays = inUse.get(kit) ?? within(kit.items.map(({ source }) => draft.resolve(source)));
  inUse.set(kit, stays);
  return linkEnds(draft, path).filter(
    (real) => !stays(real) && isInside(draft.resolve(checkoutsFolder(context)), real),
  );
}

/** Whether the link at `path` leads to an edit of the user's that this client is about to stop getting. */
export function losesEdit(folder: ClientFolder, path: string, { item }: ManagedEntry): boolean {
  const { draft, stores, kit, previous } = folder;
  if (endsGoingOutOfUse(folder, path).some((real) => isEditedInCheckout(folder, real))) return true;
  if (draft.stat(path).kind !== 'link') return false;
  const real = draft.resolve(path);
  if (stores.written.has(real)) {
    // Another client's copy stays when this one lets go of it.
    const isDropped = stores.retiring.has(real) || !kit.items.some((one) => isBuiltin(one) && one.id === item);
    return isDropped && isEditedCopy(folder, real);
  }
  if (!previous.kit?.url || kit.items.some(({ source }) => draft.resolve(source) === real)) return false;
  return editsIn(folder, previous.kit)?.some((edited) => isInside(real, edited)) ?? false;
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
  const edits = editsIn(folder, kit)?.map((edited) => relative(draft.resolve(path), edited));
  if (edits?.length === 0) return [];
  const message =
    kit.url && edits
      ? `You edited ${firstOf(edits, 8)} in this clone, which goes out of use. Only what the plan keeps as a real file stays in effect.`
      : 'This kit goes out of use, and so does any text that you added to its files through a link. What you adopted stays.';
  return [
    finding('install-left-behind', { path }, message, 'The folder is untouched. Copy from it what you still want.'),
  ];
}

/** For a client that lets go of a copy or a converted form of an edited file, which no link tells of. */
export function editsLeftInClones(plan: ClientPlan): Finding[] {
  const { context, draft, previous, choices, kit, decisions } = plan;
  const stayingKit = previous.kit?.url && previous.kit.path === choices?.kit?.path ? [previous.kit] : [];
  const clones = [...stayingKit, ...checkoutsOf(context, previous.sources).map((path) => ({ path }))];
  const letsGo = ({ states = [] }: Decision): boolean =>
    states.some(({ state }) => ['retired', 'outdated', 'stale'].includes(state));
  if (clones.length === 0 || !decisions.some(letsGo)) return [];
  const isInUse = within([...kit.items, ...kit.settings].map(({ source }) => draft.resolve(source)));
  return clones.flatMap((clone) => {
    const path = expandHome(context.home, clone.path);
    const edits = (editsIn(plan, clone) ?? []).filter(
      (edited) => !isInUse(edited) && basename(edited) !== SOURCES_FILE,
    );
    if (edits.length === 0) return [];
    const names = firstOf(
      edits.map((edited) => relative(draft.resolve(path), edited)),
      8,
    );
    const message = `You edited ${names} here, which is no longer installed from this clone. Only what the plan keeps as a real file stays in effect.`;
    return finding(
      'install-left-behind',
      { path },
      message,
      'The folder is untouched. Copy from it what you still want.',
    );
  });
}
