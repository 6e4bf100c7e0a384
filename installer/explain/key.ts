// Which layer sets a key, and why each of the others does not.

import { whyNotInForce } from '../clients/claude/rules.ts';
import { hasUnknownEffort, MODE_KEY, OVERRIDING_VARIABLES } from '../clients/claude/scopes.ts';
import { CLAUDE_SERVERS } from '../clients/claude/servers.ts';
import { missedByOverride } from '../clients/claude/skill-overrides.ts';
import { CLIENTS } from '../clients/clients.ts';
import { appliedLayers, SANDBOX_KEYS, selection } from '../clients/codex/sandbox.ts';
import type { ClientId } from '../clients/ids.ts';
import { type Merged, mergedValue } from '../clients/merged.ts';
import type { Ignored, Layer } from '../clients/model.ts';
import type { Setup } from '../clients/setup.ts';
import { whyOverrideMisses } from '../doctor/claude/listing-settings.ts';
import { describeForbidden } from '../findings/scopes.ts';
import { keyName } from '../findings/wording.ts';
import { entriesOf, type KeyPath, keyStartsWith, sameValue, type Value, valueAt } from '../formats/config.ts';
import { maskedAt } from '../formats/secrets/values.ts';
import { redact } from '../formats/secrets.ts';
import { contractHome } from '../paths.ts';
import { whyIgnored } from './ignored.ts';
import { unreadFiles } from './notes.ts';
import type { KeyAnswer, KeyReport, Setting } from './report.ts';
import { answerOnServers } from './servers.ts';
import { unknownKeyNotes } from './unknown-key.ts';

/** The name of a plugin or a folder may contain dots. So parts of the key are joined if a file has such a name. */
function asWritten(layers: readonly Layer[], key: KeyPath, above: KeyPath = []): KeyPath {
  for (let count = 1; count <= key.length; count++) {
    const name = key.slice(0, count).join('.');
    const steps = /^\d+$/.test(name) ? [name, Number(name)] : [name];
    const step = steps.find((one) => layers.some(({ data }) => valueAt(data, [...above, one]) !== undefined));
    if (step !== undefined) return asWritten(layers, key.slice(count), [...above, step]);
  }
  return [...above, ...key];
}

/** Why a value has no effect, in a file that otherwise applies. */
function whyOff(setup: Setup, id: ClientId, layer: Layer, key: KeyPath): string | undefined {
  const worded = (ignored: Ignored | undefined): string | undefined =>
    ignored && whyIgnored(setup.context.home, CLIENTS[id], ignored, layer);
  if (key[0] === 'hooks') {
    const hook = setup[id].hooks().find(({ file, path }) => file.path === layer.path && keyStartsWith(path, key));
    return hook?.ignored?.why === 'switched-off' ? worded(hook.ignored) : undefined;
  }
  if (id === 'codex' && SANDBOX_KEYS.includes(String(key[0]))) {
    const chosen = selection(appliedLayers(setup.codex.layers()));
    if (!chosen || chosen.key[0] === key[0]) return undefined;
    return `${keyName(chosen.key)} in ${contractHome(setup.context.home, chosen.layer.path)} replaces it`;
  }
  if (id !== 'claude' || key.length < 2) return undefined;
  const missed = key[0] === 'skillOverrides' && missedByOverride(setup.claude, String(key[1]));
  if (missed) return whyOverrideMisses(missed);
  if (key[0] !== 'permissions') return undefined;
  const rule = setup.claude.rules().find((one) => one.layer === layer && keyStartsWith(one.path, key));
  return rule && worded(whyNotInForce(setup.claude, rule));
}

function whyNot(setup: Setup, id: ClientId, layer: Layer, key: KeyPath, inForce: Merged | undefined): string {
  const { home } = setup.context;
  const client = CLIENTS[id];
  if (inForce?.layers.includes(layer))
    return Array.isArray(inForce.value)
      ? 'the lists of all files are combined'
      : 'the tables of all files are merged by key';
  const forbidden = layer.forbidden.find((one) => keyStartsWith(key, one));
  if (forbidden) return describeForbidden(client, layer, forbidden)[0];
  const off = layer.ignored ? whyIgnored(home, client, layer.ignored, layer) : whyOff(setup, id, layer, key);
  if (off) return off;
  const isRejected = layer.faults.some(({ path }) => keyStartsWith(key, path));
  if (isRejected || (key[0] === 'effortLevel' && hasUnknownEffort(layer))) return `${client.title} rejects this value`;
  const winner = inForce?.layers.at(-1);
  const layers = setup[id].layers();
  if (winner && !layers.slice(0, layers.indexOf(layer)).includes(winner)) {
    const verb = sameValue(inForce?.value, valueAt(layer.data, key)) ? 'sets the same value' : 'wins';
    return `${contractHome(home, winner.path)} ${verb}`;
  }
  if (!keyStartsWith(key, MODE_KEY)) return `${client.title} does not use this file's value`;
  return `${client.title} takes no mode from the project, because another project file sets a mode that projects may not set`;
}

function overridingVariable({ claude, context }: Setup, key: KeyPath): string[] {
  const variable = OVERRIDING_VARIABLES.get(key.join('.'));
  const isSet = variable && (context.env[variable] || claude.value(['env', variable]));
  return isSet ? [`The variable ${variable} is set, and wins over this key.`] : [];
}

function answerOnSettings(setup: Setup, id: ClientId, asked: KeyPath): KeyAnswer {
  const layers = setup[id].layers();
  const key = asWritten(layers, asked);
  const inForce = mergedValue(id, setup[id], key, (layer, at) => !whyOff(setup, id, layer, at));
  const winner = inForce?.layers.at(-1);
  const settingIn = (layer: Layer, value: Value, at = key): Setting => ({
    value: maskedAt(value, key, layer.data),
    path: layer.path,
    line: layer.at(at).line ?? null,
    level: layer.level,
  });
  const others = layers.toReversed().flatMap((layer) => {
    const value = valueAt(layer.data, key);
    if (value === undefined) return [];
    const merged = inForce?.layers.includes(layer) ?? false;
    const whole =
      layer === winner ? [] : [{ ...settingIn(layer, value), merged, why: whyNot(setup, id, layer, key, inForce) }];
    // A table that counts can still hold entries that do not.
    const entries = (merged ? entriesOf(value) : []).flatMap(([name, inner]) => {
      const why = whyOff(setup, id, layer, [...key, name]);
      return why ? { ...settingIn(layer, { [name]: inner }, [...key, name]), merged: false, why } : [];
    });
    return [...whole, ...entries];
  });
  const notes = [...(id === 'claude' ? overridingVariable(setup, key) : []), ...unknownKeyNotes(id, key, layers)];
  return { key, inForce: inForce && winner && settingIn(winner, inForce.value), others, notes };
}

export function explainKey(setup: Setup, id: ClientId, asked: KeyPath): KeyReport {
  const { key, inForce, others, notes } =
    id === 'claude' && asked[0] === CLAUDE_SERVERS ? answerOnServers(setup, asked) : answerOnSettings(setup, id, asked);
  return {
    client: id,
    key: redact(key.join('.')),
    ...(inForce ?? { value: null, path: null, line: null, level: null }),
    others,
    notes: [...unreadFiles(setup, id), ...notes],
  };
}
