import type { Folder } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import type { Task } from './task.ts';
import { taskCommands } from './tasks.ts';

const STRING = /'''[\s\S]*?'''|"""[\s\S]*?"""|```[\s\S]*?```/g;
/** A parameter's default may hold a colon or a space. */
const DEFAULT_VALUE = /(?<!:)= *(?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\([^()]*\))/g;
const RECIPE = /^@?([A-Za-z_][\w-]*)((?: [^:]*)?):(?!=)([^#]*)/;

/** Whether the recipe runs with no arguments: each parameter has a default, or takes any number. */
function needsNoArgument(parameters: string): boolean {
  return parameters.split(/\s+/).every((word) => word === '' || word.startsWith('*') || word.includes('='));
}

function parseHead(line: string, isPrivate: boolean): Task | undefined {
  const [, name, parameters = '', dependencies = ''] = RECIPE.exec(line.replace(DEFAULT_VALUE, '=')) ?? [];
  if (name === undefined) return undefined;
  const isHidden = isPrivate || name.startsWith('_') || !needsNoArgument(parameters);
  return { name, body: '', needs: captures(dependencies, /([\w-]+)/g), isHidden };
}

function parseRecipes(text: string): Task[] {
  const recipes = new Map<string, Task>();
  let current: Task | undefined;
  let isPrivate = false;
  for (const line of text.replace(STRING, "''").split('\n')) {
    if (/^(?:\s|#|$)/.test(line)) {
      if (current && !line.startsWith('#')) current.body += `${line}\n`;
    } else if (line.startsWith('[')) {
      isPrivate ||= /[[, ]private[\], ]/.test(line);
    } else {
      current = parseHead(line, isPrivate);
      // One recipe may be written once for each operating system.
      if (current && !recipes.has(current.name)) recipes.set(current.name, current);
      isPrivate = false;
    }
  }
  return [...recipes.values()];
}

export function detectJust(folder: Folder): Stack | undefined {
  const name = folder.files.find((file) => /^\.?justfile$/i.test(file));
  const recipes = name === undefined ? undefined : folder.read(name, parseRecipes);
  return recipes && { title: 'just', commands: taskCommands(recipes, (recipe) => `just ${recipe}`) };
}
