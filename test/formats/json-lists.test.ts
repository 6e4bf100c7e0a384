import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendAll, removeAll } from '../../installer/formats/json/lists.ts';
import { json } from '../../installer/formats/json.ts';

const items = fc.array(fc.oneof(fc.string(), fc.record({ hooks: fc.array(fc.string(), { maxLength: 2 }) })));
const files = fc
  .tuple(items, fc.constantFrom('', '  ', '\t'), fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '\uFEFF'))
  .map(([list, indent, end, bom]) => bom + JSON.stringify({ list, more: 1 }, null, indent).replaceAll('\n', end));

test('edits in bulk give the bytes of edits one by one', () => {
  const property = fc.property(files, items, fc.uniqueArray(fc.nat(12)), (file, added, indexes) => {
    const grown = appendAll(file, ['list'], added);
    expect(grown).toBe(added.reduce((text, item) => json.append(text, ['list'], item), file));
    const lastFirst = indexes.toSorted((a, b) => b - a);
    const shrunk = lastFirst.reduce((text, index) => json.remove(text, ['list', index]), grown);
    expect(removeAll(grown, ['list'], new Set(indexes))).toBe(shrunk);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
