import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import type { Context } from './context.ts';
import { findProgram, searchPath } from './disk/programs.ts';
import { statOf } from './disk/real.ts';
import { workTreeOf } from './disk/repository.ts';
import { isRoot } from './engine/owner.ts';
import { errorCode, Refusal } from './errors.ts';

export interface GitResult {
  ok: boolean;
  stdout: string;
  /** What git said went wrong, on one line. */
  complaint: string;
}

// Set when dotrig runs inside a git hook or alias; they would turn git towards that repository.
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

function projectsAround(context: Context, folder: string): (string | undefined)[] {
  return [folder, context.cwd].map(workTreeOf);
}

export function findGit(context: Context, folder: string): string | undefined {
  return findProgram(context.env, 'git', ...projectsAround(context, folder));
}

/** Root gives a clone in another user's home to that user. With SUDO_UID, git trusts that user's repositories. */
function actingFor({ env, home }: Context): { SUDO_UID?: string } {
  const owner = isRoot() && env.SUDO_UID === undefined ? statOf(home)?.uid : undefined;
  return owner ? { SUDO_UID: String(owner) } : {};
}

/** Runs the user's git in `folder`. `env` adds variables. It takes no optional lock, and runs no hook. */
export function git(context: Context, folder: string, args: readonly string[], env = {}): GitResult {
  const projects = projectsAround(context, folder);
  const program = findProgram(context.env, 'git', ...projects);
  if (!program)
    throw new Refusal(
      'git is not on PATH',
      'Install git, then run again. dotrig does not use a git that lies inside the repository.',
    );
  const own = {
    PATH: searchPath(context.env, ...projects),
    GIT_OPTIONAL_LOCKS: '0',
    ...actingFor(context),
  };
  const inherited = Object.entries(context.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const unattended = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', SSH_ASKPASS: '', GCM_INTERACTIVE: 'never' };
  const options = {
    env: { ...Object.fromEntries(inherited), ...own, ...(!context.interactive && unattended), ...env },
    // ssh asks on the controlling terminal whatever stdin is; a session of its own has none.
    detached: !context.interactive,
    // In Codex's sandbox Node cannot close a child's stdin, so a pipe would leave git waiting.
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  } satisfies SpawnSyncOptions & { detached: boolean };
  const inert = ['-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];
  const result = spawnSync(program, ['-C', folder, ...inert, ...args], options);

  // Output past `maxBuffer` counts as a failure of git.
  if (result.error && errorCode(result.error) !== 'ENOBUFS') throw result.error;
  const lines = result.stderr.split('\n').filter((line) => line.trim() !== '');
  const complaint = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines[0] ?? '';
  return {
    ok: result.status === 0 && !result.error,
    stdout: result.stdout,
    complaint: complaint.replace(/^(fatal|error): /, ''),
  };
}

/** What git printed, trimmed. A failure is a refusal that names the repository. */
export function gitOutput(context: Context, folder: string, args: readonly string[], env = {}): string {
  const { ok, stdout, complaint } = git(context, folder, args, env);
  if (ok) return stdout.trim();
  throw new Refusal(`git ${args[0]} failed: ${complaint}`, 'Fix the problem with git, then run again.', {
    path: folder,
  });
}

/** The files of a work tree that differ from its commit, relative to its top. */
export function uncommitted(context: Context, root: string, untracked: 'all' | 'no', ...flags: string[]): string[] {
  // `git diff` would rewrite the index, and a preview must write nothing.
  const args = ['status', '--porcelain', '-z', '--no-renames', `--untracked-files=${untracked}`, ...flags];
  return gitOutput(context, root, args)
    .split('\0')
    .flatMap((line) => line.replace(/^ ?\S+ +/, '') || []);
}

/** The names go on git's command line, which has a limit. */
const NAMES_AT_ONCE = 500;

/** Sorts names, which are relative to `folder` and need not exist, by how git would list them. Without git all are untracked. */
export function byGitStatus(
  context: Context,
  folder: string,
  names: readonly string[],
): Record<'ignored' | 'untracked', string[]> {
  if (names.length === 0 || !findGit(context, folder)) return { ignored: [], untracked: [...names] };
  const tracked = new Set(git(context, folder, ['ls-files', '-z']).stdout.split('\0'));
  const printed = new Set<string>();
  for (let start = 0; start < names.length; start += NAMES_AT_ONCE) {
    const args = ['-c', 'core.quotePath=false', 'check-ignore', '--', ...names.slice(start, start + NAMES_AT_ONCE)];
    for (const line of git(context, folder, args).stdout.split('\n')) printed.add(line);
  }
  // git quotes a name that holds a quote or a backslash.
  const isIgnored = (name: string): boolean => printed.has(name) || printed.has(JSON.stringify(name));
  return {
    ignored: names.filter(isIgnored),
    untracked: names.filter((name) => !isIgnored(name) && !tracked.has(name)),
  };
}
