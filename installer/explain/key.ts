// Which layer sets a key, and why each of the others does not.

import { whyIdle } from '../clients/claude/rules.ts';
import { CLAUDE_SETTINGS } from '../clients/claude/schema.ts';
import { hasUnknownEffort, MODE_KEY, OVERRIDING_VARIABLES } from '../clients/claude/scopes.ts';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX_CONFIG } from '../clients/codex/schema.ts';
import type { ClientId } from '../clients/ids.ts';
import { type Merged, mergedValue } from '../clients/merged.ts';
import type { Ignored, Layer, Level } from '../clients/model.ts';
import type { Setup } from '../clients/setup.ts';
import type { TableShape } from '../clients/shape.ts';
import { describeForbidden } from '../findings/scopes.ts';
import { keyName, nearMiss } from '../findings/wording.ts';
import { type KeyPath, sameValue, type Value, valueAt } from '../formats/config.ts';
import { maskedAt } from '../formats/secrets/values.ts';
import { redact } from '../formats/secrets.ts';
import { contractHome } from '../paths.ts';
import { whyIgnored } from './ignored.ts';
import { unreadFiles } from './notes.ts';

export interface Setting {
  value: Value;
  path: string;
  line: number | null;
  level: Level;
}

export interface KeyReport {
  client: ClientId;
  key: string;
  /** Null, like its place, where no file sets it. */
  value: Value;
  path: string | null;
  line: number | null;
  level: Level | null;
  /** The strongest first. `merged`: some of the value in force comes from there. */
  others: (Setting & { merged: boolean; why: string })[];
  notes: string[];
}

const SHAPES: Record<ClientId, TableShape> = { claude: CLAUDE_SETTINGS, codex: CODEX_CONFIG };

const startsWith = (key: KeyPath, start: KeyPath): boolean => start.every((name, depth) => key[depth] === name);

export function isKnownKey(id: ClientId, [name]: KeyPath): boolean {
  return Object.hasOwn(SHAPES[id].keys, String(name));
}

/** A name may hold dots, as a plugin's or a folder's does. So steps are joined where the files have such a name. */
function asWritten(layers: readonly Layer[], key: KeyPath, above: KeyPath = []): KeyPath {
  for (let count = 1; count <= key.length; count++) {
    const name = key.slice(0, count).join('.');
    const steps = /^\d+$/.test(name) ? [name, Number(name)] : [name];
    const step = steps.find((one) => layers.some(({ data }) => valueAt(data, [...above, one]) !== undefined));
    if (step !== undefined) return asWritten(layers, key.slice(count), [...above, step]);
  }
  return [...above, ...key];
}

/** Rules and hooks can be off in a file that otherwise applies. */
function whyOff(setup: Setup, id: ClientId, layer: Layer, key: KeyPath): Ignored | undefined {
  if (key[0] === 'hooks') {
    const hook = setup[id].hooks().find(({ file, path }) => file.path === layer.path && startsWith(path, key));
    return hook?.ignored?.why === 'switched-off' ? hook.ignored : undefined;
  }
  if (id !== 'claude' || key[0] !== 'permissions' || key.length < 2) return undefined;
  const rule = setup.claude.rules().find((one) => one.layer === layer && startsWith(one.path, key));
  return rule && whyIdle(setup.claude, rule);
}

function whyNot(setup: Setup, id: ClientId, layer: Layer, key: KeyPath, inForce: Merged | undefined): string {
  const { home } = setup.context;
  const client = CLIENTS[id];
  if (inForce?.layers.includes(layer)) return Array.isArray(inForce.value) ? 'lists add up' : 'tables merge by key';
  const forbidden = layer.forbidden.find((one) => startsWith(key, one));
  if (forbidden) return describeForbidden(client, layer, forbidden)[0];
  const ignored = layer.ignored ?? whyOff(setup, id, layer, key);
  if (ignored) return whyIgnored(home, client, ignored, layer);
  const isRejected = layer.faults.some(({ path }) => startsWith(key, path));
  if (isRejected || (key[0] === 'effortLevel' && hasUnknownEffort(layer))) return `${client.title} rejects this value`;
  const winner = inForce?.layers.at(-1);
  const layers = setup[id].layers();
  if (winner && !layers.slice(0, layers.indexOf(layer)).includes(winner)) {
    const verb = sameValue(inForce?.value, valueAt(layer.data, key)) ? 'sets the same value' : 'wins';
    return `${contractHome(home, winner.path)} ${verb}`;
  }
  if (!startsWith(key, MODE_KEY)) return `${client.title} takes none of it from this file`;
  return `a stronger file of the project names a mode that it may not set, so ${client.title} takes no mode from the project`;
}

function notesOn(setup: Setup, id: ClientId, key: KeyPath): string[] {
  const { title } = CLIENTS[id];
  const notes = unreadFiles(setup, id);
  const variable = id === 'claude' && OVERRIDING_VARIABLES.get(key.join('.'));
  if (variable && (setup.context.env[variable] || setup.claude.value(['env', variable]))) {
    notes.push(`The variable ${variable} is set, and wins over this key.`);
  }
  if (isKnownKey(id, key)) return notes;
  const other = id === 'claude' ? 'codex' : 'claude';
  const meant = nearMiss(String(key[0]), Object.keys(SHAPES[id].keys));
  const hint = isKnownKey(other, key) ? ` ${CLIENTS[other].title} has it: add --client ${other}.` : '';
  const unknown = `${keyName(key.slice(0, 1))} is not a key of ${title} that dotrig knows.`;
  return [...notes, `${unknown}${meant && !hint ? ` Did you mean \`${meant}\`?` : hint}`];
}

export function explainKey(setup: Setup, id: ClientId, asked: KeyPath): KeyReport {
  const config = setup[id];
  const key = asWritten(config.layers(), asked);
  const inForce = mergedValue(id, config, key, (layer, at) => !whyOff(setup, id, layer, at));
  const winner = inForce?.layers.at(-1);
  const settingIn = (layer: Layer, value: Value): Setting => ({
    value: maskedAt(value, key, layer.data),
    path: layer.path,
    line: layer.at(key).line ?? null,
    level: layer.level,
  });
  const others = config.layers().flatMap((layer) => {
    const value = valueAt(layer.data, key);
    if (value === undefined || layer === winner) return [];
    const merged = inForce?.layers.includes(layer) ?? false;
    return { ...settingIn(layer, value), merged, why: whyNot(setup, id, layer, key, inForce) };
  });
  return {
    client: id,
    key: redact(key.join('.')),
    ...(inForce && winner ? settingIn(winner, inForce.value) : { value: null, path: null, line: null, level: null }),
    others: others.reverse(),
    notes: notesOn(setup, id, key),
  };
}
