import { type KeyPath, keyStartsWith } from '../config.ts';
import { removeItem } from '../edit/list.ts';
import { keyEnd } from '../edit/scan.ts';
import { deletion, spliced } from '../edit/splice.ts';
import { skipSpaces } from '../edit/text.ts';
import { isLateHeader } from './add.ts';
import { followsEmptyLine, removeLines } from './lines.ts';
import { inlineListAround, type KeyValue, outline, type Section } from './outline.ts';

function removeEntry(text: string, sections: Section[], section: Section, entry: KeyValue): string {
  const rest = skipSpaces(text, entry.end);
  if (text[rest] === '#') return spliced(text, deletion(entry.start, rest));
  if (section.entries.length > 1) return removeLines(text, entry, { gap: false });
  if (section.path.length === 0) return removeLines(text, entry, { gap: entry.start === 0 });
  if (!isLateHeader(sections, section)) return removeLines(text, entry, { gap: false });
  const commented = text.slice(keyEnd(text, section.start), entry.start).includes('#');
  const headerStays = commented || followsEmptyLine(text, entry.start);
  return removeLines(text, headerStays ? entry : section, { gap: true });
}

/** Several items, where dotted keys in an inline table share the path. */
function removeInline(text: string, entries: KeyValue[], path: KeyPath): string {
  const list = inlineListAround(text, entries, path);
  const item = list?.items.findLast((candidate) => keyStartsWith(candidate.path, path));
  if (!list || !item) return text;
  const result = removeItem(text, list, item);
  return item.path.length > path.length ? removeInline(result, entries, path) : result;
}

export function remove(text: string, path: KeyPath): string {
  const sections = outline(text);
  // From the end upwards, so that the offsets still to be used stay true.
  let result = text;
  for (const section of sections.toReversed()) {
    if (keyStartsWith(section.path, path)) {
      result = removeLines(result, section, { gap: true });
    } else if (keyStartsWith(path, section.path)) {
      result = removeInline(result, section.entries, path);
      const entries = section.entries.filter((entry) => keyStartsWith(entry.path, path));
      for (const entry of entries.toReversed()) result = removeEntry(result, sections, section, entry);
    }
  }
  return result;
}
