// Lies in dist/ and starts the command line from its bytecode. Node 20 keeps no compile cache of its own.
const { writeFileSync } = require('node:fs');
const path = require('node:path');
const { compile } = require('../hooks/start.cjs');

/** Each takes milliseconds to load, and is imported by code that most runs never call. */
const ON_FIRST_USE = ['node:child_process', 'node:crypto'];

const SMALLER_BUNDLES = new Map([
  ['--help', 'cli-help'],
  ['install', 'cli-install'],
  ['status', 'cli-install'],
  ['add', 'cli-add'],
  ['doctor', 'cli-doctor'],
  ['explain', 'cli-explain'],
]);

/** @type {Map<string, ReturnType<typeof compile> & { exports: unknown }>} */
const loaded = new Map();

/** @param {string} name One of Node's modules, or a bundle beside this file. */
function load(name) {
  if (ON_FIRST_USE.includes(name)) return new Proxy({}, { get: (_target, key) => require(name)[key] });
  if (!name.startsWith('./')) return require(name);
  const bundle = path.join(__dirname, path.basename(name, '.cjs'));
  if (!loaded.has(bundle)) {
    const module = { ...compile(bundle), exports: {} };
    module.script.runInThisContext()(load, module);
    loaded.set(bundle, module);
  }
  return loaded.get(bundle)?.exports;
}

/** @param {string} name */
load.import = (name) => import(name);

/** Saves the code that has run so far, beside what was saved before. The rest is compiled if it is ever called. */
function saveBytecode() {
  for (const [bundle, { script, origin }] of loaded) {
    writeFileSync(`${bundle}.bytecode`, Buffer.concat([...origin, script.createCachedData()]));
  }
}

const command = process.argv.slice(2).find((word) => word !== '--') ?? '';

module.exports = { main: load(`./${SMALLER_BUNDLES.get(command) ?? 'cli'}.cjs`).main, saveBytecode };
