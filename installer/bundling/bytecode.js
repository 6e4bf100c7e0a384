// Saves the bytecode that start.cjs loads. Without it a bundle only starts slower, so a step may fail.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { packageDir, sourceDir } from './folders.js';
import { makeTemporaryFolder, remove } from './temporary.js';

const PRECOMPILED = ['cli', 'yaml', 'marked', 'runtime/protect-paths'];

const COMMON_RUNS = [
  ['--help'],
  ['install', '--yes'],
  ['install', '--yes'],
  ['doctor'],
  ['memory'],
  ['explain', 'model'],
  ['explain', 'Bash(git push origin main && cat a > b)'],
  ['add', join(packageDir, 'claude', 'skills'), '--yes'],
];

/**
 * @param {string[]} args
 * @param {{ cwd: string, env: NodeJS.ProcessEnv }} options
 * @param {AbortSignal} interruption
 */
async function node(args, options, interruption) {
  const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
  const [output, [status]] = await Promise.all([buffer(child.stdout), once(child, 'close')]);
  interruption.throwIfAborted();
  return status === 0 ? output : undefined;
}

/**
 * @param {string} outdir
 * @param {AbortSignal} interruption
 */
async function precompile(outdir, interruption) {
  for (const name of PRECOMPILED) {
    const bytecode = await node(
      ['--predictable', '--random-seed=1', 'precompile.cjs', name],
      { cwd: outdir, env: {} },
      interruption,
    );
    if (bytecode) fs.writeFileSync(join(outdir, `${name}.bytecode`), bytecode);
  }
}

/**
 * The bytecode of just what a common run calls loads faster than all of it, so those runs are made once, in a
 * throwaway home and with no client on PATH.
 * @param {string} outdir
 * @param {AbortSignal} interruption
 */
async function warm(outdir, interruption) {
  let home;
  try {
    // Not beside the package: doctor reads the instruction files of every folder above, and one may be the real home.
    home = makeTemporaryFolder(tmpdir(), 'dotrig-warm');
  } catch {
    return;
  }
  try {
    fs.mkdirSync(join(home, 'project', '.git'), { recursive: true });
    fs.writeFileSync(join(home, 'project', '.git', 'HEAD'), '');
    const options = { cwd: join(home, 'project'), env: { HOME: home, TMPDIR: home, PATH: '', BUNDLE_DIR: outdir } };
    for (const args of COMMON_RUNS)
      await node([join(sourceDir, 'bundling', 'warm.cjs'), ...args], options, interruption);
  } finally {
    remove(home);
  }
}

/**
 * @param {string} outdir
 * @param {AbortSignal} interruption
 */
export async function addBytecode(outdir, interruption) {
  await precompile(outdir, interruption);
  await warm(outdir, interruption);
}
