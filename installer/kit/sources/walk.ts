// Finds a source's skills, plugins and prompts by file name alone.

import { dirname } from 'node:path';
import { MANIFEST, PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { CODEX_MANIFEST } from '../../clients/codex/definitions.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import { NEVER_WALKED, pathExists, readFolder, realOf } from '../../disk/files.ts';
import { childPath } from '../../paths.ts';
import type { KitReading } from '../items.ts';

export interface SourceIndex {
  /** Folders with a SKILL.md, the shallowest first. */
  skills: string[];
  plugins: string[];
  /** `.claude/` and its like, which serve the repository's own contributors. */
  toolFolders: string[];
  /** Folders below the root that `--path` could name. */
  roots: string[];
  /** Every Markdown file outside those. */
  markdown: string[];
}

const TOOL_FOLDER =
  /^\.(?:claude|codex|agents?|cursor|gemini|github|opencode|windsurf|kiro|cline|roo|factory|continue|pi)$/;
const ROOT_MARK = /^(?:(?:\.|dot-)?(?:claude|codex)|agents|commands)$/;

export function walkSource({ disk }: KitReading, base: string): SourceIndex {
  const found: SourceIndex = { skills: [], plugins: [], toolFolders: [], roots: [], markdown: [] };
  const seen = new Set<string>();
  // Links are visited last, so that a folder is found under its real name.
  const [folders, links] = [[base], [] as string[]];
  const visit = (folder: string): void => {
    if (seen.has(realOf(disk, folder))) return;
    seen.add(realOf(disk, folder));
    const { entries } = readFolder(disk, folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    if ([MANIFEST, CODEX_MANIFEST].some((name) => has(dirname(name)) && pathExists(disk, childPath(folder, name))))
      found.plugins.push(folder);
    if (has(SKILL_FILE)) found.skills.push(folder);
    else if (
      folder !== base &&
      entries.some(({ name, isFolder }) => isFolder && (ROOT_MARK.test(name) || name === PLUGIN_MARK))
    )
      found.roots.push(folder);
    for (const { name, path, isFolder, isLink } of entries) {
      if (!isFolder && name.endsWith('.md')) found.markdown.push(path);
      if (!isFolder || NEVER_WALKED.includes(name)) continue;
      if (TOOL_FOLDER.test(name)) found.toolFolders.push(path);
      else (isLink ? links : folders).push(path);
    }
  };
  for (let next = 0; next < folders.length || links.length > 0; next++) {
    if (next === folders.length) folders.push(...links.splice(0));
    visit(folders[next] ?? base);
  }
  return found;
}
