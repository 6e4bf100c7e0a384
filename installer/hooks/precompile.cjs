// Writes the bytecode that start.cjs loads. Run with a fixed --random-seed, it gives the same bytes every time.
const { writeFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { compile } = require('./start.cjs');

const [, , hook = ''] = process.argv;
setFlagsFromString('--no-lazy');
const script = compile(hook);
// Bytecode is accepted only under the flags that it was saved with.
setFlagsFromString('--lazy');
writeFileSync(`${hook}.bytecode`, script.createCachedData());
