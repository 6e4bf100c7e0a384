import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { linkTools } from './tools.js';

export default function setup(project) {
  execFileSync(process.execPath, [join(import.meta.dirname, '../../installer/bundle.js')], { stdio: 'inherit' });
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dotrig-test-')));
  chmodSync(scratch, 0o755);
  linkTools(join(scratch, 'tools'));
  project.provide('scratch', scratch);
  return () => {
    execFileSync('chmod', ['-R', 'u+rwX', scratch]);
    rmSync(scratch, { recursive: true, force: true });
  };
}
