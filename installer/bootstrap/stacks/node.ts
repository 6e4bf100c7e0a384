import { asTable, asText, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { parseJson } from '../../formats/json/parse.ts';
import { type Folder, firstFile } from './folder.ts';
import { findMembers } from './members.ts';
import { type Command, command, type Stack } from './stack.ts';
import type { Runner, Task } from './task.ts';
import { taskCommands } from './task-commands.ts';
import { parseYaml } from './yaml.ts';

const MANAGERS = ['pnpm', 'bun', 'yarn', 'npm'] as const;
type Manager = (typeof MANAGERS)[number];

const LOCKFILES: Record<Manager, string[]> = {
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  bun: ['bun.lock', 'bun.lockb'],
  yarn: ['yarn.lock'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};

/** A script that only prints or exits, such as the test script of `npm init`. */
const PLACEHOLDER_STEP = /^(?:(?:echo|exit)\b[^|>`$]*|true|false|:|)$/;
/** Scripts that the package manager runs by itself. */
const LIFECYCLE = /^(?:install|prepare|dependencies|version|(?:pre|post)(?:install|pack|publish|publishOnly|version))$/;

/** A package.json with none of these only tells Node how to load the files beside it. */
const PROJECT_KEYS = ['name', 'description', 'scripts', 'dependencies', 'devDependencies', 'packageManager'];

function manifestOf(folder: Folder): Table | undefined {
  return folder.read('package.json', parseJson);
}

/**
 * The nearest folder with a sign of a manager decides. `packageManager` wins; among lockfiles, prefer a manager in use.
 */
function managerOf(folder: Folder, programs: ReadonlySet<string>): Manager {
  const used = MANAGERS.filter((name) => programs.has(name));
  for (const above of folder.upwards()) {
    const manifest = manifestOf(above);
    const declared = asText(manifest?.packageManager ?? valueAt(manifest, ['devEngines', 'packageManager', 'name']));
    const manager =
      MANAGERS.find((name) => name === declared?.split('@')[0]) ??
      [...used, ...MANAGERS].find((name) => firstFile(above, LOCKFILES[name]));
    if (manager) return manager;
  }
  // Projects also run Bun just to test on another runtime, and npm just to install their real manager.
  return used.find((name) => name !== 'bun' || used.length === 1) ?? 'npm';
}

function isPlaceholder(body: string): boolean {
  const steps = body.replace(/"[^"$`]*"|'[^']*'/g, '""').split(/&&|;/);
  return steps.every((step) => PLACEHOLDER_STEP.test(step.trim()));
}

function scriptsOf(manifest: Table | undefined): Task[] {
  const scripts = asTable(manifest?.scripts);
  return Object.entries(scripts).flatMap(([name, body]) => {
    if (typeof body !== 'string') return [];
    const hooked = /^(?:pre|post)(.+)/.exec(name)?.[1];
    const isHook = LIFECYCLE.test(name) || (hooked !== undefined && Object.hasOwn(scripts, hooked));
    return { name, body, needs: [`pre${name}`, `post${name}`], isHidden: isHook || isPlaceholder(body) };
  });
}

function scriptLine(manager: Manager, name: string): string {
  // `bun test` is Bun's own runner, and any other bare name could be one of the manager's commands.
  const hasShortForm = manager !== 'bun' && (name === 'test' || name === 'start');
  return hasShortForm ? `${manager} ${name}` : `${manager} run ${name}`;
}

function workspaceGlobs(folder: Folder, manifest: Table | undefined): string[] {
  const { workspaces } = manifest ?? {};
  return textsOf((folder.read('pnpm-workspace.yaml', parseYaml) ?? asTable(workspaces)).packages ?? workspaces);
}

/** What may stand before the name of a script. */
const CALLS: Record<Manager, RegExp> = {
  npm: /\bnpm (?:run(?:-script)?(?: -s| --silent| --if-present)* |(?=test|start))/,
  pnpm: /\bpnpm (?:run )?/,
  yarn: /\byarn (?:run )?/,
  bun: /\bbun (?:run |(?!test\b|build\b))/,
};

/** Whatever may start a script from within another. */
const STARTERS = /\b(?:npm|pnpm|yarn|bun|nr|node --run|run-[sp]|npm-run-all2?|concurrently|turbo|nx|lerna)\b/;

function runnerOf(folder: Folder, manager: Manager, lineOf = (name: string) => scriptLine(manager, name)): Runner {
  return { tasks: scriptsOf(manifestOf(folder)), call: CALLS[manager], starters: STARTERS, lineOf };
}

/** Yarn is missing because its form differs between versions, and the oldest fails on a package without the script. */
const IN_EVERY_PACKAGE: Partial<Record<Manager, (name: string) => string>> = {
  npm: (name) => `npm run ${name} --workspaces --if-present`,
  pnpm: (name) => `pnpm -r run ${name}`,
  bun: (name) => `bun run --filter '*' ${name}`,
};

/** The scripts that are worth running in every package. Each is named as its purpose is. */
const SHARED_SCRIPTS = ['build', 'test', 'lint', 'typecheck'] as const;

/** Commands that run a script in every package, for each purpose that the root has no script for. */
function workspaceCommands(manager: Manager, members: readonly Folder[], own: readonly Command[]): Command[] {
  const lineOf = IN_EVERY_PACKAGE[manager];
  if (!lineOf) return [];
  const commands = members.flatMap((member) => taskCommands(runnerOf(member, manager, lineOf)));
  return SHARED_SCRIPTS.filter((name) => !own.some(({ purpose, isPartial }) => purpose === name && !isPartial))
    .filter((name) => commands.some(({ line }) => line === lineOf(name)))
    .map((name) => command(name, lineOf(name)));
}

const EXEC: Record<Manager, string> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };
const TEST_PROGRAMS = { vitest: 'vitest run', jest: 'jest', mocha: 'mocha' };

/** For a package that depends on a test program, and has no script to start it. */
function unscriptedTests(manager: Manager, manifest: Table | undefined): Command[] {
  const found = Object.entries(TEST_PROGRAMS).find(([name]) => valueAt(manifest, ['devDependencies', name]));
  return found ? [command('test', `${EXEC[manager]} ${found[1]}`)] : [];
}

function isAboutProduct({ purpose, task }: Command): boolean {
  const isForDocs = /\b(?:vitepress|vuepress|docusaurus|mkdocs|hugo|antora|markdownlint|typedoc)\b/.test(
    task?.body ?? '',
  );
  return ['build', 'test', 'run'].includes(purpose) && !isForDocs;
}

export function detectNode(folder: Folder, programs: ReadonlySet<string>): Stack | undefined {
  const manifest = manifestOf(folder);
  const members = findMembers(folder, workspaceGlobs(folder, manifest), 'package.json');
  if (members.length === 0 && PROJECT_KEYS.every((key) => manifest?.[key] === undefined)) return undefined;

  const manager = managerOf(folder, programs);
  const install = manager === 'npm' && firstFile(folder, LOCKFILES.npm) ? 'npm ci' : `${manager} install`;
  const runner = runnerOf(folder, manager);
  const own = taskCommands(runner);
  const commands = [...own, ...workspaceCommands(manager, members, own)];
  const lacksTests = members.length === 0 && !commands.some(({ purpose }) => purpose === 'test');
  if (lacksTests) commands.push(...unscriptedTests(manager, manifest));
  const { name, description, bin } = manifest ?? {};
  return {
    title: `Node (${manager})`,
    language: 'node',
    name: asText(name),
    description: asText(description),
    commands: [command('install', install), ...commands],
    runner,
    isToolingOnly: !commands.some(isAboutProduct),
    members,
    entryPoints: textsOf([bin ?? null, ...Object.values(asTable(bin))]),
  };
}
