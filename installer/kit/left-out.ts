// Words for what the user's kit holds and dotrig does not install.

import { basename, dirname, relative } from 'node:path';
import { textAt } from '../engine/tree.ts';
import type { Code } from '../findings/codes.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { firstOf } from '../formats/printable.ts';
import { childPath, isInside } from '../paths.ts';
import { type Decoded, isChezmoi, plainName } from './chezmoi.ts';
import { type HalfName, isAmongDotfiles } from './halves.ts';
import { ABOUT_THE_FOLDER } from './helpers.ts';
import type { KitReading } from './items.ts';
import { holdsAFile, OVERLAYS, SERVERS_FILE } from './layout.ts';
import { isOwn } from './origin.ts';

const MOST_NAMED = 100;
const NOT_DARWIN = /^(?:mac|mac-?os|osx)$/i;

/** `kit-left-out` is for what the user will miss, and keeps `status` from saying that all is well. */
export function leftOut(
  { root }: KitReading,
  why: string,
  paths: readonly string[],
  fix: string,
  code: Code = 'kit-not-taken',
): Finding[] {
  const names = firstOf(
    paths.map((path) => relative(root, path)),
    MOST_NAMED,
  );
  return paths.length > 0 ? [finding(code, { path: root }, `dotrig installs no ${why}: ${names}.`, fix)] : [];
}

/** Whether the file holds the servers of the user's dotfiles as a project. If so, that is noted. */
export function leavesProjectServers(reading: KitReading, path: string): boolean {
  const { draft, root, findings } = reading;
  const isAtRoot = isOwn(reading) && path === childPath(root, `.${SERVERS_FILE}`) && draft.kindOf(path) === 'file';
  if (!isAtRoot || !isAmongDotfiles(draft, root)) return false;
  const fix = `Declare those that every project should have in ${SERVERS_FILE}, in Claude Code's half.`;
  findings.push(...leftOut(reading, 'MCP servers that are for working on this repository', [path], fix));
  return true;
}

/** `found` has the folders that could be each half, the one in use first. */
export function notInstalled(
  reading: KitReading,
  top: string,
  found: readonly (readonly [HalfName, string[]])[],
  decoded: Decoded,
): Finding[] {
  const { draft, root } = reading;
  const inUse = found.flatMap(([, folders]) => folders.slice(0, 1));
  const passedOver = found.flatMap(([, [used = '', ...rest]]) =>
    rest.filter((path) => !isInside(draft.resolve(path), draft.resolve(used))),
  );
  const below = (folder: string): string[] => draft.list(folder).map((name) => childPath(folder, name));
  const isRead = (path: string): boolean =>
    ABOUT_THE_FOLDER.test(basename(path)) ||
    path.endsWith(SERVERS_FILE) ||
    inUse.some((half) => isInside(path, half) || half === top);
  const strays = top === root ? [] : below(top).filter((path) => !isRead(path) && holdsAFile(draft, path));
  const misnamed = below(childPath(top, OVERLAYS)).filter((path) => NOT_DARWIN.test(basename(path)));
  const ignoreFiles = inUse
    .filter(isChezmoi)
    .flatMap((half) =>
      [...new Set([dirname(half), top])].flatMap((folder) =>
        below(folder).filter(
          (path) =>
            basename(path).startsWith('.chezmoiignore') &&
            textAt(draft, path).includes(`${plainName(basename(half))}/`),
        ),
      ),
    );
  const second = 'second folder for one client';
  const moveIt = 'Move what you want of it into the one that is installed.';
  // One at the root is for working on the repository itself.
  const isProjects = (path: string): boolean => dirname(path) === root && basename(path).startsWith('.');
  return [
    ...leftOut(
      reading,
      "template, script or link that is chezmoi's to work out",
      decoded.leftOut,
      '`chezmoi apply` writes those.',
      'kit-left-out',
    ),
    ...leftOut(reading, second, passedOver.filter(isProjects), moveIt),
    ...leftOut(
      reading,
      second,
      passedOver.filter((path) => !isProjects(path)),
      moveIt,
      'kit-left-out',
    ),
    ...leftOut(
      reading,
      "file of an overlay that lies outside a client's half",
      strays,
      "Move it to the overlay's claude/ or codex/, or to the kit's root.",
      'kit-left-out',
    ),
    ...leftOut(reading, 'overlay of this name', misnamed, `Rename it to ${OVERLAYS}/darwin.`, 'kit-left-out'),
    ...[...new Set(ignoreFiles)].map((path) =>
      finding(
        'kit-not-taken',
        { path },
        'dotrig does not apply this file, so what it lists is installed too.',
        '`dotrig disable ITEM` leaves an item out.',
      ),
    ),
  ];
}
