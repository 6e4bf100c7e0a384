// Which kit or source each installed file comes from.

import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import type { Installed, InstalledAt } from '../memory/listings/owners.ts';
import { once } from '../once.ts';
import type { ItemState, State } from './decision.ts';
import { planHome } from './plan-home.ts';
import { savedRequests } from './requests.ts';

const NOT_DOTRIGS: State[] = ['yours', 'replaced'];

export function installedAmong(states: readonly ItemState[]): InstalledAt {
  const byPath = new Map<string, Installed>();
  for (const { path, item, source, setting, state } of states)
    if (source && !setting && !NOT_DOTRIGS.includes(state)) byPath.set(path, { item, source });
  return (path) => byPath.get(path);
}

/** An install that cannot be read is for `status` and `doctor` to report. Its files then pass for the user's. */
function presentStates(context: Context): ItemState[] {
  try {
    const draft = openDraft(context.umask);
    const requests = savedRequests(context, draft);
    return requests.length > 0 ? planHome(context, draft, requests).states : [];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** It reads the kits on the first question. */
export function installedNow(context: Context): InstalledAt {
  const installed = once(() => installedAmong(presentStates(context)));
  return (path) => installed()(path);
}
