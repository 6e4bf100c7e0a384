// Writes tables as TypeScript, in the notation of installer/clients/shape.ts. It does its own layout, because the
// formatter cannot wrap a list of names inside a string.
import type { Range, Shape, TableShape } from '../../installer/clients/shape.ts';

/** Each export of a generated file: a list of names, in which repeats are dropped, or a shape for each key. */
export type Tables = Record<string, string[] | TableShape['keys']>;

const WIDTH = 120;
const HEADER = '// biome-ignore-all format: generated from the pinned client. Do not edit; run `npm run tables`.';
const HELPERS = ['each', 'INTEGER', 'lazyTable', 'mapOf', 'names', 'oneOf', 'orNull', 'STRINGS', 'whole'];

function words(list: readonly string[]): string {
  if (list.length === 0) throw new Error('The client gave an empty list, so its output has probably changed form.');
  const odd = list.find((word) => !/^[\w$.:[\]-]+$/.test(word));
  if (odd !== undefined) throw new Error(`"${odd}" cannot stand in a list of names.`);
  return [...new Set(list)].join(' ');
}

function wrap(line: string, indent: string): string {
  const cut = line.lastIndexOf(' ', WIDTH);
  if (line.length <= WIDTH || cut < indent.length) return line;
  return `${line.slice(0, cut)}\n${wrap(indent + line.slice(cut + 1), indent)}`;
}

/** All that a table has beside its keys. */
function restText({ required, others, closed, orEmptyList }: TableShape, indent?: string): string[] {
  return [
    required && `required: [${required.map((key) => `'${key}'`).join(', ')}]`,
    others && `others: ${shapeText(others, indent)}`,
    closed && 'closed: true',
    orEmptyList && 'orEmptyList: true',
  ].filter((part) => typeof part === 'string');
}

function rangeText(range: Range): string {
  const { from, to } = range;
  if (!range.whole) return `{ from: ${from}, to: ${to}, whole: false }`;
  if (Number.isFinite(to)) return `whole(${from}, ${to})`;
  return Number.isFinite(from) ? `whole(${from})` : 'INTEGER';
}

/** With an `indent`, a table that is too long for one line gets a block, and is built on first use. */
function shapeText(shape: Shape, indent?: string): string {
  if (typeof shape === 'string') return `'${shape}'`;
  if ('oneOf' in shape) return `oneOf(\`${words(shape.oneOf)}\`)`;
  if ('from' in shape) return rangeText(shape);
  if ('list' in shape) return shape.list === 'string' ? 'STRINGS' : `{ list: ${shapeText(shape.list, indent)} }`;
  if ('either' in shape) {
    const options = shape.either.map((one) => shapeText(one, indent));
    const isOrNull = options.length === 2 && shape.either[1] === 'null';
    return isOrNull ? `orNull(${options[0]})` : `{ either: [${options.join(', ')}] }`;
  }
  const rest = restText(shape, indent);
  const entries = grouped(shape.keys).map((group) => groupText(group));
  if (shape.others && entries.length === 0 && rest.length === 1) return `mapOf(${shapeText(shape.others, indent)})`;
  const keys = `keys: { ${entries.join(', ')} }`;
  if (indent === undefined || keys.length <= WIDTH) return `{ ${[keys, ...rest].join(', ')} }`;
  return `lazyTable(() => (${block(shape.keys, indent)})${rest.length > 0 ? `, { ${rest.join(', ')} }` : ''})`;
}

interface Group {
  keys: string[];
  shape: Shape;
}

/** Keys that share a shape stand together, before the others. */
function grouped(shapes: TableShape['keys']): Group[] {
  const groups = new Map<string, Group>();
  for (const [key, shape] of Object.entries(shapes).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const text = shapeText(shape);
    groups.set(text, { keys: [...(groups.get(text)?.keys ?? []), key], shape });
  }
  return [...groups.values()].sort((a, b) => Number(b.keys.length > 1) - Number(a.keys.length > 1));
}

function groupText({ keys, shape }: Group, indent?: string): string {
  const list = words(keys);
  if (keys.length > 1) return `...each(${shapeText(shape, indent)}, \`${list}\`)`;
  return `${/^[\w$]+$/.test(list) ? list : `'${list}'`}: ${shapeText(shape, indent)}`;
}

/** An object literal. Short entries share a line. */
function block(shapes: TableShape['keys'], outer: string): string {
  const indent = `${outer}  `;
  const lines: string[] = [];
  for (const group of grouped(shapes)) {
    const entry = `${groupText(group, indent)},`;
    const joined = `${lines.at(-1)} ${entry}`;
    if (lines.length > 0 && joined.length <= WIDTH) lines[lines.length - 1] = joined;
    else lines.push((indent + entry).replace(/.+/g, (line) => wrap(line, `${indent}  `)));
  }
  return `{\n${lines.join('\n')}\n${outer}}`;
}

function exportText([name, table]: [string, Tables[string]]): string {
  if (!Array.isArray(table)) return `\nexport const ${name} = lazyTable(() => (${block(table, '')}));`;
  const line = `export const ${name} = names(\`${words(table)}\`);`;
  return line.length <= WIDTH ? line : `export const ${name} = names(\`\n${wrap(`  ${words(table)}\`);`, '  ')}`;
}

export function render(tables: Tables): string {
  const body = Object.entries(tables).map(exportText).join('\n');
  const used = HELPERS.filter((helper) => new RegExp(`\\b${helper}\\b(?:\\(|[,) ]*[,}\\]])`).test(body));
  return `${HEADER}\nimport { ${used.join(', ')} } from '../shape.ts';\n\n${body}\n`;
}
