// Writes tables as TypeScript, in the notation of installer/clients/shape.ts. It does its own layout, because the
// formatter cannot wrap a list of names inside a string.
import type { Shape, TableShape } from '../../installer/clients/shape.ts';

/** Each export of a generated file: a list of names, in which repeats are dropped, or a shape for each key. */
export type Tables = Record<string, string[] | TableShape['keys']>;

const WIDTH = 120;
const HEADER = '// biome-ignore-all format: generated from the pinned client. Do not edit; run `npm run tables`.';
const HELPERS = ['each', 'lazyTable', 'mapOf', 'names', 'oneOf', 'orNull', 'STRINGS'];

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

function requiredText({ required }: TableShape): string {
  return required ? `, required: [${required.map((key) => `'${key}'`).join(', ')}]` : '';
}

function shapeText(shape: Shape): string {
  if (typeof shape === 'string') return `'${shape}'`;
  if ('oneOf' in shape) return `oneOf(\`${words(shape.oneOf)}\`)`;
  if ('list' in shape) return shape.list === 'string' ? 'STRINGS' : `{ list: ${shapeText(shape.list)} }`;
  if ('either' in shape) {
    const options = shape.either.map(shapeText);
    const isOrNull = options.length === 2 && shape.either[1] === 'null';
    return isOrNull ? `orNull(${options[0]})` : `{ either: [${options.join(', ')}] }`;
  }
  if (shape.others) return `mapOf(${shapeText(shape.others)})`;
  return `{ keys: { ${grouped(shape.keys).map(groupText).join(', ')} }${requiredText(shape)} }`;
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

function groupText({ keys, shape }: Group): string {
  const list = words(keys);
  if (keys.length > 1) return `...each(${shapeText(shape)}, \`${list}\`)`;
  return `${/^[\w$]+$/.test(list) ? list : `'${list}'`}: ${shapeText(shape)}`;
}

/** An object literal. Short entries share a line, and a nested table that is too long for one gets a block too. */
function block(shapes: TableShape['keys'], outer: string): string {
  const indent = `${outer}  `;
  const lines: string[] = [];
  for (const { keys, shape } of grouped(shapes)) {
    const entry = `${groupText({ keys, shape })},`;
    const joined = `${lines.at(-1)} ${entry}`;
    const isTable = keys.length === 1 && typeof shape === 'object' && 'keys' in shape && !shape.others;
    if (lines.length > 0 && joined.length <= WIDTH) lines[lines.length - 1] = joined;
    else if (!isTable || indent.length + entry.length <= WIDTH) lines.push(wrap(indent + entry, `${indent}  `));
    else lines.push(`${indent}${words(keys)}: { keys: ${block(shape.keys, indent)}${requiredText(shape)} },`);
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
  const used = HELPERS.filter((helper) => body.includes(helper));
  return `${HEADER}\nimport { ${used.join(', ')} } from '../shape.ts';\n\n${body}\n`;
}
