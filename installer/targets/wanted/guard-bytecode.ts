// The guard runs before every command, and starts faster from bytecode. A release holds none, since bytecode suits only
// the Node that made it. So an install from a release makes it, with the Node that the hooks run on.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isAsWritten, readTree, type Tree, treeOf } from '../../engine/tree.ts';
import { type ClientFolder, previousAt } from '../client-folder.ts';
import { RUNTIME } from '../stores.ts';

export const GUARD = 'protect-paths';
export const GUARD_BYTECODE = `${GUARD}.bytecode`;

/** By the path of a Node. One run plans for each client, and may plan again after its question. */
const compiled = new Map<string, Buffer | undefined>();

function compile(node: string, bundleDir: string): Buffer | undefined {
  if (!compiled.has(node)) {
    const args = ['--predictable', '--random-seed=1', 'precompile.cjs', `runtime/${GUARD}`];
    const { status, stdout } = spawnSync(node, args, { cwd: bundleDir, env: {}, maxBuffer: 1 << 24 });
    compiled.set(node, status === 0 ? stdout : undefined);
  }
  return compiled.get(node);
}

/** A bytecode file begins with the version of its Node and with its source. Only the running Node's version is known here. */
function isCurrent({ context, draft }: ClientFolder, bytecode: Buffer | undefined, node: string): boolean {
  const source = draft.content(join(context.bundleDir, 'runtime', `${GUARD}.cjs`));
  if (!source || !bytecode?.includes(source)) return false;
  return draft.resolve(node) !== draft.resolve(context.nodePath) || bytecode.indexOf(`${context.nodeVersion} `) === 0;
}

export function guardBytecode(folder: ClientFolder, node: string): Tree | undefined {
  const { context, draft } = folder;
  const path = join(folder.path, RUNTIME, GUARD_BYTECODE);
  const installed = readTree(draft, path);
  const isUntouched = isAsWritten(installed, previousAt(folder, path)?.fingerprint);
  if (isUntouched && isCurrent(folder, draft.content(path), node)) return installed;
  const bytecode = compile(node, context.bundleDir);
  return bytecode && treeOf(draft.newFile(bytecode));
}
