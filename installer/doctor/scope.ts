import { join } from 'node:path';
import type { ClientId } from '../clients/clients.ts';
import type { Description } from '../clients/driver/describe.ts';
import type { Context } from '../context.ts';
import type { Start } from '../memory/start.ts';
import { ancestry } from '../paths.ts';
import { realPath } from './files.ts';

interface InstalledClient extends Description {
  program: string;
}

export type InstalledClients = Partial<Record<ClientId, InstalledClient>>;

export interface Project {
  /** Where the clients start. */
  dir: string;
  /** The root of the repository, or else `dir`. */
  root: string;
  /** The same, but for a worktree, where it is the main checkout. */
  mainRoot: string;
  /** From `dir` up to `root`. Home is left out where it is checked as home. */
  projectDirs: string[];
}

/** What one run looks at. */
export interface Scope extends Project {
  context: Context;
  /** False under `--project`. */
  withHome: boolean;
  managedDir: string;
  clients: InstalledClients;
}

/** The part of a scope that does not depend on a project. */
export type Machine = Pick<Scope, 'context' | 'withHome' | 'clients'>;

export function projectOf({ context, folder: dir, repository, withHome }: Start): Project {
  // A home that is itself a repository, of dotfiles, is not the project of every folder below it.
  const { root, mainRoot } =
    repository && repository.root !== context.realHome ? repository : { root: dir, mainRoot: dir };
  const chain = ancestry(dir);
  const projectDirs = chain
    .slice(0, chain.indexOf(root) + 1)
    .filter((folder) => !withHome || folder !== context.realHome);
  return { dir, root, mainRoot, projectDirs };
}

/** The project's folders of that name, innermost first, less the one that serves as the client's own. */
export function projectFolders(scope: Scope, name: string, userFolder: string): string[] {
  return scope.projectDirs
    .map((folder) => join(folder, name))
    .filter((folder) => !scope.withHome || realPath(folder) !== realPath(userFolder));
}
