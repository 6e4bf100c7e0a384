// npm run release: leaves in release/ a tarball that is already built and depends on nothing.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { packageDir } from '../installer/bundling/folders.js';
import { bundledFiles, writeFiles } from '../installer/bundling/outputs.js';
import { makeTemporaryFolder, remove } from '../installer/bundling/temporary.js';

const manifest = JSON.parse(readFileSync(join(packageDir, 'package.json'), 'utf8'));
const { scripts: _scripts, dependencies: _dependencies, devDependencies: _devDependencies, files, ...kept } = manifest;
const copied = [...files.filter((name) => name !== 'installer'), manifest.bin.dotrig, 'README.md', 'LICENSE'];

const destination = join(packageDir, 'release');
const bundle = await bundledFiles();
const staging = makeTemporaryFolder(tmpdir(), 'dotrig-release');
try {
  for (const name of copied) cpSync(join(packageDir, name), join(staging, name), { recursive: true });
  writeFiles(join(staging, 'dist'), bundle);
  writeFileSync(join(staging, 'package.json'), `${JSON.stringify(kept, undefined, 2)}\n`);
  // Only this version's tarball stays, so that `release/*.tgz` names one file.
  remove(destination);
  mkdirSync(destination);
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], { cwd: staging });
  console.log(relative(process.cwd(), join(destination, name.toString().trim())));
} finally {
  remove(staging);
}
