// The command line, and one self-contained file for each hook.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { precompile, warmCodeCache } from './bytecode.js';
import { hooksDir, packageDir, sourceDir } from './folders.js';
import { CLI_BUNDLES, keepApart, keepOnly, LIBRARIES_APART, SCREENS, withoutDevtools } from './plugins.js';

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
 * CommonJS, because Node starts it faster than a module.
 * @param {string} outdir
 * @returns {import('esbuild').BuildOptions}
 */
function asCommonJs(outdir) {
  return { ...common, outdir, format: 'cjs', outExtension: { '.js': '.cjs' } };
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
    build({ ...asCommonJs(outdir), entryPoints: [join(sourceDir, 'bundling', 'load.cjs')] }),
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
  for (const path of Object.keys(CLI_BUNDLES).map((name) => join(outdir, `${name}.cjs`))) {
    // Code that starts from bytecode has no `import()`, so the loader lends it one.
    const code = fs.readFileSync(path, 'utf8').replaceAll(`import("./${SCREENS}")`, `require.import("./${SCREENS}")`);
    fs.writeFileSync(path, asAscii(code));
  }
  precompile(outdir, ['cli', 'yaml', 'marked']);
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
    // An older Node must fail before it reads the input, which launch.sh then leaves to a newer one.
    banner: { js: '"use strict";if(parseInt(process.versions.node)<20)process.exit(1);' },
  });
  for (const name of ['launch.sh', 'start.cjs']) fs.copyFileSync(join(hooksDir, name), join(outdir, name));
  precompile(outdir, ['protect-paths']);
  fs.writeFileSync(join(outdir, 'NOTICES.txt'), notices([result]));
}

/**
 * @param {string} outdir
 * @param {{ warm: boolean }} options Warming takes longer than it saves in one run.
 */
export async function bundleInto(outdir, { warm }) {
  const { build } = await import('esbuild');
  await Promise.all([bundleCommandLine(build, outdir), bundleHooks(build, join(outdir, 'runtime'))]);
  if (warm) warmCodeCache(outdir);
}
