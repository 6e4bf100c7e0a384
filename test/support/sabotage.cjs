// Preloaded into dotrig to make its Nth write go wrong. SABOTAGE is `kill:N`, `fail:N`, `interrupt:N` or `edit:N:PATH`.
// In place of N may stand the end of the path that is written.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const [how, nth, path] = process.env.SABOTAGE.split(':');
const { appendFileSync, writeSync } = fs;
const WRITES = ['mkdirSync', 'writeFileSync', 'renameSync', 'symlinkSync', 'unlinkSync', 'rmdirSync', 'rmSync'];
let count = 0;
let depth = 0;

function strike(name, [file, content]) {
  writeSync(2, 'SABOTAGED\n');
  if (how === 'edit') return appendFileSync(path, '# later\n');
  if (how === 'interrupt') return process.kill(process.pid, 'SIGINT');
  if (name === 'writeFileSync' && typeof file === 'number') writeSync(file, content.subarray(0, content.length >> 1));
  if (how === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
}

for (const name of WRITES) {
  const original = fs[name];
  fs[name] = (...args) => {
    depth++;
    try {
      if (depth === 1) count++;
      const isDue = /^\d+$/.test(nth) ? count === Number(nth) : String(args[0]).endsWith(nth);
      if (depth === 1 && isDue) strike(name, args);
      return original(...args);
    } finally {
      depth--;
    }
  };
}
syncBuiltinESMExports();
