// What goes into which file.

/** @type {import('esbuild').Plugin} */
export const withoutDevtools = {
  name: 'without-devtools',
  setup(build) {
    build.onResolve({ filter: /^react-devtools-core$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    build.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: 'export default {}' }));
  },
};

/** Few runs need these, so each is a file of its own, loaded along with the first module that imports it. */
export const LIBRARIES_APART = [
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
export const SCREENS = 'screens.mjs';

/** @type {import('esbuild').Plugin} */
export const keepApart = {
  name: 'keep-apart',
  setup(build) {
    const library = new RegExp(`^(${LIBRARIES_APART.join('|')})$`);
    build.onResolve({ filter: library }, ({ path }) => ({ path: `./${path}.cjs`, external: true }));
    build.onResolve({ filter: /\/screens\.tsx$/ }, () => ({ path: `./${SCREENS}`, external: true }));
  },
};

/** Bytecode takes time to load whether it runs or not, so load.cjs picks the smallest of these that will do. */
export const CLI_BUNDLES = {
  // `explain` brings the guard's code along.
  cli: /(?<!\/explain)\.ts$/,
  'cli-help': /^$/,
  'cli-install': /\/(install|status)\.ts$/,
  'cli-add': /\/add\.ts$/,
  'cli-doctor': /\/doctor\.ts$/,
  'cli-explain': /\/explain\.ts$/,
};

/**
 * @param {RegExp} commands The files of the commands to keep.
 * @returns {import('esbuild').Plugin}
 */
export function keepOnly(commands) {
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
