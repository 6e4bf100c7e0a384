// Markdown as a tree of passages that keeps every byte, so that a merge can add to it and print the rest unchanged.

export type Kind =
  'frontmatter' | 'title' | 'heading' | 'item' | 'table' | 'row' | 'code' | 'comment' | 'element' | 'text';

/** A heading, a list item, a code block, a line of text or the like. */
export interface Passage {
  kind: Kind;
  /** The blank lines above it. */
  gap: string[];
  /** Each with its line end, where it has one. */
  lines: string[];
  /** What stands under a heading, a list item, a table's head, an opening tag or a line that ends in a colon. */
  children: Passage[];
  /** An element's closing tag. */
  closing?: Passage;
}

export interface Outline {
  passages: Passage[];
  /** The blank lines at the end. */
  tail: string[];
}

const FENCE = /^\s*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const HEADING = /^ {0,3}(#{1,6})(?:\s|$)/;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const LONE_TAG = /^ {0,3}<(\/?)([a-z][\w:-]*)(?:\s[^<>]*)?>\s*$/i;
const LEAD_IN = /:[*_]*\s*$/;

/** Deeper than any heading. */
const BODY_LEVEL = 7;

function firstLine(passage: Passage): string {
  return passage.lines[0] ?? '';
}

function indentOf(passage: Passage): number {
  return firstLine(passage).replaceAll('\t', '    ').search(/\S/);
}

export function levelOf(passage: Passage): number {
  if (passage.kind !== 'heading') return BODY_LEVEL;
  return HEADING.exec(firstLine(passage))?.[1]?.length ?? (passage.lines[1]?.startsWith('=') ? 1 : 2);
}

/** The index of the first line from `start` on that passes the test, or -1. */
function findFrom(lines: readonly string[], start: number, test: (line: string) => boolean): number {
  for (let index = start; index < lines.length; index++) if (test(lines[index] ?? '')) return index;
  return -1;
}

/** The kind and the lines of the passage that starts at `start`. */
function scan(lines: readonly string[], start: number, inTable: boolean): Pick<Passage, 'kind' | 'lines'> {
  const [line = '', next = ''] = [lines[start], lines[start + 1]];
  const through = (kind: Kind, end: number): Pick<Passage, 'kind' | 'lines'> => ({
    kind,
    lines: lines.slice(start, end + 1),
  });

  const frontmatterEnd =
    start === 0 && line.trim() === '---' ? findFrom(lines, 1, (text) => text.trim() === '---') : -1;
  if (frontmatterEnd !== -1) return through('frontmatter', frontmatterEnd);

  const fence = FENCE.exec(line)?.[1];
  if (fence !== undefined) {
    const end = findFrom(lines, start + 1, (text) => /^(`+|~+)$/.test(text.trim()) && text.includes(fence));
    // Close an unclosed fence, or it would swallow whatever the merge puts after it.
    return end === -1 ? { kind: 'code', lines: [...lines.slice(start), fence] } : through('code', end);
  }

  const commentEnd = line.trimStart().startsWith('<!--') ? findFrom(lines, start, (text) => text.includes('-->')) : -1;
  if (commentEnd !== -1) return through('comment', commentEnd);
  if (HEADING.test(line)) return through('heading', start);
  if (ITEM.test(line)) return through('item', start);
  if (line.includes('|') && TABLE_RULE.test(next)) return through('table', start + 1);
  if (line.includes('|') && inTable) return through('row', start);
  return /^\w/.test(line) && UNDERLINE.test(next) ? through('heading', start + 1) : through('text', start);
}

function holds(parent: Passage, passage: Passage): boolean {
  switch (parent.kind) {
    case 'heading':
      return levelOf(passage) > levelOf(parent);
    case 'item':
      return passage.kind !== 'heading' && indentOf(passage) > indentOf(parent);
    case 'element':
      return true;
    case 'table':
      return passage.kind === 'row';
    case 'text':
      return LEAD_IN.test(firstLine(parent)) && ['item', 'code', 'table'].includes(passage.kind);
    default:
      return false;
  }
}

function scanAll(text: string): Outline {
  const lines = text.split(/(?<=\n)/);
  const passages: Passage[] = [];
  let gap: string[] = [];
  for (let index = 0; index < lines.length; ) {
    if (lines[index]?.trim() === '') {
      gap.push(lines[index++] ?? '');
      continue;
    }
    const inTable = gap.length === 0 && ['table', 'row'].includes(passages.at(-1)?.kind ?? '');
    const passage: Passage = { ...scan(lines, index, inTable), gap, children: [] };
    passages.push(passage);
    index += passage.lines.length;
    gap = [];
  }
  return { passages, tail: gap };
}

/** Makes an element of each tag that stands on a line of its own and is closed on another. */
function closeTags(passages: readonly Passage[]): void {
  const open: { name: string; passage: Passage }[] = [];
  for (const passage of passages) {
    const [, slash, name] = (passage.kind === 'text' && LONE_TAG.exec(firstLine(passage))) || [];
    if (name === undefined) continue;
    if (!slash) open.push({ name, passage });
    const index = slash ? open.findLastIndex((tag) => tag.name === name) : -1;
    const [opening] = index === -1 ? [] : open.splice(index);
    if (!opening) continue;
    opening.passage.closing = passage;
    opening.passage.kind = passage.kind = 'element';
  }
}

export function parseOutline(text: string): Outline {
  const { passages: flat, tail } = scanAll(text);
  closeTags(flat);
  const passages: Passage[] = [];
  const open: Passage[] = [];
  for (const passage of flat) {
    const closed = open.findIndex(({ closing }) => closing === passage);
    if (closed !== -1) {
      open.length = closed;
      continue;
    }
    // The title has no children, so that the sections of two files match even if their titles differ.
    const isFirst = passages.every(({ kind }) => kind === 'frontmatter' || kind === 'comment');
    if (isFirst && levelOf(passage) === 1) passage.kind = 'title';

    open.length = open.findLastIndex((parent) => holds(parent, passage)) + 1;
    (open.at(-1)?.children ?? passages).push(passage);
    open.push(passage);
  }
  return { passages, tail };
}

/** In reading order. */
export function everyPassage(passages: readonly Passage[]): Passage[] {
  return passages.flatMap((passage) => [passage, ...everyPassage(passage.children), ...[passage.closing ?? []].flat()]);
}

/** A line that has no end of its own gets `lineEnd`. */
export function printOutline({ passages, tail }: Outline, lineEnd: string): string {
  const body = everyPassage(passages).flatMap(({ gap, lines }) => [...gap, ...lines]);
  const lines = [...body, ...tail.filter((line) => line !== '')];
  return lines.map((line) => (line.endsWith('\n') ? line : line + lineEnd)).join('');
}
