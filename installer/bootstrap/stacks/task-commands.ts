// Tells what a task is for: by its name, or else by the program that it starts.

import { actsOnLiveService, isDeprecated, onlyReports, rewrites } from './effects.ts';
import { oneOf } from './patterns.ts';
import { type Command, command, isPlainWord, PURPOSES, type Purpose, type Stack } from './stack.ts';
import { isAliasOf, type Runner, stepsOf, type Task, toolsOf } from './task.ts';

/** The usual names, best first, and further ones such as `test:unit` for `test`. */
const NAMES: Record<Purpose, { usual: readonly string[]; variant?: RegExp }> = {
  // A target named `install` usually installs the program on the machine, so it counts only if its recipe installs
  // dependencies.
  install: { usual: ['setup', 'deps', 'install-deps', 'install-dev', 'dependencies'] },
  configure: { usual: [] },
  build: { usual: ['build', 'compile', 'bundle', 'all'], variant: /^(?:build|compile)-/ },
  test: {
    usual: ['test', 'tests', 'unit', 'unittest', 'spec', 'specs'],
    variant: /^tests?-|(?:^|-)(?:tests?|e2e)$/,
  },
  lint: { usual: ['lint', 'vet', 'clippy'], variant: /(?:^|-)lint(?:-|$)/ },
  typecheck: {
    usual: [
      'typecheck',
      'type-check',
      'check-types',
      'check-type',
      'types-check',
      'test-types',
      'lint-types',
      'tsc',
      'typing',
    ],
  },
  check: { usual: ['check', 'verify', 'validate', 'check-all', 'precommit'] },
  format: { usual: ['format', 'fmt', 'format-fix', 'fmt-fix', 'format-write'], variant: /^(?:format|fmt)-/ },
  run: { usual: ['dev', 'start', 'run', 'serve', 'develop'], variant: /^(?:dev|start|serve)-/ },
};

export const MOST_PER_PURPOSE = 3;
const MOST_NEEDS = 20;
const MOST_TASKS = 1000;

const FORMAT_CHECK = /^(?:(?:format|fmt|prettier)-check|check-(?:format(?:ting)?|fmt))$/;
/** Tasks that are private or retired, never end, rewrite files, leave the machine, or are not about the product. */
const UNWANTED = new RegExp(
  `^-|(?:^|-)${oneOf`
    watch ui debug fix update record baseline staged clean reset setup install deploy publish release push prod
    production staging live acceptance acc old legacy deprecated bench benchmarks? perf fuzz docker image docs? site
    website examples? status nightly generate regen`}(?:-|$)`,
);
const PREPARES = /\b(?:install|sync|hooks)\b/;
const UPGRADES = /\b(?:go get|(?:cargo|npm|pnpm|yarn|bundle|composer|poetry) (?:update|upgrade))\b| --upgrade(?! pip)/;
/** Tasks that run the ordinary tests with other flags. */
const SAME_TESTS = /(?:^|-)(?:cov|cover|coverage|ci|dev|only|all|verbose)$/;
/** Tests that may need services, a browser or much time. */
export const SPECIAL_TESTS =
  /(?<![a-z])(?:e2e|integration|system|smoke|browser|playwright|cypress|conformance|acceptance|live|slow)(?![a-z])/i;

/** `test:unit`, `test_unit` and `test-unit` are one name. */
function spelling(name: string): string {
  return name.toLowerCase().replace(/[:_./]/g, '-');
}

export function purposeOfName(name: string): Purpose | undefined {
  return PURPOSES.find((purpose) => NAMES[purpose].usual.includes(spelling(name)));
}

function checksFormat(task: Task): boolean {
  const steps = stepsOf(task);
  const reports = steps.some((step) => onlyReports(step) && /format|fmt|prettier|black|pint|fixer/.test(step));
  return FORMAT_CHECK.test(spelling(task.name)) || (reports && !steps.some(rewrites));
}

/** A task that generates files and then formats them is not for formatting. */
function isMainlyFor(task: Task, purpose: Purpose): boolean {
  const steps = stepsOf(task).filter((step) => !/^(?:echo|printf|set|cd|export) /.test(step));
  const count = toolsOf(task).filter((tool) => tool.purpose === purpose).length;
  return count > 0 && count >= (purpose === 'format' ? steps.length : steps.length / 2);
}

function guessedPurpose(task: Task): Purpose | undefined {
  const name = spelling(task.name);
  if (UNWANTED.test(name)) return undefined;
  if (FORMAT_CHECK.test(name)) return 'check';
  if (/(?:^|-)type-?check(?:-|$)/.test(name)) return 'typecheck';
  const byName = PURPOSES.find((purpose) => NAMES[purpose].variant?.test(name));
  // Some projects call every check a test, as in `test:lint`.
  if (byName && (byName !== 'test' || isMainlyFor(task, 'test'))) return byName;
  const byProgram = PURPOSES.findLast((purpose) => isMainlyFor(task, purpose));
  if (byProgram === 'lint' || byProgram === 'typecheck') return byProgram;
  if (byName) return checksFormat(task) ? 'check' : byName;
  if (name === 'ci' && byProgram !== 'test' && byProgram !== 'install') return 'check';
  // Many tasks install what they need before their real job, and some only hold a formatter's options.
  const isIdle = byProgram === 'format' && !stepsOf(task).some((step) => rewrites(step) || onlyReports(step));
  return byProgram === 'install' || isIdle ? undefined : byProgram;
}

