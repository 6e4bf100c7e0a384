// Findings for what the user's kit holds and dotrig does not install.

import { basename, dirname, relative } from 'node:path';
import { CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { textAt } from '../engine/tree.ts';
import type { Code } from '../findings/codes.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { findImports } from '../formats/imports.ts';
import { firstOf } from '../formats/printable.ts';
import { childPath, expandHome, isInside, within } from '../paths.ts';
import { type Decoded, isChezmoi, plainName } from './chezmoi.ts';
import type { Item, KitReading } from './items.ts';
import { holdsAFile, installFolders, isSkill, OVERLAYS, SERVERS_FILE, SKILLS } from './layout.ts';
import { isOwn } from './origin.ts';
import { isAmongDotfiles, NOT_FOR_INSTALL, type SubfolderName } from './subfolders.ts';
import { ABOUT_THE_FOLDER } from './support-files.ts';

const MOST_NAMED = 100;
const NOT_DARWIN = /^(?:mac|mac-?os|osx)$/i;

/** `kit-left-out` is for what the user will miss, and keeps `status` from saying that all is well. */
export function leftOut(
  { root }: KitReading,
  what: string,
  paths: readonly string[],
  fix: string,
  code: Code = 'kit-not-taken',
): Finding[] {
  const names = firstOf(
    paths.map((path) => relative(root, path)),
    MOST_NAMED,
  );
  return paths.length > 0 ? [finding(code, { path: root }, `dotrig skips ${what}: ${names}.`, fix)] : [];
}

/** Whether this is the `.mcp.json` for working on the dotfiles repository itself. If so, it adds a finding. */
export function leavesProjectServers(reading: KitReading, path: string): boolean {
  const { draft, root, findings } = reading;
  const isAtRoot = isOwn(reading) && path === childPath(root, `.${SERVERS_FILE}`) && draft.kindOf(path) === 'file';
  if (!isAtRoot || !isAmongDotfiles(draft, root)) return false;
  const fix = `To have a server in every project, declare it in ${SERVERS_FILE} in the kit's folder for Claude Code.`;
  findings.push(...leftOut(reading, "this repository's own MCP servers", [path], fix));
  return true;
}

/** `found` lists the candidates for each subfolder, the one in use first. */
export function notInstalled(
  reading: KitReading,
  top: string,
  found: readonly (readonly [SubfolderName, string[]])[],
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
    inUse.some((subfolder) => isInside(path, subfolder) || subfolder === top);
  const misplaced = top === root ? [] : below(top).filter((path) => !isRead(path) && holdsAFile(draft, path));
  const misnamed = below(childPath(top, OVERLAYS)).filter((path) => NOT_DARWIN.test(basename(path)));
  const ignoreFiles = inUse
    .filter(isChezmoi)
    .flatMap((subfolder) =>
      [...new Set([dirname(subfolder), top])].flatMap((folder) =>
        below(folder).filter(
          (path) =>
            basename(path).startsWith('.chezmoiignore') &&
            textAt(draft, path).includes(`${plainName(basename(subfolder))}/`),
        ),
      ),
    );
  const second = 'a second folder for the same client';
  const moveIt = 'Move the files that you want into the folder that is installed.';
  // A dot-folder at the root is for working on the repository itself, so nobody misses it.
  const isProjects = (path: string): boolean => dirname(path) === root && basename(path).startsWith('.');
  return [
    ...leftOut(
      reading,
      "chezmoi's templates, scripts, encrypted files or outside links",
      decoded.leftOut,
      'Run `chezmoi apply` to get them.',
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
      "an overlay's files outside its claude/ and codex/",
      misplaced,
      "Move them to the overlay's claude/ or codex/, or to the kit's root.",
      'kit-left-out',
    ),
    ...leftOut(reading, 'an overlay of this name', misnamed, `Rename it to ${OVERLAYS}/darwin.`, 'kit-left-out'),
    ...[...new Set(ignoreFiles)].map((path) =>
      finding(
        'kit-not-taken',
        { path },
        'dotrig does not apply .chezmoiignore, so the files that it lists are installed too.',
        '`dotrig disable ITEM` leaves an item out.',
      ),
    ),
  ];
}

/** As deep as `config/agents/skills`. */
const DEEPEST = 3;

/** Dotfiles often link skills into place with a script, which dotrig does not run. `subfolders` are reported elsewhere. */
export function skillsOutside(reading: KitReading, subfolders: readonly string[], items: readonly Item[]): Finding[] {
  const { draft, root } = reading;
  const isInSubfolder = within(subfolders);
  const search = (folder: string, depth: number): string[] =>
    draft.list(folder).flatMap((name) => {
      const path = childPath(folder, name);
      const isSkills = plainName(name) === SKILLS.part;
      if ((!isSkills && depth === DEEPEST) || name === '.git' || NOT_FOR_INSTALL.test(name)) return [];
      if (isInSubfolder(path) || draft.stat(path).kind !== 'folder') return [];
      return isSkills && skillsIn(path).length > 0 ? [path] : depth < DEEPEST ? search(path, depth + 1) : [];
    });
  const skillsIn = (folder: string): string[] =>
    draft
      .list(folder)
      .map((name) => childPath(folder, name))
      .filter((path) => draft.stat(path).kind === 'folder' && isSkill(draft, path));
  const installed = new Set(items.flatMap(({ part, source }) => (part === 'skills' ? draft.resolve(source) : [])));
  const folders = search(root, 1).filter((folder) => skillsIn(folder).some((path) => !installed.has(path)));
  const fix = "To install one, link to it from skills/ in the kit's folder for Claude Code.";
  return leftOut(reading, "skills outside the kit's folders for the clients", folders, fix);
}

/** Imports of `~/` paths that do not exist. A path in a client's folder is exempt, as this run may create it. */
export function absentImports(context: Context, { draft }: KitReading, items: readonly Item[]): Finding[] {
  const isInClient = within(installFolders(context));
  return items
    .filter(({ client, part }) => CLIENTS[client].expandsImports && ['instructions', 'rules'].includes(part))
    .flatMap(({ client, source }) => {
      const text = textAt(draft, source);
      const absent = (text.includes('@~/') ? findImports(text) : [])
        .map(({ path }) => path)
        .filter((path) => path.startsWith('~/') && !isInClient(expandHome(context.home, path)))
        .filter((path) => draft.kindOf(expandHome(context.home, path)) === 'absent');
      if (absent.length === 0) return [];
      const message = `This file imports ${absent.join(', ')}, which this machine lacks, so ${CLIENTS[client].title} does not get that text.`;
      const fix = 'Create the imported file, or keep it beside this one in the kit and import it by a relative path.';
      return finding('kit-not-taken', { path: source }, message, fix);
    });
}
