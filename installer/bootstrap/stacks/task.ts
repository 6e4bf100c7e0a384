// A package script, a Make target or the like, and the tool that runs it.
import { type Tool, toolOf } from './tools.ts';

export interface Task {
  name: string;
  body: string;
  /** The tasks that the tool runs along with it: prerequisites, or `pre` and `post` scripts. */
  needs: string[];
  /** Its description, or the comment above it. */
  note?: string;
  /** Others may run it, but it is not for people to run. */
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

/** Of a longer task only the start is read, and so it is never taken for a mere check. */
export const LONGEST_BODY = 32_768;

/** Each command of the body. A recipe is a template and not yet shell, so no shell parser is asked. */
export function stepsOf({ body }: Pick<Task, 'body'>): string[] {
  return body
    .slice(0, LONGEST_BODY)
    .replaceAll('\\\n', ' ')
    .split(/\n|&&|\|\||;/)
    .map((step) => step.trim().replace(/^[@-]+/, ''))
    .filter((step) => step !== '' && !step.startsWith('#'));
}

export function toolsOf(task: Task): Tool[] {
  return stepsOf(task).flatMap((step) => toolOf(step.replace(/^(?:(?:cross-env|env|\w+=\S*) +)+/, '')) ?? []);
}

export function isAliasOf(task: Task, other: Task): boolean {
  return stepsOf(task).length === 0 && task.needs.length === 1 && task.needs[0] === other.name;
}
