// The text of a new CLAUDE.md.
import { basename, dirname, relative } from 'node:path';
import { groupBy } from '../group-by.ts';
import type { Chosen } from './evidence/choose.ts';
import { layoutLines } from './layout.ts';
import { code, prose } from './markdown.ts';
import type { Folder } from './stacks/folder.ts';
import { type Command, PURPOSES, type Purpose } from './stacks/stack.ts';
import { commandsOf, type Manifests, type Unit } from './survey.ts';
import { fill, readTemplate } from './templates.ts';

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

/** What the top of a workspace is called where it needs no name. */
const NO_NAME = /^(?:root|monorepo|workspace|)$/;

/** What project generators leave in the description field. */
const BOILERPLATE =
  /^(?:add your description here|demo project for|a short description|description|todo\b|#|<|\[?!\[)/i;

/** The commands of each purpose that has any, as Markdown. */
function byPurpose(commands: readonly Command[]): [label: string, spans: string][] {
  return PURPOSES.flatMap((purpose) => {
    const lines = new Set(commands.filter((command) => command.purpose === purpose).map(({ line }) => line));
    return lines.size > 0 ? [[LABELS[purpose], [...lines].map(code).join(', ')]] : [];
  });
}

/** A unit's commands, each one usable from the folder `from`. */
function usableCommands({ folder, commands }: Unit, from = folder): Chosen[] {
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

function subprojectLine(root: Unit, unit: Unit): string {
  return `- In ${code(`${relative(root.folder.path, unit.folder.path)}/`)}: ${inOneLine(usableCommands(unit))}`;
}

/** Where no command of the root runs the tests: the commands that most projects in one folder have in common. */
function sharedLines(survey: Manifests): string[] {
  const { root, packages, subprojects } = survey;
  if (root.commands.some(({ purpose }) => purpose === 'test')) return [];
  const listed = listedSubprojects(survey);
  const unlisted = [...packages, ...subprojects].filter((unit) => !listed.includes(unit));
  const groups = groupBy(unlisted, ({ folder }) => relative(root.folder.path, dirname(folder.path)) || '.');
  return [...groups].slice(0, MOST_SUBPROJECT_LINES).flatMap(([parent, units]) => {
    const commands = units.flatMap((unit) => ownCommands(unit, survey)).filter(({ stack }) => !stack?.runFrom);
    const uses = [...groupBy(commands, ({ line }) => line).values()];
    const shared = uses.flatMap((same) => (same.length > units.length / 2 ? same[0] : []));
    return shared.length > 0 ? `- In a package of ${code(`${parent}/`)}: ${inOneLine(shared)}` : [];
  });
}

function about({ folder, stacks }: Unit): { name: string; description: string } {
  const name = stacks.find(({ name = '' }) => !NO_NAME.test(name.trim()))?.name ?? basename(folder.path);
  const description = stacks.find((stack) => stack.description?.trim())?.description?.trim() ?? '';
  return {
    name: /^@[\w./-]{1,200}$/.test(name) ? code(name) : prose(name),
    description: BOILERPLATE.test(description) || description === name ? '' : prose(description),
  };
}

/** The subprojects whose commands the root's file lists. */
export function listedSubprojects({ subprojects }: Manifests): Unit[] {
  return subprojects.length > MOST_SUBPROJECT_LINES ? [] : subprojects.filter((unit) => commandsOf(unit).length > 0);
}

export function describeProject(survey: Manifests, templates: readonly string[]): string {
  const { root, subprojects } = survey;
  const titles = [root, ...subprojects].flatMap(({ stacks }) => stacks.map(({ title }) => title));
  const below = listedSubprojects(survey).map((unit) => subprojectLine(root, unit));
  return fill(readTemplate(templates, 'project.md'), {
    ...about(root),
    stack: [...new Set(titles)].join(', '),
    commands: [...commandLines(usableCommands(root)), ...below, ...sharedLines(survey)].join('\n'),
    layout: layoutLines(survey).join('\n'),
  });
}

/** Maven and Gradle build a package from the top. */
function workingFolder({ folder, stacks }: Unit, { root }: Manifests): Folder {
  return stacks.every(({ runFrom }) => runFrom === root.folder) ? root.folder : folder;
}

/** A package's commands, less the install that its workspace has done. None, where all are the tool's stock ones. */
export function ownCommands(unit: Unit, survey: Manifests): Chosen[] {
  const commands = usableCommands(unit, workingFolder(unit, survey));
  if (!survey.packages.includes(unit)) return commands;
  const isStock = unit.stacks.every(({ isUniform }) => isUniform) && !commands.some(({ purpose }) => purpose === 'run');
  return isStock ? [] : commands.filter(({ purpose }) => purpose !== 'install');
}

export function describePackage(unit: Unit, survey: Manifests, templates: readonly string[]): string {
  const from = relative(survey.root.folder.path, workingFolder(unit, survey).path);
  return fill(readTemplate(templates, 'package.md'), {
    ...about(unit),
    folder: from === '' ? "the project's root" : code(`${from}/`),
    commands: commandLines(ownCommands(unit, survey)).join('\n'),
  });
}
