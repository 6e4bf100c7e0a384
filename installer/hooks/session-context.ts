import { namesIn } from '../disk/real.ts';
import { workTreeOf } from '../disk/repository.ts';
import { attempt } from '../errors.ts';
import { readProjectOptions, readUserOptions } from '../options/hooks.ts';
import { contractHome } from '../paths.ts';
import { askGit, readGit } from './git.ts';
import { filtersOff } from './git-cache.ts';
import { type HookContext, isClaudeCode } from './io.ts';
import { oneLine } from './one-line.ts';
import { configuredFolders, currentBranch, projectFolders } from './repository.ts';

const MAX_BYTES = 1000;
const MAX_FILES = 8;
const MAX_COMMITS = 3;
const MAX_LINE_LENGTH = 72;

const STACK_MARKERS: [name: string, file: RegExp][] = [
  ['Node.js', /^package\.json$/],
  ['TypeScript', /^tsconfig\.json$/],
  ['npm', /^package-lock\.json$/],
  ['pnpm', /^pnpm-lock\.yaml$/],
  ['Yarn', /^yarn\.lock$/],
  ['Bun', /^bun\.lockb?$/],
  ['Deno', /^deno\.jsonc?$/],
  ['Python', /^(pyproject\.toml|requirements\.txt|setup\.py|Pipfile)$/],
  ['uv', /^uv\.lock$/],
  ['Poetry', /^poetry\.lock$/],
  ['Go', /^go\.(mod|work)$/],
  ['Rust', /^Cargo\.toml$/],
  ['Ruby', /^Gemfile$/],
  ['PHP', /^composer\.json$/],
  ['Maven', /^pom\.xml$/],
  ['Gradle', /^(build|settings)\.gradle(\.kts)?$/],
  ['.NET', /\.(slnx?|[cf]sproj)$/],
  ['Swift', /^Package\.swift$/],
  ['Elixir', /^mix\.exs$/],
  ['CMake', /^CMakeLists\.txt$/],
  ['Make', /^Makefile$/],
  ['Docker', /^(Dockerfile|(docker-)?compose\.ya?ml)$/],
];

function stackOf(folders: string[]): string[] {
  const files = folders.flatMap(namesIn);
  return STACK_MARKERS.filter(([, marker]) => files.some((file) => marker.test(file))).map(([name]) => name);
}

/**
 * The session note's `git status` will not do here: it lists an untracked folder file by file, which would crowd the other
 * changes out. Undefined if git fails, and below a home that is kept in git, where git would list all the home's files.
 */
function changedFiles(context: HookContext, top: string): string[] | undefined {
  if (!projectFolders(context).includes(top)) return undefined;
  const { env } = context;
  const args = ['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=dirty'];
  return attempt(() => readGit(env, top, args, filtersOff(env, top)).split('\0').filter(Boolean));
}

function describeRepository(context: HookContext, top: string): string[] {
  const { env, cwd } = context;
  const names = stackOf([top, cwd]);
  const stack = names.length > 0 ? [`Stack: ${names.join(', ')}`] : [];
  // Claude Code sends its model the branch, the status and the last commits itself.
  if (isClaudeCode(context)) return stack;
  const branch = currentBranch(env, top);
  const changed = changedFiles(context, top);
  // An empty folder called `.git`, or a work tree whose repository is gone.
  if (branch === undefined && changed === undefined) return [];
  const log = askGit(env, top, ['log', `-${MAX_COMMITS}`, '--no-color', '--format=%h %s']) ?? '';
  const commits = log.split('\n').filter(Boolean);
  const item = (text: string): string => `  ${oneLine(text, MAX_LINE_LENGTH)}`;

  const lines = [`Git branch: ${oneLine(branch ?? 'unknown', MAX_LINE_LENGTH)}`, ...stack];
  if (commits.length > 0) lines.push('Last commits:', ...commits.map(item));
  if (changed?.length === 0) lines.push('Changed files: none');
  if (changed?.length) lines.push(`Changed files (${changed.length}):`, ...changed.slice(0, MAX_FILES).map(item));
  return lines;
}

/** The other hooks print nothing when all is well, so the start hook is the one to report an invalid option. */
function describeBrokenOptions(context: HookContext): string[] {
  const folders = configuredFolders(projectFolders(context), context.cwd);
  const readings = [readUserOptions(context.configFile), ...folders.map(readProjectOptions)];
  const [problem] = readings.flatMap(({ problems }) => problems);
  if (!problem) return [];
  const place = contractHome(context.home, problem.path) + (problem.line ? `:${problem.line}` : '');
  return [
    `Tell the user that dotrig's hooks ignore invalid options in ${oneLine(`${place}: ${problem.message}`, 200)}`,
  ];
}

/** What the model is told at the start of a session. */
export function sessionContext(context: HookContext): string {
  const top = workTreeOf(context.cwd);
  const lines = [...describeBrokenOptions(context), ...(top ? describeRepository(context, top) : [])];
  while (Buffer.byteLength(lines.join('\n')) >= MAX_BYTES) lines.pop();
  return lines.join('\n');
}
