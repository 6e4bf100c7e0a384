import type { Environment } from '../context.ts';
import { searchPath } from '../disk/programs.ts';
import { workTreeOf } from '../disk/repository.ts';
import { attempt, errorCode } from '../errors.ts';

const TIME_LIMIT_SECONDS = 3;

/** Its message is a clause that can follow "because". */
export class GitFailure extends Error {}

export type GitSettings = [name: string, value: string][];

const NO_PROGRAMS: GitSettings = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', '/dev/null'],
  ['log.showSignature', 'false'],
];

/** Runs a git command that only reads: no lock, no network, no program named by the repository. */
export function readGit(env: Environment, cwd: string, args: string[], more: GitSettings = []): string {
  // Loaded on demand: the guard and the status line seldom need it, and it would add a tenth to their time.
  const { spawnSync } = require('node:child_process') as typeof import('node:child_process');
  const settings = [...NO_PROGRAMS, ...more];
  // `-c name=value` cannot carry a name that holds `=`, and a repository chooses the names of its filters.
  const overrides = settings.flatMap(([name, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, name],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  // Git reads those variables from version 2.31 on; the flags serve the older ones.
  const flags = settings.flatMap(([name, value]) => (name.includes('=') ? [] : ['-c', `${name}=${value}`]));
  const result = spawnSync('git', [...flags, ...args], {
    cwd,
    env: {
      ...env,
      ...Object.fromEntries(overrides),
      GIT_CONFIG_COUNT: String(settings.length),
      GIT_OPTIONAL_LOCKS: '0',
      GIT_NO_LAZY_FETCH: '1',
      GIT_ALLOW_PROTOCOL: '',
      PATH: searchPath(env, workTreeOf(cwd)),
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: TIME_LIMIT_SECONDS * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 32 * 1024 * 1024,
  });
  if (result.status === 0) return result.stdout;
  if (errorCode(result.error) === 'ETIMEDOUT') throw new GitFailure(`git took over ${TIME_LIMIT_SECONDS} seconds`);
  const complaint = result.error?.message ?? (result.stderr.split('\n', 1)[0] || `status ${result.status}`);
  throw new GitFailure(`git failed (${complaint})`);
}

/** Undefined if git fails. */
export function askGit(env: Environment, cwd: string, args: string[]): string | undefined {
  return attempt(() => readGit(env, cwd, args));
}
