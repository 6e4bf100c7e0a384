// Lies in dist/ and starts the command line from its bytecode. Node 20 keeps no compile cache of its own.
const path = require('node:path');
const { compile } = require('./hooks/start.cjs');

/** Each takes milliseconds to load, and is imported by code that most runs never call. */
const ON_FIRST_USE = ['node:child_process', 'node:crypto'];

/** @type {Map<string, unknown>} */
const loaded = new Map();

/** @param {string} name One of Node's modules, or a bundle beside this file. */
function load(name) {
  if (ON_FIRST_USE.includes(name)) return new Proxy({}, { get: (_target, key) => require(name)[key] });
  if (!name.startsWith('./')) return require(name);
  if (!loaded.has(name)) {
    const bundle = path.join(__dirname, path.basename(name, '.cjs'));
    const module = { exports: {} };
    compile(bundle).script.runInThisContext()(load, module);
    loaded.set(name, module.exports);
  }
  return loaded.get(name);
}

/** @param {string} name */
load.import = (name) => import(name);

const SMALLER_BUNDLES = new Map([
  ['--help', 'cli-help'],
  ['install', 'cli-install'],
  ['status', 'cli-install'],
  ['doctor', 'cli-doctor'],
]);

module.exports = load(`./${SMALLER_BUNDLES.get(process.argv[2] ?? '') ?? 'cli'}.cjs`);
