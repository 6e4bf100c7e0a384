// Which key was probably meant.

import { CLAUDE_SETTINGS } from '../clients/claude/schema.ts';
import { CLAUDE_SERVERS } from '../clients/claude/servers.ts';
import { CLIENTS } from '../clients/clients.ts';
import { CODEX_CONFIG } from '../clients/codex/schema.ts';
import { CLIENT_IDS, type ClientId } from '../clients/ids.ts';
import type { Layer } from '../clients/model.ts';
import type { Shape, TableShape } from '../clients/shape.ts';
import { compareWithShape } from '../clients/shape-check.ts';
import { keyName, nearMiss, respelling } from '../findings/wording.ts';
import { entriesOf, type KeyPath, type Value, valueAt } from '../formats/config.ts';

const SHAPES: Record<ClientId, TableShape> = { claude: CLAUDE_SETTINGS, codex: CODEX_CONFIG };

const namesIn = (shape: Shape): string[] =>
  typeof shape === 'object' && 'keys' in shape ? Object.keys(shape.keys) : [];

export function isKnownKey(id: ClientId, [name]: KeyPath): boolean {
  return Object.hasOwn(SHAPES[id].keys, String(name)) || (id === 'claude' && name === CLAUDE_SERVERS);
}

/** The key up to its first step that the client does not have, and the names that it has there. */
function unknownStep(id: ClientId, key: KeyPath): { path: KeyPath; known: string[] } | undefined {
  const nested = key.reduceRight<Value>(
    (inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }),
    null,
  );
  const [unknown] = compareWithShape(nested, SHAPES[id]).unknownKeys;
  if (!unknown) return undefined;
  const beside = id === 'claude' && unknown.path.length === 1 ? [CLAUDE_SERVERS] : [];
  return { path: key.slice(0, unknown.path.length), known: [...namesIn(unknown.shape), ...beside] };
}

/** Another spelling of the unknown step, or the same name inside a table, as `permissions.allow` for `allow`. */
function keyMeant(id: ClientId, key: KeyPath): KeyPath | undefined {
  const unknown = unknownStep(id, key);
  if (!unknown) return key;
  const [above, name, rest] = [unknown.path.slice(0, -1), String(unknown.path.at(-1)), key.slice(unknown.path.length)];
  const inTables = Object.entries(SHAPES[id].keys).flatMap(([table, shape]) => {
    const inner = respelling(name, namesIn(shape));
    return inner === undefined ? [] : [[table, inner, ...rest]];
  });
  const near = nearMiss(name, unknown.known);
  if (near !== undefined) return [...above, near, ...rest];
  return above.length === 0 ? inTables[0] : undefined;
}

/** Where the user picks the names, as in `env`, the files say which there are. */
function nameMeant(id: ClientId, key: KeyPath, layers: readonly Layer[]): string[] {
  const [above, name] = [key.slice(0, -1), String(key.at(-1))];
  const written = layers.flatMap(({ data }) => entriesOf(valueAt(data, above)).map(([one]) => one));
  const known = above.join() === 'hooks' ? [...written, ...CLIENTS[id].hooks.events] : written;
  const meant = above.length > 0 && !known.includes(name) && nearMiss(name, known);
  return meant ? [`Did you mean ${keyName([...above, meant])}?`] : [];
}

export function unknownKeyNotes(id: ClientId, key: KeyPath, layers: readonly Layer[]): string[] {
  const unknown = unknownStep(id, key);
  if (!unknown) return nameMeant(id, key, layers);
  const other = CLIENT_IDS.find((one) => one !== id) ?? id;
  const { title } = CLIENTS[other];
  const hint = (): string => {
    if (!unknownStep(other, key) && !isKnownKey(id, key)) return ` ${title} has it: add --client ${other}.`;
    const own = keyMeant(id, key);
    if (own) return ` Did you mean ${keyName(own)}?`;
    const joined = respelling(key.join(''), namesIn(SHAPES[other]));
    const others = joined ? [joined] : !isKnownKey(id, key) && keyMeant(other, key);
    return others ? ` Did you mean ${title}'s ${keyName(others)}?` : '';
  };
  return [`dotrig knows no key ${keyName(unknown.path)} in ${CLIENTS[id].title}.${hint()}`];
}
