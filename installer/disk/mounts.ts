import { readFileSync } from 'node:fs';
import { attempt } from '../errors.ts';

/** Whether something is mounted at a real path, as a container mounts a single file. Only Linux can do that. */
export function isMountPoint(path: string): boolean {
  const escaped = path.replace(
    /[ \t\n\\]/g,
    (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`,
  );
  const mounts = attempt(() => readFileSync('/proc/self/mountinfo', 'utf8')) ?? '';
  return mounts.split('\n').some((line) => line.split(' ')[4] === escaped);
}
