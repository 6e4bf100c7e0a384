// The text of a new CLAUDE.md.
import { basename, relative } from 'node:path';
import { layoutLines } from './layout.ts';
import { code, prose } from './markdown.ts';
import type { Folder } from './stacks/folder.ts';
import { type Command, PURPOSES, type Purpose } from './stacks/stack.ts';
import { commandsOf, type Manifests, type Unit } from './survey.ts';
import { fill, readTemplate } from './templates.ts';

const LABELS: Record<Purpose, string> = {
  install: 'Install',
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
function usableCommands({ folder, stacks }: Unit, from = folder): Command[] {
  return stacks.flatMap(({ commands, runFrom = folder }) => {
    const way = relative(from.path, runFrom.path);
    return way === '' ? commands : commands.map((command) => ({ ...command, line: `(cd ${way} && ${command.line})` }));
  });
}

function commandLines(commands: readonly Command[]): string[] {
  return byPurpose(commands).map(([label, spans]) => `- ${label}: ${spans}`);
}

function subprojectLine(root: Unit, unit: Unit): string {
  const parts = byPurpose(usableCommands(unit)).map(([label, spans]) => `${label.toLowerCase()} ${spans}`);
  return `- In ${code(`${relative(root.folder.path, unit.folder.path)}/`)}: ${parts.join('; ')}`;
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
    commands: [...commandLines(usableCommands(root)), ...below].join('\n'),
    layout: layoutLines(survey).join('\n'),
  });
}

/** Maven and Gradle build a package from the top. */
function workingFolder({ folder, stacks }: Unit, { root }: Manifests): Folder {
  return stacks.every(({ runFrom }) => runFrom === root.folder) ? root.folder : folder;
}

/** A package's commands, less the install that its workspace has done. None, where all are the tool's stock ones. */
export function ownCommands(unit: Unit, survey: Manifests): Command[] {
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
