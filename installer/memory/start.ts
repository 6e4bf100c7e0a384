import { loadSetup, type Setup } from '../clients/setup.ts';
import { namedFolder, type Start, startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { openView } from '../disk/view.ts';

/** Memory is read through a view of its own, on which everything that is asked about one start shares one work budget. */
export function withWorkBudget<Given extends Start>(start: Given): Given {
  return { ...start, disk: openView({ limited: true }) };
}

/** Starts in a folder that the user named. */
export function startIn(context: Context, name: string): Setup {
  return withWorkBudget(loadSetup(startAt(context, namedFolder(context, name))));
}
