import fc from 'fast-check';
import { describe, expect } from 'vitest';
import { isTable, sameValue, valueAt } from '../../installer/formats/config.ts';
import { json } from '../../installer/formats/json.ts';
import { toml } from '../../installer/formats/toml.ts';
import { sweep } from '../support/sweeps.ts';
import { jsonDocument, key, tomlDocument, value } from './documents.ts';

const RUNS = { full: { seed: 1, numRuns: 1500 }, sample: { seed: 1, numRuns: 150 } };

function pathsIn(data, path = []) {
  if (!isTable(data) && !Array.isArray(data)) return [path];
  const entries = Array.isArray(data) ? [...data.entries()] : Object.entries(data);
  return [path, ...entries.flatMap(([name, child]) => pathsIn(child, [...path, name]))];
}

const pick = (choices, number) => choices[number % choices.length];
const additions = fc.array(fc.record({ where: fc.nat(), key, value, order: fc.nat() }), { minLength: 1, maxLength: 6 });

/** Makes each addition in some table or array of the original, and returns the text with the paths that are new. */
function addAll(format, original, wanted) {
  const before = format.parse(original);
  const containers = pathsIn(before).filter(
    (path) => isTable(valueAt(before, path)) || Array.isArray(valueAt(before, path)),
  );
  let text = original;
  const added = [];
  for (const addition of wanted) {
    const parent = pick(containers, addition.where);
    const container = valueAt(format.parse(text), parent);
    const isList = Array.isArray(container);
    const path = [...parent, isList ? container.length : addition.key];
    if (valueAt(format.parse(text), path) !== undefined) continue;
    const item = isList && isTable(container[0]) ? { [addition.key]: addition.value } : addition.value;
    text = isList ? format.append(text, parent, item) : format.set(text, path, item);
    expect(sameValue(valueAt(format.parse(text), path), item)).toBe(true);
    added.push({ path, order: addition.order });
  }
  return { text, paths: added.sort((a, b) => a.order - b.order).map(({ path }) => path) };
}

/** After an array item has gone, the later ones move up. */
function shiftIndexes(paths, removed) {
  const depth = removed.length - 1;
  if (typeof removed[depth] !== 'number') return;
  for (const path of paths) {
    const sibling = path.length === removed.length && sameValue(path.slice(0, depth), removed.slice(0, depth));
    if (sibling && path[depth] > removed[depth]) path[depth]--;
  }
}

describe.each([
  ['JSON', json, jsonDocument],
  ['TOML', toml, tomlDocument],
])('%s', (_, format, documents) => {
  sweep('adding, then removing in any order, gives the same bytes', RUNS, (runs) => {
    const property = fc.property(documents, additions, (original, wanted) => {
      let { text, paths } = addAll(format, original, wanted);
      for (const [index, path] of paths.entries()) {
        text = format.remove(text, path);
        shiftIndexes(paths.slice(index + 1), path);
      }
      expect(text).toBe(original);
    });
    fc.assert(property, runs);
  });

  sweep('any value can be replaced, set back and removed, and has a line', RUNS, (runs) => {
    const property = fc.property(documents, fc.nat(), value, (original, where, replacement) => {
      const data = format.parse(original);
      const paths = pathsIn(data).slice(1);
      fc.pre(paths.length > 0);
      const path = pick(paths, where);
      const old = valueAt(data, path);
      const next = typeof path.at(-1) === 'number' && isTable(old) ? { replacement } : replacement;
      const replaced = format.set(original, path, next);
      expect(sameValue(valueAt(format.parse(replaced), path), next)).toBe(true);
      expect(sameValue(format.parse(format.set(replaced, path, old)), data)).toBe(true);
      expect(pathsIn(format.parse(format.remove(original, path))).length).toBeLessThanOrEqual(paths.length);
      expect(format.lineOf(original, path)).toBeGreaterThan(0);
    });
    fc.assert(property, runs);
  });
});
