// Makes dist/. It and bundling/ are plain JavaScript, as nothing compiles them.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { addBytecode } from './bundling/bytecode.js';
import { packageDir, sourceDir } from './bundling/folders.js';
import { bundledFiles, writeFiles } from './bundling/outputs.js';
import { makeTemporaryFolder, remove, removeWhileEmpty, withSignalsDeferred } from './bundling/temporary.js';

const isRoot = process.getuid?.() === 0;

/** @param {string} folder */
function isWritable(folder) {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return fs.statSync(folder).isDirectory();
  } catch {
    return false;
  }
}

/**
 * After one run under sudo, the user must still be able to replace the bundle in their own package.
 * @param {string} folder
 */
function giveToOwnerOfParent(folder) {
  const { uid, gid } = fs.statSync(dirname(folder));
  if (uid === 0) return;
  // The folder itself comes last: until then its new owner cannot swap anything in it for a link.
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort().reverse();
  for (const name of [...names, '']) fs.lchownSync(join(folder, name), uid, gid);
}

/**
 * Builds beside the destination and renames, so that two runs at once cannot leave half a bundle.
 * @param {string} destination
 * @param {{ replace: boolean }} options
 */
async function bundle(destination, { replace }) {
  const files = await bundledFiles();
  await withSignalsDeferred(async (interruption) => {
    const firstMade = fs.mkdirSync(dirname(destination), { recursive: true });
    const staging = makeTemporaryFolder(dirname(destination), 'dist');
    try {
      writeFiles(staging, files);
      await addBytecode(staging, interruption);
      fs.chmodSync(staging, 0o755);
      if (isRoot) giveToOwnerOfParent(staging);
      if (replace) remove(destination);
      fs.renameSync(staging, destination);
    } catch (error) {
      const anotherRunWon = !replace && fs.existsSync(destination);
      if (!anotherRunWon) throw error;
    } finally {
      remove(staging);
      if (firstMade) removeWhileEmpty(dirname(destination), firstMade);
    }
  });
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

/**
 * Whether this process can make a folder that does not exist yet. Under sudo HOME may still be the user's, and root
 * must leave nothing there.
 * @param {string} folder
 * @returns {boolean}
 */
function isOursToMake(folder) {
  const parent = dirname(folder);
  if (!fs.existsSync(parent)) return isOursToMake(parent);
  return isWritable(parent) && (!isRoot || fs.statSync(parent).uid === 0);
}

/** Made anew on each run, where there is nowhere to keep it. */
async function bundleForThisRun() {
  const files = await bundledFiles();
  const folder = makeTemporaryFolder(tmpdir(), 'dotrig-bundle');
  process.on('exit', () => remove(folder));
  writeFiles(folder, files);
  return folder;
}

/** Returns the bundle's folder: in the package, or else in the user's cache, or else a temporary one. */
export async function bundleOnFirstRun() {
  if (isWritable(packageDir)) return bundle(join(packageDir, 'dist'), { replace: false });
  const cached = cacheFolder();
  if (fs.existsSync(cached)) return cached;
  return isOursToMake(cached) ? bundle(cached, { replace: false }) : bundleForThisRun();
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await bundle(join(packageDir, 'dist'), { replace: true });
}
