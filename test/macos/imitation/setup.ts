import { installClients } from '../../support/install-clients.ts';

/** Puts every sandbox on the disk that run.sh has mounted. */
export default function setup(project) {
  const disk = process.env.MACOS_DISK;
  if (!disk) throw new Error('These tests need a disk that ignores case. Run them with `npm run test:macos`.');
  // With --require, Node would read the package.json of the working folder, and stop at a broken one.
  const env = {
    NODE_OPTIONS: `--import=${new URL('true-case.cjs', import.meta.url).href}`,
    BASH_COMPAT: '3.2',
    TMPDIR: disk,
  };
  project.provide('platform', { disk, env });
  project.provide('clientBin', installClients());
}
