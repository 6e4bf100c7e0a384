import { spawnSync } from 'node:child_process';
import { lstatSync, rmSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../context.ts';
import { findProgram } from '../disk/programs.ts';
import { errorCode, explained, Refusal } from '../errors.ts';
import { closeStateFolder, listStateFolder, openStateFolder } from './state.ts';

// Each run writes a file named after its process, and goes ahead only if no other such file belongs to a live process.
// A dead run's file can thus be removed at once and without a race. proper-lockfile has to wait for it to go stale.
const LOCK_NAME = /^lock\.(\d+)$/;
const WAIT_MS = 30_000;
const CLOCK_SLACK_SECONDS = 5;

/** Whether the process has ended without being reaped, or is younger than the lock and so has a reused number. */
function isZombieOrReused({ env }: Context, pid: number, lockAgeMs: number): boolean {
  const ps = findProgram(env, 'ps');
  if (!ps) return false;
  const answer = spawnSync(ps, ['-o', 'stat=', '-o', 'etime=', '-p', String(pid)], { encoding: 'utf8' }).stdout ?? '';
  const [, state, days = 0, hours = 0, minutes, seconds] =
    /(\S+) +(?:(\d+)-)?(?:(\d+):)?(\d+):(\d+)/.exec(answer) ?? [];
  const ageSeconds = ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds);
  return state !== undefined && (state.startsWith('Z') || (ageSeconds + CLOCK_SLACK_SECONDS) * 1000 < lockAgeMs);
}

function isHeld(context: Context, path: string, pid: number): boolean {
  const ageMs = Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (ageMs > (uptime() + CLOCK_SLACK_SECONDS) * 1000) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  return !isZombieOrReused(context, pid, ageMs);
}

function otherLiveLock(context: Context): string | undefined {
  const { stateDir } = context;
  for (const name of listStateFolder(stateDir)) {
    const pid = Number(LOCK_NAME.exec(name)?.[1]);
    if (!pid || pid === process.pid) continue;
    if (isHeld(context, join(stateDir, name), pid)) return join(stateDir, name);
    rmSync(join(stateDir, name), { force: true });
  }
  return undefined;
}

async function acquire(context: Context, own: string): Promise<void> {
  const deadline = Date.now() + WAIT_MS;
  for (;;) {
    openStateFolder(context);
    try {
      writeFileSync(own, '');
    } catch (error) {
      // A run that just ended took the empty state folder with it.
      if (errorCode(error) === 'ENOENT' && Date.now() < deadline) continue;
      throw error;
    }
    const otherRun = otherLiveLock(context);
    if (otherRun === undefined) return;
    rmSync(own);
    if (Date.now() > deadline) {
      const next = 'Wait for it to end. If no dotrig is running, delete this file.';
      throw new Refusal('another dotrig is making changes', next, { path: otherRun });
    }
    await new Promise((wake) => setTimeout(wake, 20 + Math.random() * 80));
  }
}

/** Runs `work` while no other dotrig writes. */
export async function withLock<Result>(context: Context, work: () => Promise<Result>): Promise<Result> {
  const own = join(context.stateDir, `lock.${process.pid}`);
  try {
    await acquire(context, own);
    return await work();
  } catch (error) {
    throw explained(error, context.stateDir);
  } finally {
    release(context, own);
  }
}

function release(context: Context, own: string): void {
  try {
    rmSync(own, { force: true });
    closeStateFolder(context);
  } catch {
    // The outcome of the work matters more, and the next run clears the lock of a process that has ended.
  }
}
