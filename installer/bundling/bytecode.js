import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hooksDir, sourceDir } from './folders.js';

/**
 * Saves the bytecode of a bundle for start.cjs. Without it the bundle only starts slower, so a failure is let go.
 * @param {string} folder
 * @param {string[]} names
 */
export function precompile(folder, names) {
  const args = ['--random-seed=1', join(hooksDir, 'precompile.cjs'), ...names];
  spawnSync(process.execPath, args, { cwd: folder, env: { ...process.env, NODE_OPTIONS: '' } });
}

/**
 * The bytecode of just what a common run calls loads faster than all of it, so those runs are made once, in a
 * throwaway home and with no client on PATH. As with `precompile`, a failure costs only speed.
 * @param {string} outdir
 */
export function warmCodeCache(outdir) {
  let home;
  try {
    // Not beside the package: doctor reads the instruction files of every folder above, and one may be the real home.
    home = fs.mkdtempSync(join(tmpdir(), 'dotrig-warm-'));
  } catch {
    return;
  }
  fs.mkdirSync(join(home, 'project', '.git'), { recursive: true });
  fs.writeFileSync(join(home, 'project', '.git', 'HEAD'), '');
  const options = { cwd: join(home, 'project'), env: { HOME: home, PATH: '', BUNDLE_DIR: outdir } };
  const source = join(sourceDir, '..', 'claude', 'skills');
  const questions = ['model', 'Bash(git push origin main && cat a > b)'].map((one) => ['explain', one]);
  const install = ['install', '--yes'];
  for (const args of [['--help'], install, install, ['doctor'], ['memory'], ...questions, ['add', source, '--yes']]) {
    spawnSync(process.execPath, [join(sourceDir, 'bundling', 'warm.cjs'), ...args], options);
  }
  fs.rmSync(home, { recursive: true });
}
