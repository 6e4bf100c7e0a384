// What the installed Codex said of a config file, beside what dotrig's tables say.

import type { Fault, Layer } from '../../clients/model.ts';
import { lossOf } from '../../findings/faults.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { keyName } from '../../findings/wording.ts';
import { type KeyPath, leavesOf, type Value } from '../../formats/config.ts';
import { MASK, redact } from '../../formats/secrets.ts';
import type { CodexReply, Scope } from '../scope.ts';

const LONGEST_ERROR = 300;

function replyOn({ codexAnswer }: Scope, { path }: Layer): CodexReply | undefined {
  return codexAnswer.asked ? codexAnswer.replies.get(path) : undefined;
}

/** An empty `model` and a glob over the whole disk fail after loading, so `codex features list` does not notice them. */
function stopsLoading({ loses, why }: Fault): boolean {
  return loses === 'file' && why !== 'empty' && why !== 'root-glob';
}

/** The installed Codex may accept a value that dotrig's tables reject. Its answer then wins. */
export function withoutRefutedFaults(scope: Scope, layer: Layer): Layer {
  if (!replyOn(scope, layer)?.starts) return layer;
  return { ...layer, faults: layer.faults.filter((fault) => !stopsLoading(fault)) };
}

function textsIn(value: Value): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** Codex's error may name a table, a key, a value or nothing. This finds the key that matches the error best. */
function keyMeant({ data }: Layer, error: string): KeyPath {
  const table = /\bin `(.+)`$/.exec(error)?.[1] ?? '';
  const words = new Set(error.split(/[^\w-]+/));
  const score = ([path, value]: [KeyPath, Value]): number =>
    path.filter((name) => words.has(String(name))).length +
    Number(textsIn(value).some((text) => error.includes(`\`${text}\``) || error.includes(`"${text}"`)));
  const leaves = leavesOf(data).filter(([path]) => `${path.join('.')}.`.startsWith(table && `${table}.`));
  const best = leaves.reduce((most, leaf) => Math.max(most, score(leaf)), 0);
  const [first = [], ...others] = leaves.filter((leaf) => best > 0 && score(leaf) === best).map(([path]) => path);
  const parting = first.findIndex((name, depth) => others.some((path) => path[depth] !== name));
  if (first.length === 0) return table ? table.split('.') : [];
  return parting < 0 ? first : first.slice(0, parting);
}

/** Any value may be a secret, so none of the file's is repeated. */
function withoutValues(scope: Scope, error: string): string {
  const values = new Set(scope.codex.layers().flatMap(({ data }) => textsIn(data)));
  const masked = error
    .replace(/\s+in `.+`$/, '')
    .replace(/"(?:[^"\\]|\\.)*"/g, `"${MASK}"`)
    .replace(/`([^`]*)`/g, (span, inner: string) => (values.has(inner) ? MASK : span));
  const safe = redact(masked)
    .replace(/\s+/g, ' ')
    .replace(/^(?:\d+: )?(?::\d+)*:? /, '');
  return safe.length > LONGEST_ERROR ? `${safe.slice(0, LONGEST_ERROR)}…` : safe.replace(/\.$/, '');
}

/** Codex reports only its first error. If dotrig has found one in the file too, the two count as the same. */
export function* checkAnswer(scope: Scope, layer: Layer): Check {
  const reply = replyOn(scope, layer);
  if (!reply || reply.starts || layer.faults.some(stopsLoading)) return;
  const key = keyMeant(layer, reply.error);
  const message = `Codex rejects ${key.length > 0 ? keyName(key) : 'this file'}: ${withoutValues(scope, reply.error)}. So ${lossOf(layer)}.`;
  yield finding('codex-config-value', layer.at(key), message, 'Correct the value, or remove the key.');
}
