/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<One, Key>(things: Iterable<One>, keyOf: (thing: One) => Key): Map<Key, [One, ...One[]]> {
  const groups = new Map<Key, [One, ...One[]]>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key);
    if (group) group.push(thing);
    else groups.set(key, [thing]);
  }
  return groups;
}
