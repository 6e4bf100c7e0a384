import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import type { Environment } from '../../context.ts';
import { searchPath } from '../../disk/programs.ts';
import { errorCode } from '../../errors.ts';

/** Runs a formatter. Throws when it cannot start or runs out of time. */
export type Run = (args: string[], input?: Buffer) => SpawnSyncReturns<Buffer>;

function endProcessGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

export function runnerOf(program: string, cwd: string, env: Environment, deadline: number): Run {
  // In its own process group, a timeout also ends the real program behind a launcher script. Node's types lack
  // `detached` for spawnSync, hence the spread.
  const ownGroup = { detached: true };
  return (args, input) => {
    const result = spawnSync(program, args, {
      ...ownGroup,
      cwd,
      env: { ...env, PATH: `${searchPath(env)}:${dirname(process.execPath)}`, RUSTUP_AUTO_INSTALL: '0' },
      input,
      timeout: Math.max(1, deadline - Date.now()),
      killSignal: 'SIGKILL',
      maxBuffer: 64 * 1024 * 1024,
    });
    if (errorCode(result.error) === 'ETIMEDOUT') {
      endProcessGroup(result.pid);
      throw new Error(`${program} ran out of time`);
    }
    // A formatter need not read the text of a file that it ignores.
    if (result.error && errorCode(result.error) !== 'EPIPE') throw result.error;
    return result;
  };
}
