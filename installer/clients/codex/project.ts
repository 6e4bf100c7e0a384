// Where a project begins for Codex, and which of its folders are trusted. A project's own config changes neither.

import { dirname, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import { findRepository, hasRepository } from '../../disk/repository.ts';
import { type KeyPath, type Table, textsOf, valueAt } from '../../formats/config.ts';
import { ancestry } from '../../paths.ts';
import { PROJECT_FOLDERS } from '../files.ts';
import type { ConfigFolder } from '../model.ts';
import { projectFolders, type Start } from '../start.ts';
import { CODEX_ROOT_MARKERS } from './memory.ts';

export interface CodexProject {
  /** Where the chain of instruction files and skills begins. */
  root: string;
  /** Each `.codex` folder, outermost first. */
  folders: ConfigFolder[];
  /** The key that marks the start untrusted, which turns the instruction files off too. */
  untrustedKey: KeyPath | undefined;
}

export function codexProject(start: Start, settings: Table): CodexProject {
  const { context, disk, folder, withHome } = start;
  const listed = settings.project_root_markers;
  const markers = Array.isArray(listed) ? textsOf(listed) : CODEX_ROOT_MARKERS;
  const rootBy = (isMarked: (path: string, marker: string) => boolean): string =>
    ancestry(folder).find((path) => markers.some((marker) => isMarked(path, marker))) ?? folder;
  const holds = (path: string, marker: string): boolean => pathExists(disk, resolve(path, marker));
  // An empty `.git` ends the search for instructions, but not the search for config.
  const configRoot = rootBy((path, marker) => (marker === '.git' ? hasRepository(disk, path) : holds(path, marker)));
  const mainRoot = findRepository(disk, folder)?.mainRoot ?? folder;
  // The first of the folders that has a trust level decides.
  const markedAs = (level: string, ...paths: string[]): KeyPath | undefined => {
    const keys = paths.map((path) => ['projects', path, 'trust_level']);
    const deciding = keys.find((key) => valueAt(settings, key) !== undefined);
    return deciding && valueAt(settings, deciding) === level ? deciding : undefined;
  };
  const folders = projectFolders(start, configRoot, PROJECT_FOLDERS.codex, context.codexDir).map(
    (found): ConfigFolder => {
      // Without home there is no record of trust. The project is checked as its team sees it, who trust it.
      const isTrusted = !withHome || markedAs('trusted', dirname(found.path), configRoot, mainRoot);
      return isTrusted ? found : { ...found, ignored: { why: 'untrusted' } };
    },
  );
  return { root: rootBy(holds), folders, untrustedKey: markedAs('untrusted', folder, mainRoot) };
}