function purposeOf(task: Task): Purpose | undefined {
  // A `dev` task may prepare the machine for development, and start nothing.
  const prepares =
    /^dev(?:elop)?$/.test(task.name) && stepsOf(task).length > 0 && stepsOf(task).every((step) => PREPARES.test(step));
  if (prepares) return isMainlyFor(task, 'install') ? 'install' : undefined;
  const installs =
    /^(?:install|init|sync|bootstrap)$/.test(task.name) && toolsOf(task).some((tool) => tool.purpose === 'install');
  const purpose = installs ? 'install' : (purposeOfName(task.name) ?? guessedPurpose(task));
  // An `all` target that lints runs every check, and is not a build.
  if (task.name === 'all' && task.needs.some((name) => purposeOfName(name) === 'lint')) return 'check';
  if (purpose === 'install' && UPGRADES.test(task.body)) return undefined;
  return purpose === 'format' && checksFormat(task) ? 'check' : purpose;
}

/** The tasks of its own runner that a task needs or calls. */
function startedBy(task: Task, { tasks, call }: Runner): Task[] {
  const called = stepsOf(task).flatMap((step) => {
    const start = call.exec(step);
    return start?.index === 0 ? step.slice(start[0].length).split(' ', 1) : [];
  });
  const names = new Set([...task.needs, ...called]);
  return tasks.filter(({ name }) => names.has(name)).slice(0, MOST_NEEDS);
}

function isFitToList(task: Task, runner: Runner): boolean {
  const reached = new Set([task]);
  for (const one of reached) {
    if (actsOnLiveService(one)) return false;
    if (reached.size < MOST_NEEDS) for (const next of startedBy(one, runner)) reached.add(next);
  }
  return !isDeprecated(task);
}

/** The command for a task, unless nobody should be told to run it. */
export function taskCommand(task: Task, runner: Runner, line = runner.lineOf(task.name)): Command | undefined {
  if (task.isHidden || !isPlainWord(task.name)) return undefined;
  const purpose = purposeOf(task);
  if (!purpose || !isFitToList(task, runner)) return undefined;
  // A server that the tests start is not the product.
  const servesTests = ({ name, needs }: Task): boolean => name === 'test' && needs.includes(task.name);
  if (purpose === 'run' && runner.tasks.some(servesTests)) return undefined;
  const listed = { ...command(purpose, line), task };
  const isVariant = !purposeOfName(task.name);
  if (purpose === 'lint') return { ...listed, isPartial: isVariant && stepsOf(task).some(rewrites) };
  if (purpose === 'check') return { ...listed, isPartial: isVariant && checksFormat(task) };
  if (purpose !== 'test') return listed;
  // Beside a plain `test`, a variant may need services or cost money.
  const isSpecial = SPECIAL_TESTS.test(task.name);
  const isPlain = !isVariant || task.name.includes('unit') || SAME_TESTS.test(spelling(task.name));
  const isAlone = !runner.tasks.some(({ name, isHidden }) => !isHidden && NAMES.test.usual.includes(name));
  return { ...listed, isCheck: !isSpecial && (isPlain || isAlone), isPartial: isSpecial };
}

export function isUsual({ purpose, task }: Command): boolean {
  return task !== undefined && purposeOfName(task.name) === purpose;
}

function choose(purpose: Purpose, commands: readonly Command[]): Command[] {
  const nameOf = ({ task }: Command): string => spelling(task?.name ?? '');
  const usual = NAMES[purpose].usual.flatMap((name) => commands.filter((each) => nameOf(each) === name));
  const others = commands.filter((each) => !usual.includes(each));
  const addsSomething = (each: Command): boolean =>
    purpose === 'test' ? !SAME_TESTS.test(nameOf(each)) : purpose === 'check' && each.isPartial === true;
  const chosen = (usual.length > 0 ? [...usual, ...others.filter(addsSomething)] : others).slice(0, MOST_PER_PURPOSE);
  return chosen.filter(
    ({ task }, index) =>
      !chosen.slice(0, index).some((earlier) => task && earlier.task && isAliasOf(task, earlier.task)),
  );
}

/** The few tasks worth listing, as commands. */
export function taskCommands(runner: Runner): Command[] {
  const commands = runner.tasks.slice(0, MOST_TASKS).flatMap((task) => taskCommand(task, runner) ?? []);
  return PURPOSES.flatMap((purpose) =>
    choose(
      purpose,
      commands.filter((each) => each.purpose === purpose),
    ),
  );
}

export function runnerStack(title: string, runner: Runner): Stack {
  return { title, runner, commands: taskCommands(runner) };
}
