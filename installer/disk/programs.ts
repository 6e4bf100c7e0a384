// The one way to find a program. It keeps a repository from supplying one that dotrig or a hook starts.
import { isAbsolute, join } from 'node:path';
import type { Environment } from '../context.ts';
import { isInside } from '../paths.ts';
import { mayAccess, realPath, statOf } from './real.ts';

type Projects = (string | undefined)[];

/** A relative entry leads into whichever repository is current, and `npm run` adds folders inside the `projects`. */
function trustedFolders({ PATH = '', HOME = '/' }: Environment, projects: Projects): string[] {
  // A home that is a repository of dotfiles holds the user's own programs.
  const roots = projects.flatMap((one) => (one ? realPath(one) : [])).filter((root) => !isInside(root, realPath(HOME)));
  return PATH.split(':').filter(
    (folder) => isAbsolute(folder) && !roots.some((root) => isInside(root, realPath(folder))),
  );
}

export function findProgram(env: Environment, name: string, ...projects: Projects): string | undefined {
  return trustedFolders(env, projects)
    .map((folder) => join(folder, name))
    .find((path) => statOf(path)?.isFile() && mayAccess(path, 'X_OK'));
}

/** PATH for a program that is started, which may start others. An empty one would stand for the working folder. */
export function searchPath(env: Environment, ...projects: Projects): string {
  return trustedFolders(env, projects).join(':') || '/usr/local/bin:/usr/bin:/bin';
}
