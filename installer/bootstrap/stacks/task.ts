// A package script, a Make target or the like, and the tool that runs it.
import { entriesOf, type Table } from '../../formats/config.ts';
import { type Tool, toolOf } from './tools.ts';

export interface Task {
  name: string;
  body: string;
  /** The tasks that the tool runs along with it: prerequisites, or `pre` and `post` scripts. */
  needs: string[];
  /** Further names by which other tasks may call it. `*` stands for any text. */
  aliases?: string[];
  /** Its description, or the comment above it. */
  note?: string;
  /** Other tasks may call it, but it is not meant to be run directly. */
  isHidden?: boolean;
}

export interface Runner {
  tasks: Task[];
  /** What stands before the name of a task, such as `npm run `. */
  call: RegExp;
  /** Further programs that start its tasks by name. */
  starters?: RegExp;
  /** Whether each further word names a task, rather than an argument. */
  takesMany?: boolean;
  lineOf(name: string): string;
}

/** Only the start of a longer task is read, so such a task never gets an allow rule. */
export const LONGEST_BODY = 32_768;
export const LONGEST_VALUE = 200;

/** Each command of the body. A recipe is a template and not yet shell, so no shell parser is asked. */
export function stepsOf({ body }: Pick<Task, 'body'>): string[] {
  return body
    .slice(0, LONGEST_BODY)
    .replaceAll('\\\n', ' ')
    .split(/\n|&&|\|\||;/)
    .map((step) => step.trim().replace(/^[@-]+/, ''))
    .filter((step) => step !== '' && !step.startsWith('#'));
}

/** A task's `dir` and `env` as steps. A variable can make a test write files or reach a service. */
export function setUpSteps({ dir, env }: Table): string[] {
  const exports = entriesOf(env).flatMap(([name, value]) =>
    typeof value === 'object' ? [] : `export ${name}=${value}`,
  );
  return typeof dir === 'string' ? [`cd ${dir}`, ...exports] : exports;
}

/** Expands the variables of a recipe. The first group of `reference` is a variable's name. */
export function withVariables(body: string, reference: RegExp, valueOf: (name: string) => string | undefined): string {
  return body
    .slice(0, LONGEST_BODY)
    .replace(reference, (written, name: string) => valueOf(name)?.slice(0, LONGEST_VALUE) ?? written)
    .slice(0, LONGEST_BODY);
}

export function toolsOf(task: Task): Tool[] {
  return stepsOf(task).flatMap((step) => toolOf(step.replace(/^(?:(?:cross-env|env|\w+=\S*) +)+/, '')) ?? []);
}

export function isAliasOf(task: Task, other: Task): boolean {
  return stepsOf(task).length === 0 && task.needs.length === 1 && task.needs[0] === other.name;
}
