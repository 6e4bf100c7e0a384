// Reads a folder by one row of the table of stacks.
import { parse } from 'node:path';
import { groupBy } from '../../group-by.ts';
import { type Folder, hasPath } from './folder.ts';
import { asText, command, type Detector, isPlainWord, type Stack } from './stack.ts';
import { ROWS, type Row, type Sign } from './table.ts';
import { taskCommands } from './tasks.ts';

const MOST_MANIFESTS = 5;
/** A sign may take quadratic time in the length of the text. */
const MOST_CHARACTERS = 65_536;

/** A solution comes before the projects in it, and the whole before a part, whose name is longer. */
function manifestsOf(folder: Folder, { manifest }: Row): string[] {
  const rank = (name: string): number => name.length - (/\.slnx?$/.test(name) ? 1000 : 0);
  return folder.files.filter((name) => manifest.test(name)).sort((a, b) => rank(a) - rank(b));
}

function exists(folder: Folder, path: string): boolean {
  const [parent = '', ending] = path.split('/*');
  if (ending === undefined) return hasPath(folder, path);
  return folder.at(parent)?.files.some((name) => name.endsWith(ending)) ?? false;
}

function detectRow(folder: Folder, row: Row): Stack | undefined {
  const manifests = manifestsOf(folder, row);
  const [first] = manifests;
  if (first === undefined) return undefined;
  if (row.isOneBuild && folder.upwards().some((above) => above !== folder && manifestsOf(above, row).length > 0)) {
    return undefined;
  }
  const texts = manifests.slice(0, MOST_MANIFESTS).flatMap((name) => folder.text(name) ?? []);
  const data = row.parse ? folder.read(first, row.parse) : {};
  if (texts.length === 0 || !data) return undefined;

  const text = texts.join('\n').slice(0, MOST_CHARACTERS);
  const holds = (sign: Sign): boolean => {
    if (Array.isArray(sign)) return sign.every(holds);
    return typeof sign === 'string' ? exists(folder, sign) : sign.test(text);
  };
  const file = manifests.length > 1 && isPlainWord(first) ? ` ${first}` : '';
  const applying = row.commands.filter(([, , ...signs]) => signs.length === 0 || signs.some(holds));
  const defaults = [...groupBy(applying, ([purpose]) => purpose).values()].map(([[purpose, line, sign]]) => {
    const found = sign instanceof RegExp ? sign.exec(text)?.[1] : undefined;
    return command(purpose, line.replace(' {file}', file).replace('{found}', found ?? ''));
  });
  const runner = row.runner?.(folder, data);
  const nameOfFile = row.name || row.parse ? undefined : parse(first).name;
  return {
    title: row.title,
    language: row.language,
    name: asText(data.name) ?? row.name?.exec(text)?.[1] ?? nameOfFile,
    description: asText(data.description) ?? row.description?.exec(text)?.[1],
    commands: [...(runner ? taskCommands(runner) : []), ...defaults],
    runner,
    isHelper: row.product?.some(holds) === false,
  };
}

export const ROW_DETECTORS: Detector[] = ROWS.map((row) => (folder) => detectRow(folder, row));
