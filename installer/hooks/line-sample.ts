// Recognises a file under another name and after an edit, by checksums of its longest lines.
import { readText, statOf } from '../disk/real.ts';

const MAX_BYTES = 128 * 1024;
const SAMPLED_LINES = 8;

function linesOf(path: string): string[] {
  const text = (statOf(path)?.size ?? 0) > MAX_BYTES ? undefined : readText(path);
  return [...new Set(text?.split('\n').map((line) => line.trim()))].filter(Boolean);
}

/** FNV-1a, as node:crypto is slow to load. */
function checksum(line: string): number {
  let sum = 0x811c9dc5;
  for (let index = 0; index < line.length; index++) sum = Math.imul(sum ^ line.charCodeAt(index), 0x01000193);
  return sum;
}

/** Empty for a file that is missing, blank or large. */
export function sampleOf(path: string): number[] {
  const longestFirst = linesOf(path).sort((one, other) => other.length - one.length);
  return longestFirst.slice(0, SAMPLED_LINES).map(checksum);
}

/** Whether a file has at least half the lines of one of the samples. */
export function fitsSample(path: string, samples: number[][]): boolean {
  const sums = new Set(samples.length > 0 ? linesOf(path).map(checksum) : []);
  return samples.some((sample) => sample.filter((sum) => sums.has(sum)).length * 2 >= Math.max(sample.length, 1));
}
