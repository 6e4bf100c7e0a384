import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../errors.ts';

export interface Launch {
  /** The program and any arguments that come before the client's own. */
  command: readonly [string, ...string[]];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Readonly<Record<string, string>> & { HOME: string; PATH: string };
  timeoutMs?: number;
  /** Ends the client early. It runs in a group of its own, which Ctrl-C does not reach. */
  signal?: AbortSignal;
}

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

const DEFAULT_TIMEOUT_MS = 60_000;

/** The group may have ended already. */
function killGroup(pid: number | undefined): void {
  if (pid !== undefined) attempt(() => process.kill(-pid, 'SIGKILL'));
}

/** Runs a client with closed stdin, in a process group of its own so that the time limit ends its hooks too. */
export async function launch(how: Launch, args: readonly string[], extraEnv = {}): Promise<Exit> {
  const { command, cwd, env, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = how;
  // Codex cannot create its helper programs when home lies under TMPDIR.
  const temp = mkdtempSync(join(tmpdir(), 'dotrig-client-'));
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd,
    env: { ...env, TMPDIR: temp, XDG_RUNTIME_DIR: temp, ...extraEnv },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const outcome: Exit = { code: null, stdout: '', stderr: '', timedOut: false };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (outcome.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (outcome.stderr += text));
  const stop = (): void => {
    killGroup(child.pid);
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const timer = setTimeout(() => {
    outcome.timedOut = true;
    stop();
  }, timeoutMs);
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    outcome.code = await new Promise((done, fail) => child.on('close', done).on('error', fail));
    return outcome;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    killGroup(child.pid);
    rmSync(temp, { recursive: true, force: true, maxRetries: 3 });
  }
}
