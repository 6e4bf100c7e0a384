// Many edits to one JSON list in a single pass. The result has the same bytes as the edits made one by one, which would
// each parse the file again.
import { bomOf, withoutBom } from '../bom.ts';
import type { KeyPath, Value } from '../config.ts';
import { marginAt } from '../edit/list.ts';
import { type ListItem, scanList } from '../edit/scan.ts';
import { insertion, spliced } from '../edit/splice.ts';
import { startsLine } from '../edit/text.ts';
import { json, locate, styleOf, write } from '../json.ts';

function onItems(file: string, path: KeyPath, edit: (text: string, items: ListItem[]) => string): string {
  const text = withoutBom(file);
  return bomOf(file) + edit(text, scanList(text, locate(text, path).value).items);
}

export function appendAll(file: string, path: KeyPath, [first, ...rest]: readonly Value[]): string {
  if (first === undefined) return file;
  return onItems(json.append(file, path, first), path, (text, items) => {
    const last = items.at(-1);
    if (!last) return text;
    const style = styleOf(text);
    const margin = startsLine(text, last.start) ? marginAt(text, last.start) : undefined;
    const added = rest.map((value) => `,${margin ?? style.space}${write(value, style, margin)}`);
    return spliced(text, insertion(last.end, added.join('')));
  });
}

/** The list must exist. Each item goes with the comma before it; the first has none, and is removed last. */
export function removeAll(file: string, path: KeyPath, indexes: ReadonlySet<number>): string {
  const result = onItems(file, path, (text, items) => {
    const keptText = items.map((item, index) => {
      const previous = items[index - 1];
      if (!previous) return text.slice(0, item.end);
      return indexes.has(index) ? '' : text.slice(previous.end, item.end);
    });
    return keptText.join('') + text.slice(items.at(-1)?.end);
  });
  return indexes.has(0) ? json.remove(result, [...path, 0]) : result;
}
