// Makes dist/: the command line, and one self-contained file for each hook. Plain JavaScript, as nothing compiles it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const sourceDir = dirname(fileURLToPath(import.meta.url));
const packageDir = dirname(sourceDir);

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: packageDir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // The CommonJS entry of jsonc-parser builds, then fails at start.
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  jsx: 'automatic',
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'error',
};

/** @type {import('esbuild').Plugin} */
const withoutDevtools = {
  name: 'without-devtools',
  setup(build) {
    build.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    build.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'export default {}' }));
  },
};

/**
 * The licence of every package that went into a bundle.
 * @param {import('esbuild').BuildResult} result
 */
function notices(result) {
  const inputs = Object.keys(result.metafile?.inputs ?? {});
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const sections = [...folders].sort().map((folder) => {
    const path = join(packageDir, folder);
    const { name, license } = JSON.parse(fs.readFileSync(join(path, 'package.json'), 'utf8'));
    const file = fs.readdirSync(path).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? fs.readFileSync(join(path, file), 'utf8').trim() : ''}\n`;
  });
  return sections.join('\n\n');
}

/**
 * Adds what starts the hooks, and the guard's bytecode. Without that the guard is only slower, so a failure is let go.
 * @param {string} runtime
 */
function finishRuntime(runtime) {
  const hooks = join(sourceDir, 'hooks');
  for (const name of ['launch.sh', 'start.cjs']) fs.copyFileSync(join(hooks, name), join(runtime, name));
  const args = ['--random-seed=1', join(hooks, 'precompile.cjs'), 'protect-paths'];
  spawnSync(process.execPath, args, { cwd: runtime, env: { ...process.env, NODE_OPTIONS: '' } });
}

/** @param {string} outdir */
async function bundleInto(outdir) {
  const { build } = await import('esbuild');
  const hookDir = join(sourceDir, 'hooks', 'entries');
  const [cli, hooks] = await Promise.all([
    build({
      ...common,
      entryPoints: [join(sourceDir, 'cli.ts')],
      outdir,
      format: 'esm',
      splitting: true,
      outExtension: { '.js': '.mjs' },
      banner: {
        js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
      },
      plugins: [withoutDevtools],
    }),
    // CommonJS, because Node starts it faster than a module.
    build({
      ...common,
      entryPoints: fs.readdirSync(hookDir).map((name) => join(hookDir, name)),
      outdir: join(outdir, 'runtime'),
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
    }),
  ]);
  finishRuntime(join(outdir, 'runtime'));
  fs.writeFileSync(join(outdir, 'NOTICES.txt'), notices(cli));
  fs.writeFileSync(join(outdir, 'runtime', 'NOTICES.txt'), notices(hooks));
}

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
