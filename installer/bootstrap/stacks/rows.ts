// Reads a folder by one row of the table of stacks.
import { parse } from 'node:path';
import { type Folder, hasPath } from './folder.ts';
import { command, type Detector, isPlainWord, PURPOSES, type Stack } from './stack.ts';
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

function detectRow(folder: Folder, row: Row): Stack | undefined {
  const manifests = manifestsOf(folder, row);
  const [first] = manifests;
  if (first === undefined) return undefined;
  if (row.isOneBuild && folder.upwards().some((above) => above !== folder && manifestsOf(above, row).length > 0)) {
    return undefined;
  }
  const texts = manifests.slice(0, MOST_MANIFESTS).flatMap((name) => folder.text(name) ?? []);
  if (texts.length === 0) return undefined;

  const text = texts.join('\n').slice(0, MOST_CHARACTERS);
  const holds = (sign: Sign): boolean => (typeof sign === 'string' ? hasPath(folder, sign) : sign.test(text));
  const file = manifests.length > 1 && isPlainWord(first) ? ` ${first}` : '';
  const defaults = PURPOSES.flatMap((wanted) => {
    const [, line] =
      row.commands.find(([purpose, , ...signs]) => purpose === wanted && (signs.length === 0 || signs.some(holds))) ??
      [];
    return line === undefined ? [] : command(wanted, line.replace(' {file}', file));
  });
  const runner = row.runner?.(folder);
  return {
    title: row.title,
    language: row.language,
    name: row.name ? row.name.exec(text)?.[1] : parse(first).name,
    description: row.description?.exec(text)?.[1],
    commands: [...(runner ? taskCommands(runner) : []), ...defaults],
    runner,
    isHelper: row.product?.some(holds) === false,
  };
}

export const ROW_DETECTORS: Detector[] = ROWS.map((row) => (folder) => detectRow(folder, row));
