import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { linkTools } from './tools.js';

export default function setup(project) {
  execFileSync(process.execPath, [join(import.meta.dirname, '../../installer/bundle.js')], { stdio: 'inherit' });
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dotrig-test-')));
  chmodSync(scratch, 0o755);
  linkTools(join(scratch, 'tools'));
  project.provide('scratch', scratch);
  // Vitest stops its last workers meanwhile, and reports them as hung if this blocks it for ten seconds.
  return async () => {
    await promisify(execFile)('chmod', ['-R', 'u+rwX', scratch]);
    await promisify(execFile)('rm', ['-rf', scratch]);
  };
}
