import type { Folder } from './folder.ts';
import { captures, type Stack } from './stack.ts';
import { LONGEST_BODY, type Task, withVariables } from './task.ts';
import { runnerStack } from './task-commands.ts';

const STRING = /'''[\s\S]*?'''|"""[\s\S]*?"""|```[\s\S]*?```/g;
/** A parameter's default may hold a colon or a space. */
const DEFAULT_VALUE = /(?<!:)= *(?:'[^']*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\([^()]*\))/g;
const RECIPE = /^@?([A-Za-z_][\w-]*)((?: [^:]*)?):(?!=)([^#]*)/;
const VARIABLE = /^(?:export +)?([\w-]+) *:= *(.*)/gm;
const PARAMETER = /([\w-]+)=('[^']*'|"[^"]*")/g;
const REFERENCE = /\{\{ *([\w-]+) *\}\}/g;
const ALIAS = /^alias +([\w-]+) *:= *([\w-]+)/gm;
const MOST_IMPORTS = 20;
const LONGEST_HEAD = 1000;

/** Whether the recipe runs with no arguments: each parameter has a default, or takes any number. */
function needsNoArgument(parameters: string): boolean {
  return parameters.split(/\s+/).every((word) => word === '' || word.startsWith('*') || word.includes('='));
}

function valuesIn(text: string, assignment: RegExp): Map<string, string> {
  return new Map([...text.matchAll(assignment)].map(([, name = '', value = '']) => [name, value.replace(/["']/g, '')]));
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
  let parameters = new Map<string, string>();
  const variables = valuesIn(text, VARIABLE);
  const valueOf = (name: string): string | undefined => parameters.get(name) ?? variables.get(name);
  for (const line of text.replace(STRING, "''").split('\n')) {
    if (/^[#[]/.test(line)) {
      above += `${line}\n`;
      continue;
    }
    if (/^(?:\s|$)/.test(line)) {
      if (current && current.body.length < LONGEST_BODY) current.body += `${withVariables(line, REFERENCE, valueOf)}\n`;
    } else {
      current = parseHead(line, above);
      parameters = valuesIn(current ? line.slice(0, LONGEST_HEAD) : '', PARAMETER);
      // One recipe may be written once for each operating system.
      if (current && !recipes.has(current.name)) recipes.set(current.name, current);
    }
    above = '';
  }
  for (const [alias, name] of valuesIn(text, ALIAS)) {
    const recipe = recipes.get(name);
    if (recipe) (recipe.aliases ??= []).push(alias);
  }
  return [...recipes.values()];
}

/** A module's recipes are not listed, but top-level recipes may call them. */
function moduleRecipes(folder: Folder, text: string): Task[] {
  return [...text.matchAll(/^mod\?? +([\w-]+)(?: +["']([^"'\n]+))?/gm)]
    .slice(0, MOST_IMPORTS)
    .flatMap(([, name, path = name]) => [`${path}`, `${name}.just`, `${path}/mod.just`, `${path}/justfile`])
    .flatMap((path) => parseRecipes(folder.peek(path) ?? ''))
    .map((recipe) => ({ ...recipe, isHidden: true }));
}

export function detectJust(folder: Folder): Stack | undefined {
  const name = folder.files.find((file) => /^\.?justfile$/i.test(file));
  const text = name && folder.text(name);
  if (!text) return undefined;
  const imported = captures(text, /^import\?? +["']([^"'\n]+)/gm).slice(0, MOST_IMPORTS);
  const own = parseRecipes([text, ...imported.flatMap((path) => folder.peek(path) ?? [])].join('\n'));
  const tasks = [...own, ...moduleRecipes(folder, text)];
  return runnerStack('just', { tasks, call: /\bjust /, lineOf: (recipe) => `just ${recipe}` });
}
