#!/usr/bin/env node
// Bundles on first use, because a package with an install or build script cannot be installed globally from git.

/** Why dotrig cannot run here. This file keeps to what a much older Node can parse, and loads nothing before it knows. */
function unsupported() {
  if (process.platform === 'win32') return 'dotrig does not run on Windows itself: run it, and the clients, in WSL.';
  if (Number.parseInt(process.versions.node, 10) >= 20) return undefined;
  return `dotrig needs Node.js 20 or later, and this is ${process.versions.node}: install a newer one, then run again.`;
}

async function launch() {
  const { existsSync } = require('node:fs');
  const path = require('node:path');
  const packageDir = path.dirname(__dirname);
  let bundleDir = path.join(packageDir, 'dist');
  if (!existsSync(path.join(bundleDir, 'load.cjs'))) bundleDir = await (await import('./bundle.js')).bundleOnFirstRun();
  await require(path.join(bundleDir, 'load.cjs')).main({ packageDir, bundleDir });
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const reason = unsupported();
if (reason) fail(reason);
else
  launch().catch((error) =>
    fail(`dotrig could not start: ${error.message}\nRun \`npm ci\` in its folder, or install it again.`),
  );
