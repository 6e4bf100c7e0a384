// Finds the repository or dotfile manager that a file belongs to. `adopt` must not replace such a file with a link.

import { dirname, join, relative } from 'node:path';
import type { Context } from '../context.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { DraftReader } from '../engine/draft.ts';
import { findGit, git } from '../git.ts';
import { CHEZMOI_SOURCE, chezmoiFolders, plainName } from '../kit/chezmoi.ts';
import { linksBelow } from '../kit/items.ts';
import { installFolders } from '../kit/layout.ts';
import { once } from '../once.ts';
import { ancestry, childPath, isInside } from '../paths.ts';
import { previousAt } from '../targets/client-folder.ts';
import { isInAStore } from '../targets/stores.ts';
import type { Scan } from './candidates.ts';

function isInChezmoi(draft: DraftReader, source: string, inHome: string): boolean {
  const [first = '', ...rest] = inHome.split('/');
  const step = (folders: string[], name: string): string[] =>
    folders.flatMap((folder) =>
      draft.list(folder).flatMap((one) => (plainName(one) === name ? childPath(folder, one) : [])),
    );
  return first.startsWith('.') && rest.reduce(step, chezmoiFolders(draft, source, first.slice(1))).length > 0;
}

/** The nearest folder that is laid out like a home, such as a stow package, or else the file's own folder. */
function folderAround(path: string): string {
  return dirname(ancestry(path).find((above) => /\/(?:\.|dot-)?(?:claude|codex)$|\/\.agents$/.test(above)) ?? path);
}

export function managerFinder(context: Context, draft: DraftReader): Scan['managerOf'] {
  const folders = installFolders(context).map(draft.locate);
  const chezmoi = join(context.home, CHEZMOI_SOURCE);
  // A repository around home may well ignore the clients' folders.
  const repositoryOver = (folder: string): string | undefined => {
    const top = workTreeOf(folder);
    return top && findGit(context, top) && git(context, folder, ['ls-files']).stdout !== '' ? top : undefined;
  };
  const repositories = folders.map((folder) => ({ folder, top: once(() => repositoryOver(folder)) }));
  const managerAt = (path: string): string | undefined => {
    const own = repositories.find(({ folder }) => isInside(folder, path));
    return own ? own.top() : (workTreeOf(dirname(path)) ?? folderAround(path));
  };

  return ({ owner, path, source = path }) => {
    if (previousAt(owner, path) || isInAStore(owner, path)) return undefined;
    const inner = draft.stat(source).kind === 'folder' ? linksBelow(draft, source) : [];
    const places = [draft.locate(source), ...[source, ...inner].map(draft.resolve)];
    const [manager] = places.flatMap((place) => managerAt(place) ?? []);
    return manager ?? (isInChezmoi(draft, chezmoi, relative(context.home, path)) ? chezmoi : undefined);
  };
}
