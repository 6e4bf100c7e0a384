// Writes the bytecode that start.cjs loads. Run with a fixed --random-seed, it gives the same bytes every time.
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
  for (const [tool_name, tool_input] of ORDINARY_CALLS) {
    const chunks = [JSON.stringify({ tool_name, tool_input, cwd: `${NOWHERE}/project` })];
    /** @type {(descriptor: number, buffer: Buffer) => number} */
    const readSync = (_descriptor, buffer) => buffer.write(chunks.pop() ?? '');
    /** @param {string} name */
    const load = (name) => (name === 'node:fs' ? { ...fs, readSync } : require(name));
    script.runInThisContext()(load, {});
  }
}

for (const bundle of process.argv.slice(2)) {
  const isGuard = bundle === 'protect-paths';
  if (!isGuard) setFlagsFromString('--no-lazy');
  const { script, origin } = compile(bundle);
  // Bytecode is accepted only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  if (isGuard) warm(script);
  fs.writeFileSync(`${bundle}.bytecode`, Buffer.concat([...origin, script.createCachedData()]));
}
