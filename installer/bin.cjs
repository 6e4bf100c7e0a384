#!/usr/bin/env node
// Bundles on first use, because a package with an install or build script cannot be installed globally from git.
const { existsSync } = require('node:fs');
const path = require('node:path');

async function launch() {
  const packageDir = path.dirname(__dirname);
  let bundleDir = path.join(packageDir, 'dist');
  if (!existsSync(path.join(bundleDir, 'load.cjs'))) bundleDir = await (await import('./bundle.js')).bundleOnFirstRun();
  await require(path.join(bundleDir, 'load.cjs')).main({ packageDir, bundleDir });
}

launch().catch((error) => {
  console.error(`dotrig could not start: ${error.message}\nRun \`npm ci\` in its folder, or install it again.`);
  process.exitCode = 1;
});
