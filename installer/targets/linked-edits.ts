// An edit through a link lands in dotrig's copy or in a kit. When the link goes, the edit must be kept or reported.
import { basename, relative } from 'node:path';
import { isFolder } from '../disk/real.ts';
import type { DraftReader } from '../engine/draft.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { linksBelow } from '../kit/items.ts';
import type { Kit } from '../kit/kit.ts';
import { SOURCES_FILE } from '../kit/layout.ts';
import { isBuiltin } from '../kit/origin.ts';
import { checkoutsFolder, isSourceName } from '../kit/sources/address.ts';
import { expandHome, isInside, within } from '../paths.ts';
import type { ClientPlan } from './changes.ts';
import { checkoutsOf } from './checkouts.ts';
import type { ClientFolder, Home } from './client-folder.ts';
import { editsBelow, editsIn } from './clone-edits.ts';
import type { Decision, ItemState } from './decision.ts';
import type { ManagedEntry } from './record.ts';
import { isEditedCopy } from './stores.ts';

const ONLY_REAL_FILES = 'An edit stays in effect only if the plan keeps it as a real file.';
const COPY_THE_REST = 'The folder is untouched. Copy from it what you still want.';

/** Cached, because every link asks. */
const inUse = new WeakMap<Kit, (real: string) => boolean>();

/** A plugin, or a skill that was converted, may be a folder of links. */
function linkDestinations(draft: DraftReader, path: string): string[] {
  return (draft.stat(path).kind === 'link' ? [path] : linksBelow(draft, path)).map(draft.resolve);
}

/** Where the links at `path` lead into a checkout, to something that this client no longer takes from there. */
export function unusedLinkTargets(folder: ClientFolder, path: string): string[] {
  const { context, draft, kit, previous } = folder;
  if (!previous.sources) return [];
  const stays = inUse.get(kit) ?? within(kit.items.map(({ source }) => draft.resolve(source)));
  inUse.set(kit, stays);
  return linkDestinations(draft, path).filter(
    (real) => !stays(real) && isInside(draft.resolve(checkoutsFolder(context)), real),
  );
}

/** Whether the link at `path` leads to an edit of the user's that this client is about to stop getting. */
export function losesEdit(folder: ClientFolder, path: string, { item }: ManagedEntry): boolean {
  const { draft, stores, kit, previous } = folder;
  if (unusedLinkTargets(folder, path).some((real) => editsBelow(folder, real).length > 0)) return true;
  if (draft.stat(path).kind !== 'link') return false;
  const real = draft.resolve(path);
  if (stores.written.has(real)) {
    // The link may lead to another client's copy, which stays when this client drops the item.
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
      ? `You edited ${firstOf(edits, 8)} in this clone, which will no longer be used. ${ONLY_REAL_FILES}`
      : 'This kit will no longer be used, so any edits that you made to its files stop applying. What you adopted stays.';
  return [finding('install-left-behind', { path }, message, COPY_THE_REST)];
}

/** For a client that drops a copied or converted item whose original was edited. No link leads to such an edit. */
export function editsLeftInClones(plan: ClientPlan): Finding[] {
  const { context, draft, previous, choices, kit, decisions } = plan;
  const stayingKit = previous.kit?.url && previous.kit.path === choices?.kit?.path ? [previous.kit] : [];
  const clones = [...stayingKit, ...checkoutsOf(context, previous.sources).map((path) => ({ path }))];
  const letsGo = ({ states = [] }: Decision): boolean =>
    states.some(({ state }) => ['retired', 'outdated', 'stale'].includes(state));
  if (clones.length === 0 || !decisions.some(letsGo)) return [];
  const isInUse = within([...kit.items, ...kit.settings].map(({ source }) => draft.resolve(source)));
  const isKept = within(decisions.flatMap(({ keptEdits = [] }) => keptEdits));
  return clones.flatMap((clone) => {
    const path = expandHome(context.home, clone.path);
    const edits = (editsIn(plan, clone) ?? []).filter(
      (edited) => !isInUse(edited) && !isKept(edited) && basename(edited) !== SOURCES_FILE,
    );
    if (edits.length === 0) return [];
    const names = firstOf(
      edits.map((edited) => relative(draft.resolve(path), edited)),
      8,
    );
    const message = `You edited ${names} in this clone, but that is no longer installed from here. ${plan.client.title} does not get your edit from now on.`;
    const fix =
      'The folder is untouched. To give both clients your edit, put it into your own kit (`dotrig adopt DIR` makes one), then run `dotrig install`.';
    return finding('install-left-behind', { path }, message, fix);
  });
}

/** The files of a source's checkout that were edited through the link, or the folder of links, at `path`. */
export function editedInCheckout(home: Pick<Home, 'context' | 'draft'>, path: string): string[] {
  return linkDestinations(home.draft, path).flatMap((real) => editsBelow(home, real));
}

/** An edit through a link lands in the source's checkout, where only git can tell it. */
export function withCheckoutEdit<One extends ItemState>(home: Pick<Home, 'context' | 'draft'>, state: One): One {
  const isSources = state.state === 'installed' && !state.setting && isSourceName(state.source ?? '');
  return isSources && editedInCheckout(home, state.path).length > 0 ? { ...state, state: 'edited' } : state;
}
