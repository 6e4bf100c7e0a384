// Decides which commands get an allow rule: those that only check the code, in every task and script that they start.
import { dirname, join } from 'node:path';
import { matchesWildcard } from '../clients/claude/permissions/patterns.ts';
import { isVendored } from '../source-folders/folders.ts';
import { groupsBelow } from './describe.ts';
import { type ProjectScan, runnersAt, type Unit } from './scan.ts';
import { doesMoreThanCheck, onlyPrints, onlyReports, rewrites } from './stacks/effects.ts';
import type { Folder } from './stacks/folder.ts';
import { captures } from './stacks/stack.ts';
import { LONGEST_BODY, type Runner, stepsOf, type Task } from './stacks/task.ts';

type WorkingFolder = Pick<Unit, 'folder' | 'runners'>;

/** A task or a script, with the folder in which it runs. */
interface Job {
  task: Task;
  place: WorkingFolder;
  runner?: Runner;
}

/** A command that starts more tasks and scripts than this is not followed to its end, and so gets no rule. */
const MOST_JOBS = 500;

/** In a rule `*` is a wildcard, and a substitution could run anything. */
const NOT_LITERAL = /[*$()]/;
/** A step that runs the tasks of other folders. */
const GOES_ELSEWHERE =
  /\b(?:turbo|nx|lerna|workspaces?|cd)\b|\s(?:-[rCFw]|-ws|--(?:recursive|filter|prefix|cwd|dir|directory))\b/;
