// npm run bench [-- SUITE...]. A suite yields comparisons: `{ title, entrants, rounds }`. The first entrant is the
// baseline; another may carry `target` (the most it should take, as a multiple of the baseline) and `memory` (in MB).
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { openLab } from './lab.js';

const ROUNDS = 31;

function runOnce({ name, command, cwd, env, input, code = 0, prepare }, wrapper = []) {
  prepare?.();
  const [program, ...args] = [...wrapper, ...command];
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 1 << 30 });
  const elapsed = performance.now() - start;
  if (result.status !== code) throw new Error(`${name} exited ${result.status}: ${result.error ?? result.stderr}`);
  return { elapsed, stderr: result.stderr };
}

function peakMegabytes(entrant) {
  const onMac = process.platform === 'darwin';
  const { stderr } = runOnce(entrant, ['/usr/bin/time', ...(onMac ? ['-l'] : ['-f', '%M maximum resident'])]);
  return (Number(/(\d+) +maximum resident/.exec(stderr)[1]) * (onMac ? 1 : 1024)) / 1e6;
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function against(value, limit) {
  return limit === undefined ? '' : `${limit} ${value <= limit ? 'met' : 'MISSED'}`;
}

/** The entrants take turns, so that a busy moment costs each of them alike. */
function compare({ title, entrants, rounds = ROUNDS }) {
  const peaks = entrants.map(peakMegabytes);
  const times = entrants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, entrant] of entrants.entries()) times[index].push(runOnce(entrant).elapsed);
  }
  for (const [index, { name, target, memory }] of entrants.entries()) {
    const time = median(times[index]);
    const ratio = time / median(times[0]);
    const speed = [time.toFixed(0), ratio.toFixed(2), against(ratio, target)];
    const cells = [index ? '' : title, name, ...speed, peaks[index].toFixed(0), against(peaks[index], memory)];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

const suites = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.js'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites;
console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log('| Comparison | Entrant | Median ms | Ratio | Target | Peak MB | Limit |\n|---|---|--:|--:|---|--:|---|');
for (const name of chosen) {
  const lab = openLab();
  try {
    const { default: suite } = await import(`./suites/${name}.js`);
    for (const comparison of suite(lab)) compare(comparison);
  } finally {
    lab.close();
  }
}
