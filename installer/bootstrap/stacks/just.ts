import type { Folder } from './folder.ts';
import type { Stack } from './stack.ts';
import { type Task, taskCommands } from './tasks.ts';

const STRING = /'''[\s\S]*?'''|"""[\s\S]*?"""|```[\s\S]*?```/g;
/** A parameter's default may hold a colon or a space. */
const DEFAULT_VALUE = /(?<!:)= *(?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\([^()]*\))/g;
const RECIPE = /^@?([A-Za-z_][\w-]*)((?: [^:]*)?):(?!=)/;

/** Whether the recipe runs with no arguments: each parameter has a default, or takes any number. */
function needsNoArgument(parameters: string): boolean {
  return parameters.split(/\s+/).every((word) => word === '' || word.startsWith('*') || word.includes('='));
}

function parseRecipes(text: string): Task[] {
  const recipes: Task[] = [];
  let current: Task | undefined;
  let isPrivate = false;
  for (const line of text.replace(STRING, "''").split('\n')) {
    if (/^(?:\s|#|$)/.test(line)) {
      if (current && !line.startsWith('#')) current.body += `${line}\n`;
    } else if (line.startsWith('[')) {
      isPrivate ||= /[[, ]private[\], ]/.test(line);
    } else {
      const [, name, parameters = ''] = RECIPE.exec(line.replace(DEFAULT_VALUE, '=')) ?? [];
      current = name === undefined ? undefined : { name, body: '' };
      const isPublic = !isPrivate && !name?.startsWith('_');
      // One recipe may be written once for each operating system.
      const isNew = !recipes.some((recipe) => recipe.name === name);
      if (current && isPublic && isNew && needsNoArgument(parameters)) recipes.push(current);
      isPrivate = false;
    }
  }
  return recipes;
}

export function detectJust(folder: Folder): Stack | undefined {
  const name = folder.files.find((file) => /^\.?justfile$/i.test(file));
  const recipes = name === undefined ? undefined : folder.read(name, parseRecipes);
  return recipes && { title: 'just', commands: taskCommands(recipes, (recipe) => `just ${recipe}`) };
}
