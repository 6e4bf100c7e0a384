// The guard runs before every command, and starts faster from bytecode. A release holds none, since bytecode suits only
// the Node that made it. So the first install from a release makes it.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Context } from '../../context.ts';
import { isAsWritten, readTree, type Tree, treeOf } from '../../engine/tree.ts';
import { type ClientFolder, previousAt } from '../client-folder.ts';
import { RUNTIME } from '../stores.ts';

export const GUARD = 'protect-paths';
export const GUARD_BYTECODE = `${GUARD}.bytecode`;

/** One run plans for each client, and again under the lock. */
const compiled = new WeakMap<Context, Buffer | undefined>();

function compile(context: Context): Buffer | undefined {
  if (!compiled.has(context)) {
    const args = ['--random-seed=1', 'precompile.cjs', `runtime/${GUARD}`];
    const { status, stdout } = spawnSync(context.nodePath, args, {
      cwd: context.bundleDir,
      env: {},
      maxBuffer: 1 << 24,
    });
    compiled.set(context, status === 0 ? stdout : undefined);
  }
  return compiled.get(context);
}

/** The installed bytecode stays while it is untouched and begins with the guard's present source, as start.cjs requires. */
export function guardBytecode(folder: ClientFolder): Tree | undefined {
  const { context, draft } = folder;
  const path = join(folder.path, RUNTIME, GUARD_BYTECODE);
  const installed = readTree(draft, path);
  const source = draft.content(join(context.bundleDir, 'runtime', `${GUARD}.cjs`));
  const isCurrent = source && draft.content(path)?.includes(source);
  if (isCurrent && isAsWritten(installed, previousAt(folder, path)?.fingerprint)) return installed;
  const bytecode = compile(context);
  return bytecode && treeOf(draft.newFile(bytecode));
}
