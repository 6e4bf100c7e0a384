// Prints a bundle's bytecode as start.cjs loads it. With --predictable and a fixed --random-seed it always gives the same
// bytes, so that a new build of the same code is no reason to install again.
const fs = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { compile } = require('./start.cjs');

/** No such folder can exist, so the guard takes the same way through its code on every machine. */
const NOWHERE = '/dev/null/dotrig';
const ORDINARY_CALLS = [
  ['Write', { file_path: '.env', content: 'A=1' }],
  ['Edit', { file_path: 'a.json', old_string: 'a', new_string: 'b' }],
  ['Bash', { command: 'cd src && rm -rf dist; A=1 npm test 2>&1 | tee "$A" | grep \'a\' > out || ls' }],
  ['Bash', { command: 'git add . && git commit -m "$(cat <<\'EOF\'\na\nEOF\n)" && git push' }],
];

/**
 * Has the guard judge those calls, which compiles just the code that they need. That loads faster than all of it.
 * @param {import('node:vm').Script} script
 */
function warm(script) {
  process.env = { HOME: NOWHERE };
  /** @type {(descriptor: number, buffer: Buffer) => number} */
  const writeSync = (_descriptor, buffer) => buffer.length;
  for (const [tool_name, tool_input] of ORDINARY_CALLS) {
    const chunks = [JSON.stringify({ tool_name, tool_input, cwd: `${NOWHERE}/project` })];
    /** @type {(descriptor: number, buffer: Buffer) => number} */
    const readSync = (_descriptor, buffer) => buffer.write(chunks.pop() ?? '');
    /** @param {string} name */
    const load = (name) => (name === 'node:fs' ? { ...fs, readSync, writeSync } : require(name));
    script.runInThisContext()(load, {});
  }
  // The guard has set the status of a denied call.
  process.exitCode = 0;
}

const [, , bundle = ''] = process.argv;
const isGuard = bundle.endsWith('protect-paths');
if (!isGuard) setFlagsFromString('--no-lazy');
const { script, origin } = compile(bundle);
// Bytecode is accepted only under the flags that it was saved with.
setFlagsFromString('--lazy');
if (isGuard) warm(script);
process.stdout.write(Buffer.concat([...origin, script.createCachedData()]));
