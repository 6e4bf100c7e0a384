// The text of a new CLAUDE.md.
import { basename, dirname, relative } from 'node:path';
import { groupBy } from '../group-by.ts';
import type { ListedCommand } from './evidence/choose.ts';
import { layoutLines } from './layout.ts';
import { code, prose } from './markdown.ts';
import type { ProjectScan, Unit } from './scan.ts';
import type { Folder } from './stacks/folder.ts';
import { type Command, type Language, PURPOSES, type Purpose } from './stacks/stack.ts';
import { fill, readTemplate } from './templates.ts';

/** One line of the root's CLAUDE.md: the commands for a folder below the root. */
interface Group {
  folder: string;
  units: Unit[];
  commands: Command[];
}

const LABELS: Record<Purpose, string> = {
  install: 'Install',
  configure: 'Configure',
  build: 'Build',
  test: 'Test',
  lint: 'Lint',
  typecheck: 'Type-check',
  check: 'Check',
  format: 'Format',
  run: 'Run',
};

/** Past this many, subprojects are offered files of their own instead of a line each. */
const MOST_SUBPROJECT_LINES = 6;

/** Placeholder names for the root package of a workspace. */
const NO_NAME = /^(?:root|monorepo|workspace|)$/;

/** What project generators leave in the description field. */
const BOILERPLATE =
  /^(?:add your description here|a new flutter|a starting point for|a sample command-line|the skeleton application|demo project for|a short description|description|todo\b|#|<|\[?!\[)/i;

/** The commands of each purpose that has any, as Markdown. */
function byPurpose(commands: readonly Command[]): [label: string, spans: string][] {
  return PURPOSES.flatMap((purpose) => {
    const lines = new Set(commands.filter((command) => command.purpose === purpose).map(({ line }) => line));
    return lines.size > 0 ? [[LABELS[purpose], [...lines].map(code).join(', ')]] : [];
  });
}

/** A unit's commands, each one usable from the folder `from`. */
function usableCommands({ folder, commands }: Unit, from = folder): ListedCommand[] {
  return commands.map((command) => {
    const way = relative(from.path, (command.stack?.runFrom ?? folder).path);
    return way === '' ? command : { ...command, line: `(cd ${way} && ${command.line})` };
  });
}

function commandLines(commands: readonly Command[]): string[] {
  return byPurpose(commands).map(([label, spans]) => `- ${label}: ${spans}`);
}

function inOneLine(commands: readonly Command[]): string {
  return byPurpose(commands)
    .map(([label, spans]) => `${label.toLowerCase()} ${spans}`)
    .join('; ');
}

function groupLine(root: Unit, { folder, units, commands }: Group): string {
  const where = code(`${relative(root.folder.path, folder) || '.'}/`);
  return `- In ${units.length > 1 ? 'a package of ' : ''}${where}: ${inOneLine(commands)}`;
}

function about({ folder, stacks }: Unit): { name: string; description: string } {
  const name = stacks.find(({ name = '' }) => !NO_NAME.test(name.trim()))?.name ?? basename(folder.path);
  const description = stacks.find((stack) => stack.description?.trim())?.description?.trim() ?? '';
  return {
    name: /^@[\w./-]{1,200}$/.test(name) ? code(name) : prose(name),
    description: BOILERPLATE.test(description) || description === name ? '' : prose(description),
  };
}

/** The subprojects that get a line of their own in the root's CLAUDE.md. */
export function listedSubprojects({ root, subprojects }: ProjectScan): Unit[] {
  const isRootsInstall = ({ purpose, line }: Command): boolean =>
    purpose === 'install' && root.commands.some((own) => own.line === line);
  const addsCommands = ({ commands }: Unit): boolean => !commands.every(isRootsInstall);
  return subprojects.length > MOST_SUBPROJECT_LINES ? [] : subprojects.filter(addsCommands);
}

function hasTestsOfItsOwn({ commands }: Unit, root: Unit): boolean {
  const languages = (all: readonly ListedCommand[]): (Language | undefined)[] =>
    all.filter(({ purpose }) => purpose === 'test').map(({ stack }) => stack?.language);
  const covered = languages(root.commands);
  return !covered.includes(undefined) && languages(commands).some((language) => !covered.includes(language));
}

/** The root's lines for other folders. Packages in one folder share a line, if no command of the root tests them. */
export function groupsBelow(scan: ProjectScan): Group[] {
  const listed = listedSubprojects(scan);
  const untested = [...scan.packages, ...scan.subprojects].filter(
    (unit) => !listed.includes(unit) && hasTestsOfItsOwn(unit, scan.root),
  );
  const shared = [...groupBy(untested, ({ folder }) => dirname(folder.path))].map(([parent, units]): Group => {
    const uses = groupBy(
      units.flatMap((unit) => ownCommands(unit, scan)),
      ({ line }) => line,
    );
    const commands = [...uses.values()].filter((same) => same.length > units.length / 2).map(([first]) => first);
    return { folder: units.length > 1 ? parent : units[0].folder.path, units, commands };
  });
  return [
    ...listed.map((unit) => ({ folder: unit.folder.path, units: [unit], commands: usableCommands(unit) })),
    ...shared.filter(({ commands }) => commands.length > 0).slice(0, MOST_SUBPROJECT_LINES),
  ];
}

export function describeProject(scan: ProjectScan, templates: readonly string[]): string {
  const { root, subprojects } = scan;
  const titles = [root, ...subprojects].flatMap(({ stacks }) => stacks.map(({ title }) => title));
  const below = groupsBelow(scan).map((group) => groupLine(root, group));
  return fill(readTemplate(templates, 'project.md'), {
    ...about(root),
    stack: [...new Set(titles)].join(', '),
    commands: [...commandLines(usableCommands(root)), ...below].join('\n'),
    layout: layoutLines(scan).join('\n'),
  });
}

/** Maven and Gradle build a package from the top. */
function workingFolder({ folder, stacks }: Unit, { root }: ProjectScan): Folder {
  return stacks.every(({ runFrom }) => runFrom === root.folder) ? root.folder : folder;
}

/**
 * A package's commands, without the workspace's install. A library with only its tool's standard commands gets none.
 */
export function ownCommands(unit: Unit, scan: ProjectScan): ListedCommand[] {
  const commands = usableCommands(unit, workingFolder(unit, scan));
  if (!scan.packages.includes(unit)) return commands;
  const isStandard =
    unit.stacks.every(({ isUniform }) => isUniform) && !commands.some(({ purpose }) => purpose === 'run');
  return isStandard ? [] : commands.filter(({ purpose }) => purpose !== 'install');
}

export function describePackage(unit: Unit, scan: ProjectScan, templates: readonly string[]): string {
  const from = relative(scan.root.folder.path, workingFolder(unit, scan).path);
  return fill(readTemplate(templates, 'package.md'), {
    ...about(unit),
    folder: from === '' ? "the project's root" : code(`${from}/`),
    commands: commandLines(ownCommands(unit, scan)).join('\n'),
  });
}
