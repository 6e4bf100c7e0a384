// One bad value makes a client drop its whole file, the user's own settings included.

import { basename } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Fault } from '../clients/model.ts';
import { type Start, startAt } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { statOf } from '../disk/real.ts';
import type { DraftReader } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import { faultFinding } from '../findings/faults.ts';
import type { Finding } from '../findings/finding.ts';
import type { ItemState } from './decision.ts';

function faultsIn(start: Start, paths: readonly string[], counts: (fault: Fault) => boolean): Finding[] {
  return ALL_CLIENTS.flatMap((client) => {
    const { taken } = client.configFiles(paths.map((path) => basename(path)));
    const own = paths.filter((path) => taken.includes(basename(path)));
    const layers = own.length > 0 ? client.readLayers(start, own) : [];
    // An install writes no byte order mark, and takes the user's off.
    const matters = (fault: Fault): boolean => fault.why !== 'byte-order-mark' && counts(fault);
    return layers.flatMap((layer) => layer.faults.filter(matters).map((fault) => faultFinding(layer, fault)));
  });
}

/** Refuses config files that are in a kit, or about to go into one, if a client rejects a value in them. */
export function refuseFaultyConfigs(context: Context, draft: DraftReader, paths: readonly string[]): void {
  if (paths.length === 0) return;
  const start = startAt(context, context.realHome, { disk: draft.view(), withHome: false });
  // Of a hooks.json, only the hooks are taken.
  const [fault] = faultsIn(start, paths, ({ why }) => why !== 'beside-hooks');
  if (fault) throw new Refusal(fault.message, `${fault.fix} Nothing was changed.`, fault);
}

/** The faults of the user's files that settings are being added to, as those would have no effect either. */
export function faultsInTheWay(context: Context, states: readonly ItemState[]): Finding[] {
  const gaining = states.filter(({ setting, state }) => setting !== undefined && state === 'new');
  const paths = [...new Set(gaining.map(({ path }) => path))].filter(statOf);
  return paths.length === 0 ? [] : faultsIn(startAt(context, context.realHome), paths, () => true);
}
