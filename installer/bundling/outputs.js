// The command line, and one self-contained file for each hook.
import * as fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { hooksDir, packageDir, sourceDir } from './folders.js';
import { notices } from './notices.js';
import { CLI_BUNDLES, keepApart, keepOnly, LIBRARIES_APART, SCREENS, withoutDevtools } from './plugins.js';

/** @typedef {[name: string, text: string]} File */

/** esbuild needs this to name its outputs. It writes nothing there. */
const outdir = join(packageDir, 'dist');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: packageDir,
  outdir,
  write: false,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node starts CommonJS faster than a module.
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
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

/**
 * @param {import('esbuild').BuildResult[]} results
 * @returns {File[]}
 */
function filesOf(results) {
  return results.flatMap(({ outputFiles = [] }) => outputFiles).map(({ path, text }) => [relative(outdir, path), text]);
}

/**
 * esbuild escapes other characters everywhere but in a regular expression, and one of them makes Node decode the whole
 * file many times slower.
 * @param {string} code
 */
function asAscii(code) {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * Code that starts from bytecode has no `import()`, so load.cjs lends it one.
 * @param {string} code
 */
function withLentImport(code) {
  return code.replaceAll(`import("./${SCREENS}")`, `require.import("./${SCREENS}")`);
}

/**
 * @param {typeof import('esbuild').build} build
 * @returns {Promise<File[]>}
 */
async function commandLine(build) {
  const results = await Promise.all([
    ...Object.entries(CLI_BUNDLES).map(([out, commands]) =>
      build({
        ...common,
        entryPoints: [{ in: join(sourceDir, 'cli.ts'), out }],
        plugins: [keepApart, keepOnly(commands)],
      }),
    ),
    build({ ...common, entryPoints: [join(sourceDir, 'bundling', 'load.cjs')] }),
    build({ ...common, entryPoints: [join(hooksDir, 'precompile.cjs')] }),
    build({
      ...common,
      entryPoints: LIBRARIES_APART.map((name) => ({ in: name, out: name })),
      banner: { js: 'var exports=module.exports;' },
    }),
    // ink awaits at its top level, so it has to be a module.
    build({
      ...common,
      entryPoints: [join(sourceDir, 'ui', 'screens.tsx')],
      format: 'esm',
      outExtension: { '.js': '.mjs' },
      banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
      plugins: [withoutDevtools],
    }),
  ]);
  /** @type {File[]} */
  const files = filesOf(results).map(([name, code]) => [
    name,
    name.startsWith('cli') ? asAscii(withLentImport(code)) : code,
  ]);
  return [...files, ['NOTICES.txt', notices(results)]];
}

/**
 * @param {typeof import('esbuild').build} build
 * @returns {Promise<File[]>}
 */
async function hooks(build) {
  const entries = join(hooksDir, 'entries');
  const result = await build({
    ...common,
    entryPoints: fs.readdirSync(entries).map((name) => join(entries, name)),
    // An older Node must fail before it reads the input, which launch.sh then leaves to a newer one.
    banner: { js: '"use strict";if(parseInt(process.versions.node)<20)process.exit(1);' },
  });
  /** @type {File[]} */
  const copied = ['launch.sh', 'start.cjs'].map((name) => [name, fs.readFileSync(join(hooksDir, name), 'utf8')]);
  /** @type {File[]} */
  const files = [...filesOf([result]), ...copied, ['NOTICES.txt', notices([result])]];
  return files.map(([name, text]) => [join('runtime', name), text]);
}

/** The files of dist/, apart from bytecode. They are built in memory, so a build that is stopped leaves none. */
export async function bundledFiles() {
  const { build } = await import('esbuild');
  return (await Promise.all([commandLine(build), hooks(build)])).flat();
}

/**
 * @param {string} folder
 * @param {File[]} files
 */
export function writeFiles(folder, files) {
  for (const [name, text] of files) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), text);
  }
}
