// The one way to find a program. A repository must never be able to supply one that dotrig or a hook starts.
import { isAbsolute, join } from 'node:path';
import type { Environment } from '../context.ts';
import { isInside } from '../paths.ts';
import { mayAccess, realPath, statOf } from './real.ts';

/** A relative entry leads into whichever repository is current, and `npm run` adds folders inside the `project`. */
function trustedFolders({ PATH = '', HOME = '/' }: Environment, project?: string): string[] {
  const absolute = PATH.split(':').filter((folder) => isAbsolute(folder));
  const root = project && realPath(project);
  // A home that is a repository of dotfiles holds the user's own programs.
  if (!root || isInside(root, realPath(HOME))) return absolute;
  return absolute.filter((folder) => !isInside(root, realPath(folder)));
}

export function findProgram(env: Environment, name: string, project?: string): string | undefined {
  return trustedFolders(env, project)
    .map((folder) => join(folder, name))
    .find((path) => statOf(path)?.isFile() && mayAccess(path, 'X_OK'));
}

/** PATH for a program that is started, which may start others. An empty one would stand for the working folder. */
export function searchPath(env: Environment, project?: string): string {
  return trustedFolders(env, project).join(':') || '/usr/local/bin:/usr/bin:/bin';
}
