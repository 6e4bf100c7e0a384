import type { Folder } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import type { Task } from './task.ts';
import { runnerStack } from './tasks.ts';

const STRING = /'''[\s\S]*?'''|"""[\s\S]*?"""|```[\s\S]*?```/g;
/** A parameter's default may hold a colon or a space. */
const DEFAULT_VALUE = /(?<!:)= *(?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\([^()]*\))/g;
const RECIPE = /^@?([A-Za-z_][\w-]*)((?: [^:]*)?):(?!=)([^#]*)/;
const MOST_IMPORTS = 20;

/** Whether the recipe runs with no arguments: each parameter has a default, or takes any number. */
function needsNoArgument(parameters: string): boolean {
  return parameters.split(/\s+/).every((word) => word === '' || word.startsWith('*') || word.includes('='));
}

/** `above` is the comments and attributes that stand before the recipe. */
function parseHead(line: string, above: string): Task | undefined {
  const [, name, parameters = '', dependencies = ''] = RECIPE.exec(line.replace(DEFAULT_VALUE, '=')) ?? [];
  if (name === undefined) return undefined;
  const isPrivate = /^\[(?:.*[, ])?(?:private|confirm)[\](, ]/m.test(above);
  const isHidden = isPrivate || name.startsWith('_') || !needsNoArgument(parameters);
  return { name, body: '', needs: captures(dependencies, /([\w-]+)/g), note: above, isHidden };
}

function parseRecipes(text: string): Task[] {
  const recipes = new Map<string, Task>();
  let current: Task | undefined;
  let above = '';
  for (const line of text.replace(STRING, "''").split('\n')) {
    if (/^[#[]/.test(line)) {
      above += `${line}\n`;
      continue;
    }
    if (/^(?:\s|$)/.test(line)) {
      if (current) current.body += `${line}\n`;
    } else {
      current = parseHead(line, above);
      // One recipe may be written once for each operating system.
      if (current && !recipes.has(current.name)) recipes.set(current.name, current);
    }
    above = '';
  }
  return [...recipes.values()];
}

export function detectJust(folder: Folder): Stack | undefined {
  const name = folder.files.find((file) => /^\.?justfile$/i.test(file));
  const text = name && folder.text(name);
  if (!text) return undefined;
  const imported = captures(text, /^import\?? +["']([^"'\n]+)/gm).slice(0, MOST_IMPORTS);
  const tasks = parseRecipes([text, ...imported.flatMap((path) => folder.peek(path) ?? [])].join('\n'));
  return runnerStack('just', { tasks, call: /\bjust /, lineOf: (recipe) => `just ${recipe}` });
}
