// A machine with an administrator. The sandbox's `etc/` is laid over /etc in a private mount namespace, so no file ever
// reaches the real one.
import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI } from './sandbox.ts';

export const MANAGED_SETTINGS = 'etc/claude-code/managed-settings.json';
export const SYSTEM_CONFIG = 'etc/codex/config.toml';
export const MANAGED_CONFIG = 'etc/codex/managed_config.toml';
export const REQUIREMENTS = 'etc/codex/requirements.toml';

/** The overlay is read-only. Each client's folder is bound over it, so that a test sees what is written there. */
const MOUNT = `mount -t overlay overlay -o "lowerdir=$0:/etc" /etc || exit 99
for name in claude-code codex; do [ ! -d "$0/$name" ] || mount --bind "$0/$name" "/etc/$name" || exit 99; done
exec "$@"`;

const unshareArgs = (etc, command) => ['--mount', '--propagation', 'private', 'sh', '-c', MOUNT, etc, ...command];

function tryToMount() {
  const empty = mkdtempSync(join(tmpdir(), 'dotrig-etc-'));
  const { status } = spawnSync('unshare', unshareArgs(empty, ['true']), { env: { PATH: '/usr/bin:/bin' } });
  rmSync(empty, { recursive: true });
  return status === 0;
}

/** It takes Linux, and root. */
export const canManage = tryToMount();

/** The command that runs another on the managed machine. */
export const managedCommand = (box, ...command) => ['unshare', ...unshareArgs(box.path('etc'), command)];

/** Runs the built CLI there. It does not block, so a server of the test can answer meanwhile. */
export function managedDotrig(box, args, env = {}) {
  const [program, ...rest] = managedCommand(box, process.execPath, CLI, ...args.split(' '));
  return new Promise<{ code: unknown; stdout: string; output: string }>((done) => {
    execFile(program, rest, { cwd: box.repo, env: box.env(env) }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, output: stdout + stderr }),
    );
  });
}

export async function managedReport(box, args, env = {}) {
  const { code, stdout, output } = await managedDotrig(box, `${args} --json`, env);
  if (!stdout.startsWith('{')) throw new Error(`no JSON document (exit ${String(code)}): ${output}`);
  return { ...JSON.parse(stdout), code };
}
