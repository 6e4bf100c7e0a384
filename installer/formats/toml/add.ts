import { ConfigError, isTable, type KeyPath, keyStartsWith, type Table, type Value } from '../config.ts';
import { addItem } from '../edit/list.ts';
import { indentAt } from '../edit/text.ts';
import { addLinesAfter, addLinesAtTop, endOfTextBefore } from './lines.ts';
import { type InlineList, inlineListAround, isBelow, outline, type Section } from './outline.ts';
import { takesHeader, writeEntry, writeInline, writeSections } from './write.ts';

/**
 * Whether a header comes after one of its own sub-tables. `add` puts a header there when a table without one gets its
 * first key, so `remove` deletes such a header with its last key. If the header was the user's, `add` leaves an empty
 * line above the key to say so.
 */
export function isLateHeader(sections: Section[], section: Section): boolean {
  return sections.some((other) => other.start < section.start && isBelow(other.path, section.path));
}

function addInline(text: string, list: InlineList, path: KeyPath, value: Value): string {
  const item = text[list.start] === '[' ? writeInline(value) : writeEntry(path.slice(list.path.length), value);
  return addItem(text, list, { unit: '  ', space: ' ', expand: false }, () => item);
}

/** New sections follow the last of their nearest relatives, which keeps them inside the right item of an array. */
function addSections(text: string, sections: Section[], path: KeyPath, value: Table | Table[]): string {
  const lines = writeSections(path, value);
  for (let depth = path.length; depth >= 0; depth--) {
    const family = path.slice(0, depth);
    const index = sections.findLastIndex((section) => keyStartsWith(section.path, family));
    const relative = sections[index];
    if (!relative) continue;
    const end = endOfTextBefore(text, relative.end, sections[index + 1]?.start);
    if (end > 0) return addLinesAfter(text, end, lines);
  }
  return addLinesAtTop(text, lines.slice(1));
}

function addFirstTopLevelKey(text: string, firstTable: Section | undefined, line: string): string {
  const end = endOfTextBefore(text, 0, firstTable?.start);
  if (end > 0) return addLinesAfter(text, end, [line]);
  return addLinesAtTop(text, firstTable ? [line, ''] : [line]);
}

export function add(text: string, path: KeyPath, value: Value): string {
  const sections = outline(text);
  const entries = sections.flatMap((section) => section.entries);
  const list = inlineListAround(text, entries, path);
  if (list) return addInline(text, list, path, value);
  const key = path.at(-1);
  if (typeof key !== 'string' && !isTable(value)) throw new ConfigError('a list of [[tables]] can hold only tables');
  if (takesHeader(value)) return addSections(text, sections, path, value);

  const parent = path.slice(0, -1);
  for (const section of sections.filter((candidate) => keyStartsWith(parent, candidate.path))) {
    const line = writeEntry(path.slice(section.path.length), value);
    const sibling = section.entries.findLast((entry) => keyStartsWith(entry.path, parent));
    if (sibling) return addLinesAfter(text, sibling.end, [indentAt(text, sibling.start) + line]);
    if (parent.length === 0) return addFirstTopLevelKey(text, sections[1], line);
    if (section.path.length < parent.length) continue;
    const indented = indentAt(text, section.start) + line;
    return addLinesAfter(text, section.end, isLateHeader(sections, section) ? ['', indented] : [indented]);
  }
  return addSections(text, sections, parent, { [String(key)]: value });
}
