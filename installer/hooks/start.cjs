// Starts a bundle from its bytecode, if it has any, because compiling the guard takes longer than running it.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const THIS_NODE = `${process.version} ${process.versions.v8} ${process.platform} ${process.arch}`;

/**
 * @param {string} file
 * @param {Buffer[]} origin
 */
function savedBytecode(file, origin) {
  if (!existsSync(file)) return undefined;
  let rest = readFileSync(file);
  for (const part of origin) {
    if (!part.equals(rest.subarray(0, part.length))) return undefined;
    rest = rest.subarray(part.length);
  }
  return rest;
}

/**
 * A bytecode file begins with its origin: the Node and the very text that it was made from. V8 compares only the
 * length of the text, so it would run old code in place of an edit. A hash would cost the loading of node:crypto.
 * @param {string} bundle Its path, without `.cjs`.
 */
function compile(bundle) {
  const filename = `${bundle}.cjs`;
  const source = readFileSync(filename);
  const origin = [Buffer.from(`${THIS_NODE} ${source.length}\n`), source];
  const cachedData = savedBytecode(`${bundle}.bytecode`, origin);
  return { script: new Script(`(function(require,module){${source.toString()}\n})`, { filename, cachedData }), origin };
}

module.exports = { compile };

if (require.main === module) {
  const [, , hook = ''] = process.argv;
  compile(hook).script.runInThisContext()(require, {});
  // The guard writes straight to its descriptors, so there is nothing to wait for, and an orderly end takes time.
  process.exit();
}
