// What keeps an install from taking effect: a bad value that makes a client ignore its file, or an administrator's policy.

import { basename } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Fault, Layer, Switch } from '../clients/model.ts';
import { isAdministrators } from '../clients/policy.ts';
import { type Start, startAt, THIS_MACHINE } from '../clients/start.ts';
import type { Context } from '../context.ts';
import { statOf } from '../disk/real.ts';
import type { DraftReader } from '../engine/draft.ts';
import { Refusal } from '../errors.ts';
import { faultFinding } from '../findings/faults.ts';
import type { Finding } from '../findings/finding.ts';
import { type Feature, switchFindings } from '../findings/policy.ts';
import { textOf, valueAt } from '../formats/config.ts';
import { HOME_PLACEHOLDER } from '../kit/setting.ts';
import type { ItemState } from './decision.ts';

function faultsIn(start: Start, paths: readonly string[], counts: (fault: Fault, layer: Layer) => boolean): Finding[] {
  return ALL_CLIENTS.flatMap((client) => {
    const { taken } = client.configFiles(paths.map((path) => basename(path)));
    const own = paths.filter((path) => taken.includes(basename(path)));
    const layers = own.length > 0 ? client.readLayers(start, own) : [];
    // An install writes no byte order mark, and takes the user's off.
    return layers.flatMap((layer) =>
      layer.faults
        .filter((fault) => fault.why !== 'byte-order-mark' && counts(fault, layer))
        .map((fault) => faultFinding(layer, fault)),
    );
  });
}

/** Refuses config files that are in a kit, or about to go into one, if a client rejects a value in them. */
export function refuseFaultyConfigs(context: Context, draft: DraftReader, paths: readonly string[]): void {
  if (paths.length === 0) return;
  const start = startAt(context, context.realHome, { disk: draft.view(), withHome: false });
  // The install makes such a path an absolute one.
  const isInHome = ({ why, path }: Fault, { data }: Layer): boolean =>
    why === 'no-such-file' && textOf(valueAt(data, path)).startsWith(HOME_PLACEHOLDER);
  // Of a hooks.json, only the hooks are taken.
  const [fault] = faultsIn(start, paths, (one, layer) => one.why !== 'beside-hooks' && !isInHome(one, layer));
  if (fault) throw new Refusal(fault.message, `${fault.fix} Nothing was changed.`, fault);
}

/** By the item, or else the setting, of a state. What is about to be installed is not on the disk for the model to see. */
const FEATURES: readonly [Feature, RegExp][] = [
  ['guard', /^hooks\/protect-paths$/],
  ['hooks', /^hooks?[/ ]/],
  ['agents', /^agents\//],
  ['skills', /^(?:skills|commands|plugins)\//],
  ['rules', /^(?:deny|ask|allow) /],
  ['servers', /^the MCP server /],
];

function featuresOf({ item, setting = '', state }: ItemState): Feature[] {
  if (state === 'retired' || state === 'missing') return [];
  return FEATURES.flatMap(([feature, pattern]) => (pattern.test(item) || pattern.test(setting) ? feature : []));
}

/** On a machine without policy this costs one stat for each client. */
function policyFindings(context: Context, states: readonly ItemState[]): Finding[] {
  return ALL_CLIENTS.flatMap((client) => {
    const own = states.filter((state) => state.client === client.id);
    if (own.length === 0 || !statOf(client.adminFolder(THIS_MACHINE))) return [];
    const config = client.load(startAt(context, context.realHome, { withPlugins: false }));
    const switches = (): Switch[] => config.switches().filter(({ layer }) => isAdministrators(layer));
    return switchFindings(client, { ...config, switches }, own.flatMap(featuresOf));
  });
}

/** The faults of the user's files that settings are being added to, and the policy that switches the kit's items off. */
export function blockingFindings(context: Context, states: readonly ItemState[]): Finding[] {
  const gaining = states.filter(({ setting, state }) => setting !== undefined && state === 'new');
  const paths = [...new Set(gaining.map(({ path }) => path))].filter(statOf);
  const faults = paths.length === 0 ? [] : faultsIn(startAt(context, context.realHome), paths, () => true);
  return [...faults, ...policyFindings(context, states)];
}
