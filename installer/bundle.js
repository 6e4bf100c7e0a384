// Makes dist/: the command line, and one self-contained file for each hook. Plain JavaScript, as nothing compiles it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const sourceDir = dirname(fileURLToPath(import.meta.url));
const packageDir = dirname(sourceDir);
const hooksDir = join(sourceDir, 'hooks');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: packageDir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // The CommonJS entry of jsonc-parser builds, then fails at start.
  mainFields: ['module', 'main'],
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
  // tsconfig.json is not in the package, and a checkout must give the same bundle as an installation.
  tsconfigRaw: { compilerOptions: { alwaysStrict: true, jsx: 'react-jsx' } },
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

/** Few runs need these, so each is a file of its own, loaded along with the first module that imports it. */
const LIBRARIES_APART = [
  'diff',
  'enquirer',
  'fs-extra',
  'ignore',
  'jsonc-parser',
  'marked',
  'picomatch',
  'unbash',
  'yaml',
];
const SCREENS = 'screens.mjs';

/** @type {import('esbuild').Plugin} */
const keepApart = {
  name: 'keep-apart',
  setup(build) {
    const library = new RegExp(`^(${LIBRARIES_APART.join('|')})$`);
    build.onResolve({ filter: library }, ({ path }) => ({ path: `./${path}.cjs`, external: true }));
    build.onResolve({ filter: /\/screens\.tsx$/ }, () => ({ path: `./${SCREENS}`, external: true }));
  },
};

/** Bytecode takes time to load whether it runs or not, so load.cjs picks the smallest of these that will do. */
const CLI_BUNDLES = {
  cli: /./,
  'cli-help': /^$/,
  'cli-install': /\/(install|status)\.ts$/,
  'cli-doctor': /\/doctor\.ts$/,
};

/**
 * @param {RegExp} commands The files of the commands to keep.
 * @returns {import('esbuild').Plugin}
 */
function keepOnly(commands) {
  return {
    name: 'keep-only',
    setup(build) {
      build.onResolve({ filter: /\.ts$/ }, ({ path, importer, kind }) => {
        const isCommand = kind === 'dynamic-import' && importer.endsWith('/definitions.ts');
        return isCommand && !commands.test(path) ? { path, external: true } : undefined;
      });
    },
  };
}

/**
 * The licence of every package that went into a bundle.
 * @param {import('esbuild').BuildResult[]} results
 */
function notices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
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
 * Saves the bytecode of a bundle for start.cjs. Without it the bundle only starts slower, so a failure is let go.
 * @param {string} folder
 * @param {string[]} names
 */
function precompile(folder, names) {
  const args = ['--random-seed=1', join(hooksDir, 'precompile.cjs'), ...names];
  spawnSync(process.execPath, args, { cwd: folder, env: { ...process.env, NODE_OPTIONS: '' } });
}

/**
 * CommonJS, because Node starts it faster than a module.
 * @param {string} outdir
 * @returns {import('esbuild').BuildOptions}
 */
function asCommonJs(outdir) {
  return { ...common, outdir, format: 'cjs', outExtension: { '.js': '.cjs' } };
}

/**
 * @param {typeof import('esbuild').build} build
 * @param {string} outdir
 */
async function bundleCommandLine(build, outdir) {
  const results = await Promise.all([
    ...Object.entries(CLI_BUNDLES).map(([out, commands]) =>
      build({
        ...asCommonJs(outdir),
        entryPoints: [{ in: join(sourceDir, 'cli.ts'), out }],
        plugins: [keepApart, keepOnly(commands)],
      }),
    ),
    build({ ...asCommonJs(outdir), entryPoints: [join(sourceDir, 'load.cjs')] }),
    build({
      ...asCommonJs(outdir),
      entryPoints: LIBRARIES_APART.map((name) => ({ in: name, out: name })),
      banner: { js: 'var exports=module.exports;' },
    }),
    // ink awaits at its top level, so it has to be a module.
    build({
      ...common,
      entryPoints: [join(sourceDir, 'ui', 'screens.tsx')],
      outfile: join(outdir, SCREENS),
      format: 'esm',
      banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
      plugins: [withoutDevtools],
    }),
  ]);
  // Code that starts from bytecode has no `import()`, so the loader lends it one.
  for (const path of Object.keys(CLI_BUNDLES).map((name) => join(outdir, `${name}.cjs`))) {
    const code = fs.readFileSync(path, 'utf8');
    fs.writeFileSync(path, code.replaceAll(`import("./${SCREENS}")`, `require.import("./${SCREENS}")`));
  }
  precompile(outdir, [...Object.keys(CLI_BUNDLES), 'yaml', 'marked', 'unbash']);
  fs.writeFileSync(join(outdir, 'NOTICES.txt'), notices(results));
}

/**
 * @param {typeof import('esbuild').build} build
 * @param {string} outdir
 */
async function bundleHooks(build, outdir) {
  const entries = join(hooksDir, 'entries');
  const result = await build({
    ...asCommonJs(outdir),
    entryPoints: fs.readdirSync(entries).map((name) => join(entries, name)),
  });
  for (const name of ['launch.sh', 'start.cjs']) fs.copyFileSync(join(hooksDir, name), join(outdir, name));
  precompile(outdir, ['protect-paths']);
  fs.writeFileSync(join(outdir, 'NOTICES.txt'), notices([result]));
}

/** @param {string} outdir */
async function bundleInto(outdir) {
  const { build } = await import('esbuild');
  await Promise.all([bundleCommandLine(build, outdir), bundleHooks(build, join(outdir, 'runtime'))]);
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