const NAMED_FOLDER = /(?:\bcd|\s-C|\s--(?:prefix|cwd|dir|directory))[ =]["']?([\w./-]+)/g;
const SCRIPT = /(?<![\w./-])((?:\.{0,2}[\w-]*\/)+[\w-]+|[\w./-]+\.(?:sh|bash|[cm]?[jt]s|py|rb|php))(?![\w./-])/g;
const INTERPRETER = /\b(?:node|tsx|ts-node|bun|python3?|ruby|php|(?:ba)?sh|source) +(?:-\S+ +)*(\S+)/g;
/** These scripts only download and start their build tool, so their text is not inspected. */
const WRAPPERS = ['mvnw', 'gradlew'];
/** Runners whose tasks dotrig does not read. */
const UNREAD =
  /^(?:\S+ ){0,8}?(?:tox|nox|melos|poe|invoke|hatch run|hk|cargo (?:xtask|make)|mage|gulp|grunt|wireit)(?: |$)/;

/** Linters that their own config can tell to fix what they find. */
const FIXES_BY_CONFIG: [program: RegExp, files: string[], setting: RegExp][] = [
  [/\bruff\b(?! format|.*--(?:no-fix|diff))/, ['pyproject.toml', 'ruff.toml', '.ruff.toml'], /^fix *= *true/m],
  [/\bgolangci-lint run\b(?!.*--fix=false)/, ['.golangci.yml', '.golangci.yaml'], /^ +fix: *true/m],
  [/\brubocop\b/, ['.rubocop'], /(?:^|\s)(?:-[aAx]\b|--auto-?correct)/],
  [/\bstandardrb\b(?!.*--no-fix)/, ['.standard.yml'], /^fix: *true/m],
];

function fixesByConfig(step: string, folder: Folder): boolean {
  return FIXES_BY_CONFIG.some(
    ([program, files, setting]) =>
      program.test(step) &&
      folder.upwards().some((above) => files.some((file) => setting.test(above.peek(file) ?? ''))),
  );
}

/** Goes by the task's name, to catch a formatter whose program dotrig does not know. */
function isFixer(task: Task): boolean {
  return /^(?:format|fmt)$|(?:^|[-:_])fix$/.test(task.name) && !stepsOf(task).some(onlyReports);
}

function named(names: readonly string[], place: WorkingFolder, runner: Runner): Job[] {
  const isNamed = (task: Task): boolean =>
    names.some(
      (name) => matchesWildcard(name, task.name) || task.aliases?.some((alias) => matchesWildcard(alias, name)),
    );
  return runner.tasks.filter(isNamed).map((task) => ({ task, place, runner }));
}

/** Any word after a runner's name may name a task, even inside the quoted argument of a helper. */
function calledBy(step: string, place: WorkingFolder): Job[] {
  return place.runners.flatMap((runner) => {
    const start = step.search(runner.starters ?? runner.call);
    if (start === -1) return [];
    const words = captures(step.slice(start), /[\s"'=](?:npm:|pnpm:|yarn:)?([^\s"',()]+)/g);
    // pnpm takes a regular expression, such as `/^lint:/`.
    const names = words.map((word) => word.replace(/^\/\^?([\w:-]*).*\/$/, '$1*'));
    return named(names, place, runner);
  });
}

/** A path after a variable, as in `$DIR/lint.sh`, starts at the project's folder or beside the calling script. */
function possiblePaths(path: string, { task, runner }: Job): string[] {
  const rest = path.replace(/^[A-Z_]*\//, '');
  return [path, rest, join(runner ? '.' : dirname(task.name), rest)].map((reading) => join(reading));
}

/** The project's scripts that a step runs. A file that is only passed to a linter does not count. */
function scriptsIn(step: string, place: WorkingFolder, caller: Job): Job[] {
  const interpreted = captures(step, INTERPRETER).map((path) => join(path));
  const paths = new Set(captures(step, SCRIPT).flatMap((path) => possiblePaths(path, caller)));
  return [...paths].flatMap((name) => {
    const text = name.split('/').some(isVendored) || WRAPPERS.includes(name) ? undefined : place.folder.peek(name);
    const isScript = interpreted.includes(name) || /(?:^|\/)(?:scripts?|tools?|bin)\/|\.(?:ba)?sh$/.test(name);
    if (text === undefined || !(isScript || text.startsWith('#!'))) return [];
    // `spawn("prettier", ["-w"])` then reads as the command that it runs.
    const body = /\.(?:[cm]?[jt]s|py|rb)$/.test(name) ? text.replace(/["'], *\[?["']/g, ' ') : text;
    return { task: { name, body, needs: [] }, place };
  });
}

/** The folders that a task names, as in `make -C src`. New ones are added to `places`. */
function foldersNamed({ task, place }: Job, places: Map<Folder, WorkingFolder>): WorkingFolder[] {
  const folders = new Set(captures(task.body, NAMED_FOLDER).flatMap((path) => place.folder.at(path) ?? []));
  return [...folders].map((folder) => {
    const found = places.get(folder) ?? { folder, runners: runnersAt(folder) };
    places.set(folder, found);
    return found;
  });
}

function onlyChecks(line: string, unit: Unit, units: readonly Unit[]): boolean {
  // Without a name, Rake runs its default task.
  const body = line.replace(/\brake$/, 'rake default');
  const jobs: Job[] = [{ task: { name: '', body, needs: [] }, place: unit }];
  const known = new Map(units.map((one): [Folder, WorkingFolder] => [one.folder, one]));
  const seen = new Set<Task | string>();
  for (const job of jobs) {
    const { task, place: here, runner } = job;
    const id = runner ? task : `${here.folder.path}\n${task.name}`;
    if (seen.has(id)) continue;
    if (seen.add(id).size > MOST_JOBS || task.body.length >= LONGEST_BODY) return false;
    // A library may define a prerequisite, such as `rubocop:autocorrect`. Only its name shows what it does.
    if (runner && (isFixer(task) || task.needs.some((name) => name.includes(':') && rewrites(name)))) return false;
    if (runner) jobs.push(...named(task.needs, here, runner));
    const near = [here, ...foldersNamed(job, known)];
    const places = GOES_ELSEWHERE.test(task.body) ? [...new Set([...near, ...units])] : near;
    for (const step of stepsOf(task).filter((one) => !onlyPrints(one))) {
      if (doesMoreThanCheck(step) || UNREAD.test(step) || fixesByConfig(step, here.folder)) return false;
      jobs.push(...places.flatMap((place) => calledBy(step, place)));
      jobs.push(...near.flatMap((place) => scriptsIn(step, place, job)));
    }
  }
  return true;
}

/** A rule applies in every folder, so a command line must be a pure check in each folder that it is listed for. */
export function allowedLines(scan: ProjectScan): string[] {
  const units = [scan.root, ...scan.packages, ...scan.subprojects];
  const verdicts = new Map<string, boolean>();
  for (const group of [{ units: [scan.root], commands: scan.root.commands }, ...groupsBelow(scan)]) {
    for (const { line, isCheck } of group.commands) {
      const isSafe = isCheck && !NOT_LITERAL.test(line) && group.units.every((unit) => onlyChecks(line, unit, units));
      verdicts.set(line, isSafe && verdicts.get(line) !== false);
    }
  }
  return [...verdicts].flatMap(([line, isSafe]) => (isSafe ? line : []));
}
