// What CI runs on every change: GitHub Actions, GitLab CI and CircleCI.

import { posix } from 'node:path';
import {
  asTable,
  ConfigError,
  entriesOf,
  isTable,
  itemsOf,
  type Table,
  textOf,
  textsOf,
  type Value,
  valueAt,
} from '../../formats/config.ts';
import type { Folder } from '../stacks/folder.ts';
import { oneOf } from '../stacks/patterns.ts';
import { parseYaml } from '../stacks/yaml.ts';
import { type Mention, mentionsIn } from './mentions.ts';

interface Step {
  script: string;
  /** Relative to the top of the repository. */
  directory: string;
}

const MAX_CHARACTERS = 1024 * 1024;
const MOST_STEPS = 2000;

const ON_EVERY_CHANGE = ['pull_request', 'merge_group', 'push', 'workflow_call'];
/** Workflows and jobs that do not check the product in the way that a contributor would. */
const NOT_A_CHECK = new RegExp(
  `(?<![a-z])${oneOf`
    release publish deploy docs? pages website bench(?:marks?)? perf nightly fuzz\w* codeql autofix examples? live
    acceptance staging windows win32 wasm msrv miri sanitizers? downstream ecosystem third[-_]party`}(?![a-z])`,
  'i',
);
const CHECKS_AND_SHIPS = /^(?:ci|tests?|build)[-_](?:and[-_])?(?:release|publish|deploy)/;
const TESTS_AND_MORE = /^tests?[-_]and[-_]|[-_]and[-_]tests?$/;
const MAIN = /(?<![a-z])(?:ci|tests?|build)(?![a-z])/i;
/** A secret other than those that only upload a report or fetch packages. */
const SERVICE_SECRET =
  /\bsecrets\.(?!\w*(?:GITHUB|GH_|CODECOV|COVERALLS|SONAR|TURBO|NX_|NPM|GRADLE|DEVELOCITY|CACHE))/i;

/** Actions that stand for a command. */
const ACTIONS = new Map([
  ['golangci/golangci-lint-action', 'golangci-lint run'],
  ['pre-commit/action', 'pre-commit run --all-files'],
]);

function isOtherJob(id: string): boolean {
  return NOT_A_CHECK.test(id) && !TESTS_AND_MORE.test(id);
}

function usesService({ env, environment }: Table): boolean {
  return environment !== undefined || entriesOf(env).some(([, value]) => SERVICE_SECRET.test(textOf(value)));
}

function runsOnEveryChange({ on }: Table): boolean {
  if (on === undefined) return true;
  const events = isTable(on) ? Object.keys(on) : textsOf([on].flat());
  const { tags, branches } = asTable(asTable(on).push);
  return events.some((event) => ON_EVERY_CHANGE.includes(event) && (event !== 'push' || !tags || branches));
}

/** The path at which a job checks the project out. Undefined if the job checks out only other repositories. */
function checkoutOf(steps: readonly Table[]): string | undefined {
  const checkouts = steps
    .filter(({ uses }) => textOf(uses).startsWith('actions/checkout'))
    .map((step) => asTable(step.with));
  const own = checkouts.find(({ repository }) => repository === undefined || textOf(repository).includes('github.'));
  return own || checkouts.length === 0 ? textOf(own?.path) : undefined;
}

function jobSteps(workflow: Table, job: Table): Step[] {
  const usual = [job, workflow].map((table) => valueAt(table, ['defaults', 'run', 'working-directory'])).find(Boolean);
  const steps = itemsOf(job.steps).map(asTable);
  const checkout = checkoutOf(steps);
  if (checkout === undefined) return [];
  return steps
    .filter((step) => step.if !== false && !usesService(step))
    .map((step) => {
      const inputs = asTable(step.with);
      const action = textOf(step.uses).split('@')[0] ?? '';
      const retried = action.endsWith('/retry') ? inputs.command : undefined;
      const directory = textOf(step['working-directory'] ?? inputs['working-directory'] ?? usual);
      return {
        script: textOf(step.run ?? retried ?? ACTIONS.get(action)),
        directory: posix.relative(`/${checkout}`, `/${directory}`),
      };
    });
}

function parseWorkflow(text: string): Step[] {
  const workflow = parseYaml(text);
  if (Object.keys(workflow).length > 0 && !isTable(workflow.jobs)) throw new ConfigError('it has no table of jobs');
  if (!runsOnEveryChange(workflow)) return [];
  return entriesOf(workflow.jobs).flatMap(([id, value]) => {
    const job = asTable(value);
    const isLeftOut =
      isOtherJob(id) || textOf(job['runs-on']).startsWith('windows') || job.if === false || usesService(job);
    return isLeftOut ? [] : jobSteps(workflow, job);
  });
}

function jobsIn(jobs: Value | undefined): Table[] {
  return entriesOf(jobs)
    .filter(([id]) => !isOtherJob(id))
    .map(([, job]) => asTable(job));
}

function parseGitLab(text: string): Step[] {
  return jobsIn(parseYaml(text))
    .filter((job) => job.when !== 'manual' && !usesService(job))
    .map(({ before_script: before = [], script = [] }) => ({
      script: textsOf([before, script].flat().flat()).join('\n'),
      directory: '',
    }));
}

function parseCircle(text: string): Step[] {
  return jobsIn(parseYaml(text).jobs)
    .flatMap(({ steps }) => itemsOf(steps).map((step) => asTable(step).run))
    .map((run) => ({ script: textOf(asTable(run).command ?? run), directory: textOf(asTable(run).working_directory) }));
}

function gitHubSteps(folder: Folder | undefined): Step[] {
  const names = folder?.files.filter((name) => /\.ya?ml$/.test(name)) ?? [];
  let room = MAX_CHARACTERS;
  const parse = (text: string): Step[] => {
    room -= text.length;
    if (room < 0) throw new ConfigError('the workflows are over 1 MiB together, so dotrig reads no more of them');
    return parseWorkflow(text);
  };
  return [...new Set([...names.filter((name) => MAIN.test(name)), ...names])].flatMap((name) => {
    // A workflow that is left out is still parsed, so that a broken one is reported.
    const steps = room < 0 ? [] : (folder?.read(name, parse) ?? []);
    return NOT_A_CHECK.test(name) && !CHECKS_AND_SHIPS.test(name) ? [] : steps;
  });
}

export function workflowMentions(top: Folder): Mention[] {
  const steps = [
    ...gitHubSteps(top.at('.github/workflows')),
    ...(top.read('.gitlab-ci.yml', parseGitLab) ?? []),
    ...(top.at('.circleci')?.read('config.yml', parseCircle) ?? []),
  ];
  return steps
    .filter(({ script }) => script !== '')
    .slice(0, MOST_STEPS)
    .flatMap(({ script, directory }) => mentionsIn(script, top.at(directory)));
}
