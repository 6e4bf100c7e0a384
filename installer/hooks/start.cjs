// Starts a bundled hook from its bytecode, because compiling the guard takes longer than running it.
// V8 turns down bytecode that another version made, and then compiles the source as usual.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

/**
 * @param {string} hook The path of a bundle, without `.cjs`.
 * @param {Buffer} [cachedData]
 */
function compile(hook, cachedData) {
  const filename = `${hook}.cjs`;
  return new Script(`(function(require,module){${readFileSync(filename, 'utf8')}\n})`, { filename, cachedData });
}

module.exports = { compile };

if (require.main === module) {
  const [, , hook = ''] = process.argv;
  compile(hook, readFileSync(`${hook}.bytecode`)).runInThisContext()(require, {});
}
