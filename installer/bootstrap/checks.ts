// Which commands may run without a prompt: those that only report, along with all that they set off.
import { matchesWildcard } from '../clients/claude/permissions/patterns.ts';
import { isVendored } from '../source-folders/folders.ts';
import { groupsBelow } from './describe.ts';
import { doesMoreThanCheck, onlyReports } from './stacks/effects.ts';
import { type Folder, hasFile } from './stacks/folder.ts';
import { captures } from './stacks/stack.ts';
import { LONGEST_BODY, type Runner, stepsOf, type Task } from './stacks/task.ts';
import type { Manifests, Unit } from './survey.ts';

/** A task or a script, in the place where it runs. */
interface Job {
  task: Task;
  unit: Unit;
  runner?: Runner;
}

/** A command that sets off more than this is not followed to its end, and so is not allowed. */
const MOST_JOBS = 500;

/** In a rule `*` is a wildcard, and a substitution could run anything. */
const NOT_LITERAL = /[*$()]/;
/** A step that runs the tasks of other folders. */
const GOES_ELSEWHERE =
  /\b(?:turbo|nx|lerna|workspaces?|cd)\b|\s(?:-[rCFw]|-ws|--(?:recursive|filter|prefix|cwd|dir|directory))\b/;
const SCRIPT = /(?<![\w./-])((?:\.{0,2}[\w-]*\/)+[\w-]+|[\w./-]+\.(?:sh|bash|[cm]?[jt]s|py|rb))(?![\w./-])/g;
/** Runners whose tasks dotrig does not read. */
const UNREAD = /^(?:\S+ ){0,8}?(?:tox|nox|melos|poe|invoke|hatch run|hk|cargo (?:xtask|make)|mage|gulp|grunt)(?: |$)/;

/** Linters that their own config can tell to fix what they find. */
const FIXES_BY_CONFIG: [program: RegExp, files: string[], setting: RegExp][] = [
  [/\bruff\b(?! format|.*--(?:no-fix|diff))/, ['pyproject.toml', 'ruff.toml', '.ruff.toml'], /^fix *= *true/m],
  [/\bgolangci-lint run\b(?!.*--fix=false)/, ['.golangci.yml', '.golangci.yaml'], /^ +fix: *true/m],
  [/\bstandardrb\b(?!.*--no-fix)/, ['.standard.yml'], /^fix: *true/m],
];

function fixesByConfig(step: string, folder: Folder): boolean {
  return FIXES_BY_CONFIG.some(
    ([program, files, setting]) =>
      program.test(step) &&
      folder.upwards().some((above) => files.some((file) => setting.test(above.peek(file) ?? ''))),
  );
}

/** Its name gives it away where its program is not known. */
function isFixer(task: Task): boolean {
  return /^(?:format|fmt)$|(?:^|[-:_])fix$/.test(task.name) && !stepsOf(task).some(onlyReports);
}

function named(names: readonly string[], unit: Unit, runner: Runner): Job[] {
  const isNamed = (task: Task): boolean => names.some((name) => matchesWildcard(name, task.name));
  return runner.tasks.filter(isNamed).map((task) => ({ task, unit, runner }));
}

/** Any word after a runner's name may name a task, even inside the quoted argument of a helper. */
function calledBy(step: string, unit: Unit): Job[] {
  return unit.runners.flatMap((runner) => {
    const start = step.search(runner.starters ?? runner.call);
    if (start === -1) return [];
    const words = captures(step.slice(start), /[\s"'=](?:npm:|pnpm:|yarn:)?([^\s"',()]+)/g);
    // pnpm takes a regular expression, such as `/^lint:/`.
    const names = words.map((word) => word.replace(/^\/\^?([\w:-]*).*\/$/, '$1*'));
    return named(names, unit, runner);
  });
}

function scriptsIn(step: string, unit: Unit): Job[] {
  return captures(step, SCRIPT)
    .filter((path) => !path.split('/').some(isVendored) && hasFile(unit.folder, path))
    .map((path) => ({ name: path, body: unit.folder.peek(path) ?? '', needs: [] }))
    .filter(({ name, body }) => body.startsWith('#!') || /(?:^|\/)(?:scripts?|tools?|bin)\/|\.(?:ba)?sh$/.test(name))
    .map((task) => ({ task, unit }));
}

function onlyChecks(line: string, unit: Unit, units: readonly Unit[]): boolean {
  // Without a name, Rake runs its default task.
  const body = line.replace(/\brake$/, 'rake default');
  const jobs: Job[] = [{ task: { name: '', body, needs: [] }, unit }];
  const seen = new Set<string>();
  for (const { task, unit: here, runner } of jobs) {
    const id = [here.folder.path, runner?.lineOf(task.name) ?? task.name].join('\n');
    if (seen.has(id)) continue;
    if (seen.add(id).size > MOST_JOBS || task.body.length >= LONGEST_BODY) return false;
    if (runner && isFixer(task)) return false;
    if (runner) jobs.push(...named(task.needs, here, runner));
    const places = GOES_ELSEWHERE.test(task.body) ? units : [here];
    for (const step of stepsOf(task)) {
      if (doesMoreThanCheck(step) || UNREAD.test(step) || fixesByConfig(step, here.folder)) return false;
      jobs.push(...places.flatMap((place) => calledBy(step, place)), ...scriptsIn(step, here));
    }
  }
  return true;
}

/** A rule does not name a folder, so a line has to be a check wherever the instructions list it. */
export function allowedLines(survey: Manifests): string[] {
  const units = [survey.root, ...survey.packages, ...survey.subprojects];
  const verdicts = new Map<string, boolean>();
  for (const group of [{ units: [survey.root], commands: survey.root.commands }, ...groupsBelow(survey)]) {
    for (const { line, isCheck } of group.commands) {
      const isSafe = isCheck && !NOT_LITERAL.test(line) && group.units.every((unit) => onlyChecks(line, unit, units));
      verdicts.set(line, isSafe && verdicts.get(line) !== false);
    }
  }
  return [...verdicts].flatMap(([line, isSafe]) => (isSafe ? line : []));
}
