import { isAbsolute } from 'node:path';
import type { Environment } from '../context.ts';

/** PATH for a program that a hook starts. A relative entry would let a repository supply the program. */
export function searchPath(env: Environment): string {
  const folders = (env.PATH ?? '').split(':').filter((folder) => isAbsolute(folder));
  return folders.length > 0 ? folders.join(':') : '/usr/local/bin:/usr/bin:/bin';
}
