import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** Installs programs from conda-forge into a scratch folder, once. Undefined, with a notice, without micromamba. */
export function installFromConda(packages) {
  const folder = join(tmpdir(), `dotrig-${userInfo().uid}-conda-${packages.join('-').replace(/\W+/g, '_')}`);
  const args = [
    'create',
    '--quiet',
    '--yes',
    '--prefix',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ];
  if (existsSync(join(folder, 'bin')) || spawnSync('micromamba', args, { stdio: 'ignore' }).status === 0)
    return join(folder, 'bin');
  console.error(`Peers left out: micromamba is missing, or could not install ${packages.join(' and ')}.`);
  return undefined;
}

/** The same for a test, which fails without micromamba. */
export function fromConda(...packages) {
  const folder = installFromConda(packages);
  if (!folder) throw new Error(`These tests need micromamba, to install ${packages.join(' and ')} from conda-forge.`);
  return folder;
}
