import { normalize } from 'node:path';

/** A name becomes a file's, so it must not be a path. */
export function isPlainName(name: unknown): name is string {
  return typeof name === 'string' && /^(?![. @+-])[\w. @+\u00c0-\u1fff\u3040-\ud7a3-]{1,100}$/.test(name);
}

/** A path in a repository as `sources.toml` and git take it. Undefined for the root. */
export function pathInRepository(path: string | undefined): string | undefined {
  return normalize(path ?? '').replace(/^\.$|^\.?\/$|\/+$/, '') || undefined;
}

/** Whether a path that `pathInRepository` gave leads out of its repository. */
export function leavesRepository(path = ''): boolean {
  return /^\/|^\.\.(?:\/|$)/.test(path);
}
