// A key's whole value, where several layers contribute to it. In both clients, tables merge by key.

import { entriesOf, isTable, itemsOf, type KeyPath, type Value, valueAt } from '../formats/config.ts';
import type { ClientId } from './ids.ts';
import { valueIn } from './layer.ts';
import type { ClientConfig, Layer } from './model.ts';

/** Whether the lists at a key add up over the layers. Otherwise the strongest replaces the rest. */
const ADDS_UP: Record<ClientId, (key: KeyPath) => boolean> = {
  claude: ([name]) => name !== 'fallbackModel' && name !== 'modelPicker',
  codex: ([name]) => name === 'hooks',
};

export interface Merged {
  value: Value;
  /** The layers that contribute to the value, the weakest first. */
  layers: Layer[];
}

/** `counts` leaves out what a valid file sets with no effect, such as the allow rules of an untrusted project. */
export function mergedValue(
  id: ClientId,
  config: ClientConfig,
  key: KeyPath,
  counts: (layer: Layer, key: KeyPath) => boolean,
): Merged | undefined {
  const strongest = config.value(key);
  if (!strongest) return undefined;
  const { value, layer } = strongest;
  const given = [...new Set([...config.layers(), layer])].filter(
    (one) => (one === layer || valueIn([one], key, id === 'codex' ? 'bad-value' : undefined)) && counts(one, key),
  );
  const values = given.map(({ data }) => valueAt(data, key));
  if (Array.isArray(value) && ADDS_UP[id](key)) {
    return given.length > 0 ? { value: [...new Set(values.flatMap(itemsOf))], layers: given } : undefined;
  }
  if (!isTable(value)) return given.includes(layer) ? { value, layers: [layer] } : undefined;
  const entries = [...new Set(values.flatMap((one) => entriesOf(one).map(([name]) => name)))].flatMap((name) => {
    const inner = mergedValue(id, config, [...key, name], counts);
    return inner ? { name, ...inner } : [];
  });
  const used = new Set(entries.flatMap(({ layers }) => layers));
  return {
    value: Object.fromEntries(entries.map((entry) => [entry.name, entry.value])),
    layers: used.size > 0 ? given.filter((one) => used.has(one)) : [layer],
  };
}
