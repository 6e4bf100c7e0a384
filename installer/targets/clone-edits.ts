// What the user has changed in a kit or in a source's checkout, as git tells it.

import { relative } from 'node:path';
import type { Context } from '../context.ts';
import { isJunk } from '../disk/junk.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { DraftReader } from '../engine/draft.ts';
import { attempt } from '../errors.ts';
import { git, gitOutput, uncommitted } from '../git.ts';
import { checkoutsFolder } from '../kit/sources/address.ts';
import { ancestry, childPath, expandHome, isInside } from '../paths.ts';
import type { Home } from './client-folder.ts';
import type { OwnKit } from './record.ts';

/** Cached, because every link asks and each answer costs several runs of git. */
const editsByKit = new WeakMap<DraftReader, Map<string, string[] | undefined>>();

function unpushed(context: Context, root: string): string[] {
  const log = gitOutput(context, root, [
    'log',
    '--name-only',
    '--format=',
    '-z',
    'HEAD',
    '--not',
    '--remotes',
    '--tags',
  ]);
  return log.split('\0').filter(Boolean);
}

/** The ignored files, except the folders that a package manager can make again. */
function ignoredIn(context: Context, root: string): string[] {
  const listed = gitOutput(context, root, [
    'ls-files',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
    '-z',
  ]);
  const names = listed.split('\0').filter((name) => name !== '' && !/(?:^|\/)(?:node_modules|\.?venv)\/$/.test(name));
  return names.map((name) => name.replace(/\/$/, ''));
}

/** The real paths in a kit or a checkout that differ from what it was cloned from. Undefined where git cannot tell. */
export function editsIn(
  { context, draft }: Pick<Home, 'context' | 'draft'>,
  kit: Pick<OwnKit, 'path' | 'url'>,
): string[] | undefined {
  const known = editsByKit.get(draft) ?? new Map<string, string[] | undefined>();
  const root = draft.resolve(expandHome(context.home, kit.path));
  if (!known.has(root)) {
    // In a checkout, an ignored file such as a skill's .env is the user's too.
    const isCheckout = isInside(draft.resolve(checkoutsFolder(context)), root);
    const ask = (): string[] => [
      ...(isCheckout ? ignoredIn(context, root) : []),
      ...uncommitted(context, root, 'all'),
      // Unpushed commits count only in a clone that dotrig made, where the user may not expect them.
      ...(kit.url ? unpushed(context, root) : []),
    ];
    const names = workTreeOf(root) === root ? attempt(ask)?.filter((name) => !isJunk(name)) : undefined;
    editsByKit.set(draft, known.set(root, names && [...new Set(names)].map((name) => childPath(root, name))));
  }
  return known.get(root);
}

/** The text that the pinned commit has for a file of a checkout. Undefined for a file that the user added. */
export function committedText(context: Context, real: string): string | undefined {
  const top = workTreeOf(real);
  const shown = top === undefined ? undefined : git(context, top, ['cat-file', 'blob', `HEAD:${relative(top, real)}`]);
  return shown?.ok ? shown.stdout : undefined;
}

/** The edited, added and deleted files at or below a real path in a source's checkout. */
export function editsBelow(home: Pick<Home, 'context' | 'draft'>, real: string): string[] {
  const isInCheckout = isInside(home.draft.resolve(checkoutsFolder(home.context)), real);
  // A submodule is a repository of its own.
  const top = isInCheckout
    ? ancestry(real).find((folder) => home.draft.stat(childPath(folder, '.git')).kind === 'folder')
    : undefined;
  return top === undefined ? [] : (editsIn(home, { path: top }) ?? []).filter((edited) => isInside(real, edited));
}
