// A package script, a Make target or a just recipe, and what running it sets off.
import { captures } from './stack.ts';

export interface Task {
  name: string;
  body: string;
  /** The tasks that the tool runs along with it: prerequisites, or `pre` and `post` scripts. */
  needs: string[];
  /** Others may run it, but it is not for people to run. */
  isHidden?: boolean;
}

const LAUNCHER = /^(?:[@-]+|\w+=\S* +|(?:npx|bunx|cross-env|pnpm exec|uv run|poetry run|python3? -m) +)*/;
const RUNNER = /^(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|concurrently|make|\$[({]MAKE[)}]|just) /;

const DOES_MORE_THAN_CHECK =
  /(?:\s--|:)(?:fix|write|watch(?:All)?)(?![\w=-])|(?:^|\s)(?:sudo|deploy|publish|push)(?![\w./-])/;
/** Formatters that rewrite with `-w`, and those that rewrite unless told not to. */
const REWRITES =
  /^(?:gofmt|gofumpt|goimports|prettier|shfmt)\b.* -w\b|^(?:go fmt|cargo fmt|ruff format|black|isort)\b(?!.* --(?:check|diff))/;

/** Each command of the body, from the name of its program on. */
export function stepsOf({ body }: Task): string[] {
  return body
    .split(/\n|&&/)
    .map((step) => step.trim().replace(LAUNCHER, ''))
    .filter((step) => step !== '');
}

/** The words that may name a task which this one runs. */
function callsOf(task: Task): string[] {
  const calls = stepsOf(task).filter((step) => RUNNER.test(step));
  return [...task.needs, ...calls.flatMap((step) => captures(step, /[\s"'](?:npm:)?([^\s"';]+)/g))];
}

export function isAliasOf(task: Task, other: Task): boolean {
  return stepsOf(task).length === 0 && task.needs.length === 1 && task.needs[0] === other.name;
}

/** Whether neither the task nor any that it sets off rewrites files, never ends or reaches beyond the working copy. */
export function onlyChecks(task: Task, tasks: readonly Task[]): boolean {
  const byName = new Map(tasks.map((each) => [each.name, each]));
  const reached = new Set([task]);
  for (const current of reached) {
    if (DOES_MORE_THAN_CHECK.test(current.body) || stepsOf(current).some((step) => REWRITES.test(step))) return false;
    for (const called of callsOf(current).flatMap((name) => byName.get(name) ?? [])) reached.add(called);
  }
  return true;
}
