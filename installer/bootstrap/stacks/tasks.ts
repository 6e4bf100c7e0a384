// Tells what a package script, a Make target or a just recipe is for: by its name, or else by the program it starts.
import { type Command, command, isPlainWord, PURPOSES, type Purpose } from './stack.ts';
import { isAliasOf, onlyChecks, stepsOf, type Task } from './task.ts';

interface Signs {
  /** Best first. */
  names: readonly string[];
  /** Further names, such as `test:unit` for `test`. */
  variant?: RegExp;
  program?: RegExp;
}

const SIGNS: Record<Purpose, Signs> = {
  // A target named `install` usually installs the program on the machine, so only its recipe can vouch for it.
  install: {
    names: ['setup', 'deps', 'install-deps', 'install-dev', 'dependencies'],
    program:
      /^(?:npm ci|(?:npm|pnpm|yarn|bun|poetry|bundle) install(?! -g)|uv sync|pip3? install -[er]|go mod download)\b/,
  },
  build: {
    names: ['build', 'compile', 'bundle', 'all'],
    variant: /^(?:build|compile)-/,
    program: /^(?:(?:vite|next|nuxt|astro|ng|go|cargo) build|webpack(?! serve|-)|rollup|esbuild|tsup|tsdown)\b/,
  },
  test: {
    names: ['test', 'tests', 'unit', 'unittest', 'spec', 'specs'],
    variant: /^tests?-|(?:^|-)(?:tests?|e2e)$/,
    program: /^(?:vitest|jest|mocha|ava|pytest|node --test|(?:bun|go|cargo|playwright) test|cargo nextest)\b/,
  },
  lint: {
    names: ['lint', 'vet', 'clippy'],
    variant: /(?:^|-)lint(?:-|$)/,
    program: /^(?:eslint|oxlint|stylelint|biome (?:lint|check|ci)|ruff check|flake8|golangci-lint run|shellcheck)\b/,
  },
  typecheck: {
    names: ['typecheck', 'type-check', 'check-types', 'check-type', 'types-check', 'test-types', 'lint-types'],
    variant: /^type-?check-/,
    program: /^(?:(?:vue-)?tsc\b.*--noEmit|svelte-check|mypy|pyright)\b/,
  },
  check: { names: ['check', 'verify', 'validate', 'format-check', 'fmt-check', 'prettier-check'] },
  format: {
    names: ['format', 'fmt'],
    variant: /^(?:format|fmt)-/,
    program: /^(?:prettier\b.*(?:--write|-w)|ruff format|black|gofmt -w|cargo fmt)\b/,
  },
  run: {
    names: ['dev', 'start', 'run', 'serve', 'develop'],
    variant: /^(?:dev|start|serve)-/,
    program: /^(?:vite$|(?:vite|next|nuxt|astro) dev|ng serve|nodemon|uvicorn|(?:go|cargo) run)\b/,
  },
};

const MOST_PER_PURPOSE = 3;

/** Tasks that are private, never end, rewrite files, reach beyond the working copy, or are not about the product. */
const UNWANTED =
  /^-|(?:^|-)(?:watch|ui|debug|fix|update|staged|clean|deploy|publish|release|prod|push|docs?|examples?)(?:-|$)/;
/** The plain tests once more, with other flags. */
const SAME_TESTS = /-(?:cov|coverage|ci|dev|only|all)$/;

/** `test:unit`, `test_unit` and `test-unit` are one name. */
function spelling(task: Task): string {
  return task.name.toLowerCase().replace(/[:_./]/g, '-');
}

function startsProgram(task: Task, program: RegExp | undefined): boolean {
  return stepsOf(task).some((step) => program?.test(step));
}

function purposeOf(task: Task): Purpose | undefined {
  const name = spelling(task);
  const named = PURPOSES.find((purpose) => SIGNS[purpose].names.includes(name));
  if (named) return named;
  if (UNWANTED.test(name)) return undefined;
  return (
    PURPOSES.find((purpose) => SIGNS[purpose].variant?.test(name)) ??
    PURPOSES.findLast((purpose) => startsProgram(task, SIGNS[purpose].program))
  );
}

/** Tasks with a usual name, best first, and those without. */
function byName(tasks: readonly Task[], purpose: Purpose): [usual: Task[], others: Task[]] {
  const usual = SIGNS[purpose].names.flatMap((name) => tasks.filter((task) => spelling(task) === name));
  return [usual, tasks.filter((task) => !usual.includes(task))];
}

/** The tasks to list for a purpose. Beside a plain `test`, a variant is not main: it may need services or cost money. */
function choose(purpose: Purpose, tasks: readonly Task[]): { task: Task; isMain: boolean }[] {
  const [usual, others] = byName(tasks, purpose);
  const addsSomething = (task: Task): boolean => purpose === 'test' && !SAME_TESTS.test(spelling(task));
  const chosen = usual.length > 0 ? [...usual, ...others.filter(addsSomething)] : others;
  return chosen
    .slice(0, MOST_PER_PURPOSE)
    .filter((task, index) => !chosen.slice(0, index).some((earlier) => isAliasOf(task, earlier)))
    .map((task) => ({ task, isMain: usual.length === 0 || usual.includes(task) }));
}

/** The few tasks worth listing, as commands. */
export function taskCommands(tasks: readonly Task[], lineOf: (name: string) => string): Command[] {
  const grouped = new Map<Purpose | undefined, Task[]>(PURPOSES.map((purpose) => [purpose, []]));
  for (const task of tasks) if (!task.isHidden && isPlainWord(task.name)) grouped.get(purposeOf(task))?.push(task);
  return PURPOSES.flatMap((purpose) =>
    choose(purpose, grouped.get(purpose) ?? []).map(({ task, isMain }) => {
      const listed = command(purpose, lineOf(task.name));
      return { ...listed, isCheck: listed.isCheck && isMain && onlyChecks(task, tasks) };
    }),
  );
}
