// Makes dist/. It and bundling/ are plain JavaScript, as nothing compiles them.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageDir, sourceDir } from './bundling/folders.js';
import { bundleInto } from './bundling/outputs.js';

/**
 * Builds beside the destination and renames, so that two runs at once cannot leave half a bundle.
 * @param {string} destination
 * @param {{ replace: boolean }} options
 */
async function bundle(destination, { replace }) {
  fs.mkdirSync(dirname(destination), { recursive: true });
  const staging = fs.mkdtempSync(`${destination}.`);
  try {
    await bundleInto(staging);
    fs.chmodSync(staging, 0o755);
    if (replace) fs.rmSync(destination, { recursive: true, force: true });
    fs.renameSync(staging, destination);
  } catch (error) {
    const anotherRunWon = !replace && fs.existsSync(destination);
    if (!anotherRunWon) throw error;
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return destination;
}

/** Named after the sources, since two versions of a git install can share a path and a version number. */
function cacheFolder() {
  const hash = createHash('sha256').update(fs.readFileSync(join(packageDir, 'package.json')));
  for (const name of fs.readdirSync(sourceDir, { recursive: true, encoding: 'utf8' }).sort()) {
    if (/\.([cjt]+sx?|sh)$/.test(name)) hash.update(name).update(fs.readFileSync(join(sourceDir, name)));
  }
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return join(cache, 'dotrig', hash.digest('hex').slice(0, 16));
}

/** Returns the bundle's folder: in the package, or in the user's cache where the package is read-only. */
export async function bundleOnFirstRun() {
  try {
    fs.accessSync(packageDir, fs.constants.W_OK);
  } catch {
    const cached = cacheFolder();
    return fs.existsSync(cached) ? cached : bundle(cached, { replace: false });
  }
  return bundle(join(packageDir, 'dist'), { replace: false });
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await bundle(join(packageDir, 'dist'), { replace: true });
}
