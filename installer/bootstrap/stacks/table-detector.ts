// Turns each row of table.ts into a detector.
import { basename, dirname, join, parse, relative } from 'node:path';
import { asText } from '../../formats/config.ts';
import { groupBy } from '../../group-by.ts';
import { type Folder, findFile, hasPath } from './folder.ts';
import { command, type Detector, isPlainWord, type Purpose, type Stack } from './stack.ts';
import { type Condition, ROWS, type Row } from './table.ts';
import { taskCommands } from './task-commands.ts';

const MOST_MANIFESTS = 5;
const MOST_PROJECTS = 30;
/** A condition's pattern may take quadratic time in the length of the text. */
const MOST_CHARACTERS = 65_536;

const SOLUTION = /\.slnx?$/;

/** Solutions come before projects. Shorter names come first, since `App.sln` covers more than `App.Core.sln`. */
function manifestsOf(folder: Folder, { manifest }: Row): string[] {
  const rank = (name: string): number => name.length - (SOLUTION.test(name) ? 1000 : 0);
  return folder.files.filter((name) => manifest.test(name)).sort((a, b) => rank(a) - rank(b));
}

/** The manifests in the folder `name` and one level below it, as paths from `folder`. */
function manifestsUnder(folder: Folder, name: string, row: Row): string[] {
  const ways = [name, ...(folder.at(name)?.folders.slice(0, MOST_PROJECTS) ?? []).map((child) => join(name, child))];
  return ways.flatMap((way) => {
    const place = folder.at(way);
    return place ? manifestsOf(place, row).map((file) => join(way, file)) : [];
  });
}

/** The projects in `src/` and their tests, where no solution ties them together. */
function looseProjects(folder: Folder, row: Row): string[] {
  const sources = row.hasLooseProjects ? manifestsUnder(folder, 'src', row) : [];
  if (sources.length === 0) return [];
  const paths = [...sources, ...['test', 'tests'].flatMap((name) => manifestsUnder(folder, name, row))];
  return paths.some((path) => SOLUTION.test(path)) ? [] : paths.filter(isPlainWord);
}

function exists(folder: Folder, path: string): boolean {
  const [parent = '', ending] = path.split('/*');
  if (ending === undefined) return hasPath(folder, path);
  return findFile(folder.at(parent), (name) => name.endsWith(ending)) !== undefined;
}

function detectRow(folder: Folder, row: Row): Stack | undefined {
  const own = manifestsOf(folder, row);
  const isLoose = own.length === 0;
  const manifests = isLoose ? looseProjects(folder, row) : own;
  const [first] = manifests;
  if (first === undefined) return undefined;
  const covers = (above: Folder): boolean =>
    manifestsOf(above, row).length > 0 ||
    looseProjects(above, row).includes(relative(above.path, join(folder.path, first)));
  if (row.isOneBuild && folder.upwards().slice(1).some(covers)) return undefined;
  const texts = manifests
    .slice(0, MOST_MANIFESTS)
    .flatMap((path) => folder.at(dirname(path))?.text(basename(path)) ?? []);
  const data = row.parse ? folder.read(first, row.parse) : {};
  if (texts.length === 0 || !data) return undefined;

  const text = texts.join('\n').slice(0, MOST_CHARACTERS);
  const holds = (condition: Condition): boolean => {
    if (Array.isArray(condition)) return condition.every(holds);
    return typeof condition === 'string' ? exists(folder, condition) : condition.test(text);
  };
  const fileFor = (purpose: Purpose): string => {
    const tests =
      purpose === 'test' && !SOLUTION.test(first) ? manifests.find((path) => /test/i.test(path)) : undefined;
    const file = tests ?? first;
    return (isLoose || manifests.length > 1) && isPlainWord(file) ? ` ${file}` : '';
  };
  const applying = row.commands
    .filter(([, line]) => !isLoose || line.includes('{file}'))
    .filter(([, , ...conditions]) => conditions.length === 0 || conditions.some(holds));
  const defaults = [...groupBy(applying, ([purpose]) => purpose).values()].map(([[purpose, line, condition]]) => {
    const found = condition instanceof RegExp ? condition.exec(text)?.[1] : undefined;
    return command(purpose, line.replace(' {file}', fileFor(purpose)).replace('{found}', found ?? ''));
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
    isToolingOnly: row.product?.some(holds) === false,
  };
}

export const ROW_DETECTORS: Detector[] = ROWS.map((row) => (folder) => detectRow(folder, row));
