// Node loads its network stack to make a stream of a pipe, which would be a tenth of a run, so output goes without one.
import { fstatSync, writeSync } from 'node:fs';
import { errorCode } from './errors.ts';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 } as const;
const PAUSE_MS = 2;

export function terminalOf<Name extends keyof typeof DESCRIPTORS>(name: Name): NodeJS.Process[Name] | undefined {
  return fstatSync(DESCRIPTORS[name]).isCharacterDevice() && process[name].isTTY ? process[name] : undefined;
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A reader that has seen enough, such as `head`, must not stop a change half way.
      if (errorCode(error) !== 'EAGAIN') return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

export function lineWriter(name: 'stdout' | 'stderr'): (text: string) => void {
  return (text) => writeAll(DESCRIPTORS[name], Buffer.from(`${text}\n`));
}
