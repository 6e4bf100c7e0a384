import { ConfigError, type Table, textsOf, type Value, valueAt } from '../../formats/config.ts';
import { lineNumber } from '../../formats/edit/text.ts';
import { parseJson } from '../../formats/json/parse.ts';
import { type Folder, firstFile } from './folder.ts';
import { findMembers } from './members.ts';
import { asTable, asText, type Command, command, type Stack } from './stack.ts';
import type { Task } from './task.ts';
import { taskCommands } from './tasks.ts';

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

/** The nearest folder that says decides. Its `packageManager` beats a lockfile, which may be a stray one. */
function managerOf(folder: Folder): Manager {
  for (const above of folder.upwards()) {
    const manifest = manifestOf(above);
    const declared = asText(manifest?.packageManager ?? valueAt(manifest, ['devEngines', 'packageManager', 'name']));
    const manager =
      MANAGERS.find((name) => name === declared?.split('@')[0]) ??
      MANAGERS.find((name) => firstFile(above, LOCKFILES[name]));
    if (manager) return manager;
  }
  return 'npm';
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

function parseWorkspaceYaml(text: string): string[] {
  const { parseDocument } = require('yaml') as typeof import('yaml');
  const document = parseDocument(text, { prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error) throw new ConfigError('it is not valid YAML', lineNumber(text, error.pos[0]));
  try {
    return textsOf(asTable(document.toJS() as Value).packages);
  } catch {
    throw new ConfigError('an alias in it cannot be resolved; a glob that starts with `*` needs quotes');
  }
}

function workspaceGlobs(folder: Folder, manifest: Table | undefined): string[] {
  const { workspaces } = manifest ?? {};
  return folder.read('pnpm-workspace.yaml', parseWorkspaceYaml) ?? textsOf(asTable(workspaces).packages ?? workspaces);
}

/** Yarn is missing because its form differs between versions, and the oldest fails on a package without the script. */
const IN_EVERY_PACKAGE: Partial<Record<Manager, (name: string) => string>> = {
  npm: (name) => `npm run ${name} --workspaces --if-present`,
  pnpm: (name) => `pnpm -r run ${name}`,
  bun: (name) => `bun run --filter '*' ${name}`,
};

/** The scripts that are worth running in every package. Each is named as its purpose is. */
const SHARED_SCRIPTS = ['build', 'test', 'lint', 'typecheck'] as const;

/** For the purposes that the root has no script for. */
function workspaceCommands(manager: Manager, members: readonly Folder[], own: readonly Command[]): Command[] {
  const lineOf = IN_EVERY_PACKAGE[manager];
  if (!lineOf) return [];
  const commands = members.flatMap((member) => taskCommands(scriptsOf(manifestOf(member)), lineOf));
  return SHARED_SCRIPTS.filter((name) => !own.some(({ purpose }) => purpose === name)).flatMap((name) => {
    const inMembers = commands.filter(({ line }) => line === lineOf(name));
    const isCheck = inMembers.every((each) => each.isCheck);
    return inMembers.length > 0 ? command(name, lineOf(name), isCheck) : [];
  });
}

export function detectNode(folder: Folder): Stack | undefined {
  const manifest = manifestOf(folder);
  const members = findMembers(folder, workspaceGlobs(folder, manifest), 'package.json');
  if (members.length === 0 && PROJECT_KEYS.every((key) => manifest?.[key] === undefined)) return undefined;

  const manager = managerOf(folder);
  const install = manager === 'npm' && firstFile(folder, LOCKFILES.npm) ? 'npm ci' : `${manager} install`;
  const own = taskCommands(scriptsOf(manifest), (name) => scriptLine(manager, name));
  const { name, description, bin } = manifest ?? {};
  return {
    title: `Node (${manager})`,
    name: asText(name),
    description: asText(description),
    commands: [command('install', install), ...own, ...workspaceCommands(manager, members, own)],
    members,
    entryPoints: textsOf([bin ?? null, ...Object.values(asTable(bin))]),
  };
}
