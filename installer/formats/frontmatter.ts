// Frontmatter as Claude Code reads it, which is looser than YAML in some ways and stricter in others.
import { withoutBom } from './bom.ts';
import { isTable } from './config.ts';
import { lineNumber } from './edit/text.ts';

export type FrontmatterProblemKind = 'not-on-first-line' | 'never-closed' | 'too-long' | 'unparsable' | 'not-a-map';

export interface FrontmatterProblem {
  kind: FrontmatterProblemKind;
  line: number;
}

export interface Frontmatter {
  /** What the client ends up with: nothing, when there is a problem. */
  fields: Record<string, unknown>;
  /** The text after the closing fence, or all of it. */
  body: string;
  /** The text between the fences. */
  raw: string | undefined;
  /** Why every field was lost. */
  problem?: FrontmatterProblem;
}

type Parsed = { value: unknown } | { errorLine: number };

const MAX_FRONTMATTER_LENGTH = 65_536;

const FENCE = '---';
const OPENING = /^---\s*\n/;
/** A fence and a key, with nothing but blank lines and comments above. */
const LATE_OPENING = /^(?:\s|<!--(?:(?!-->)[\s\S])*-->|#[^\n]*\n)+---[ \t\r]*\n(?=[\w-]+:)/;
const LATE_OPENING_WINDOW = 2048;

/** A key, or a list item, with text that can only be a string: printable ASCII, less `#` and `:`. */
const PLAIN_LINE = /^(?:([A-Za-z][\w-]{0,99}):(?: +|$)| {2}- )([A-Za-z<](?:[ -"$-9;-~]*[!"$-9;-~])?)?$/;
const KEYWORD = /^(?:[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL)$/;

const KEY_AND_VALUE = /^([A-Za-z_-]+):\s+(\S.*)$/;
const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: |^,/;

function scalarOf(text: string): unknown {
  return KEYWORD.test(text) ? JSON.parse(text.toLowerCase()) : text;
}

/** Most frontmatter is a few plain lines, and reading those here saves loading the YAML parser. */
function parsePlain(lines: readonly string[]): Parsed | undefined {
  const fields: Record<string, unknown> = {};
  let list: { key: string; items: string[] } | undefined;
  for (const line of lines.filter(Boolean)) {
    const [, key, text] = PLAIN_LINE.exec(line) ?? [];
    if (key !== undefined && !KEYWORD.test(key)) {
      list = text === undefined ? { key, items: [] } : undefined;
      fields[key] = text === undefined ? null : scalarOf(text);
    } else if (key === undefined && text !== undefined && list && !KEYWORD.test(text)) {
      list.items.push(text);
      fields[list.key] = list.items;
    } else return undefined;
  }
  return { value: fields };
}

function parseYaml(source: string): Parsed {
  const { parseDocument } = require('yaml') as typeof import('yaml');
  try {
    const document = parseDocument(source, { uniqueKeys: false, merge: true, prettyErrors: false, logLevel: 'error' });
    const [error] = document.errors;
    return error ? { errorLine: lineNumber(source, error.pos[0]) } : { value: document.toJS() };
  } catch {
    // An alias without an anchor, as in `- *.ts`, fails only once the value is built.
    return { errorLine: lineNumber(source, source.search(/(?<=[-:,[] ?)\*/)) };
  }
}

function isWellFormed(value: string): boolean {
  if (/^(["']).*\1(?:\s+#.*)?$/.test(value)) return true;
  return value.startsWith('[') && value.endsWith(']') && 'value' in parseYaml(value);
}

/** The client's second attempt: it quotes top-level values that hold YAML's punctuation, and replaces tab indents. */
function repaired(line: string): string {
  const [, key, value] = KEY_AND_VALUE.exec(line) ?? [];
  if (value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
  return NEEDS_QUOTES.test(value) && !isWellFormed(value) ? `${key}: ${JSON.stringify(value)}` : line;
}

/** A skill is read for each client, and the YAML parser is slow. The fields are shared, and so must not be changed. */
const known = new Map<string, Parsed>();

function parse(raw: string): Parsed {
  const earlier = known.get(raw);
  if (earlier) return earlier;
  const lines = raw.split(/\r?\n/);
  const first = parsePlain(lines) ?? parseYaml(raw);
  const parsed = 'value' in first ? first : parseYaml(lines.map(repaired).join('\n'));
  known.set(raw, parsed);
  return parsed;
}

/** Whether the text starts frontmatter and does not end it, so that more of the file is needed to read it. */
export function leavesFenceOpen(start: string): boolean {
  return /^\uFEFF?---\s*(?:\n|$)/.test(start) && !start.includes(FENCE, FENCE.length + 1);
}

export function readFrontmatter(content: string): Frontmatter {
  const text = withoutBom(content);
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) {
    const late = LATE_OPENING.exec(text.slice(0, LATE_OPENING_WINDOW))?.[0];
    const none = { fields: {}, body: text, raw: undefined };
    return late ? { ...none, problem: { kind: 'not-on-first-line', line: lineNumber(text, late.length - 1) } } : none;
  }

  // Three dashes close it wherever they stand, even inside a value.
  const end = text.indexOf(FENCE, start);
  if (end === -1) return { fields: {}, body: text, raw: undefined, problem: { kind: 'never-closed', line: 1 } };
  const raw = text.slice(start, end);
  const body = text.slice(end + FENCE.length).trimStart();
  const lost = (kind: FrontmatterProblemKind, line: number): Frontmatter => ({
    fields: {},
    body,
    raw,
    problem: { kind, line: lineNumber(text, start) + line - 1 },
  });

  if (raw.length > MAX_FRONTMATTER_LENGTH) return lost('too-long', 1);
  const parsed = parse(raw);
  if ('errorLine' in parsed) return lost('unparsable', parsed.errorLine);
  const fields = parsed.value ?? {};
  return isTable(fields) ? { fields, body, raw } : lost('not-a-map', 1);
}
