// Writes the bytecode that start.cjs loads. Run with a fixed --random-seed, it gives the same bytes every time.
const { writeFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { compile } = require('./start.cjs');

for (const bundle of process.argv.slice(2)) {
  setFlagsFromString('--no-lazy');
  const { script, origin } = compile(bundle);
  // Bytecode is accepted only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  writeFileSync(`${bundle}.bytecode`, Buffer.concat([...origin, script.createCachedData()]));
}
