// Files among the agents, commands, skills and styles that were meant to load, and that the client does not look at.

import { basename, extname, join, relative } from 'node:path';
import { CLAUDE_PARTS } from '../../clients/claude/definitions.ts';
import { isPlugin, MANIFEST_KEYS } from '../../clients/claude/plugins.ts';
import { SKILL_FILE } from '../../clients/files.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { type FolderEntry, fileText, readFolder, walkFiles } from '../../disk/files.ts';
import { type FileView, lookUp } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import type { Table } from '../../formats/config.ts';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { childPath } from '../../paths.ts';
import { isNote } from '../definitions.ts';
import { checkContents } from '../files.ts';

const LAYOUT = 'Claude Code loads a skill only from skills/NAME/SKILL.md, so it does not load this file.';

/** Where the client keeps skills that it downloads. */
const DOWNLOADED_SKILLS = 'synced';

/** Markdown under another extension, or a plain file that holds a definition. `.bak` and the like are off on purpose. */
function isMisnamed(disk: FileView, path: string): boolean {
  const extension = extname(path);
  if (/^\.(?:MD|Md|markdown|mdx|mdc)$/.test(extension)) return true;
  if (!['', '.txt', '.yaml', '.yml'].includes(extension)) return false;
  return 'description' in readFrontmatter(fileText(disk, path) ?? '').fields;
}

/** For a folder without a SKILL.md. */
function* checkMisplaced(disk: FileView, folder: FolderEntry): Check {
  if (folder.name.startsWith('.') || folder.name === DOWNLOADED_SKILLS) return;
  const files = walkFiles(disk, folder.path).entries;
  const nested = files.filter(({ name }) => name === SKILL_FILE);
  for (const { path } of nested) {
    yield finding('skill-not-loaded', { path }, LAYOUT, 'Move or link its folder directly under skills/.');
  }
  for (const { name, path } of nested.length > 0 ? [] : files) {
    const [top] = relative(folder.path, path).split('/');
    if (top === name && (/^skills?\.(?:md|markdown)$/i.test(name) || name === `${folder.name}.md`)) {
      yield finding('skill-not-loaded', { path }, LAYOUT, 'Rename it to SKILL.md.');
    } else if ((top === 'commands' || top === 'agents') && name.endsWith('.md')) {
      const message = 'A plugin under skills/ loads only with a manifest, so this file is not read.';
      yield finding('file-ignored', { path }, message, 'Add .claude-plugin/plugin.json with a `name`.');
    }
  }
}

/** `areListed` is true if a plugin's manifest lists the skills to load. */
function* checkSkillsFolder(disk: FileView, root: string, areListed: boolean): Check {
  for (const entry of yield* checkContents(readFolder(disk, root), root, 'the skill is missing')) {
    const { name, path } = entry;
    if (entry.isFolder) {
      const isTaken = isPlugin(disk, path) || lookUp(disk, join(path, SKILL_FILE)).kind !== 'missing';
      if (!isTaken && !areListed) yield* checkMisplaced(disk, entry);
    } else if (name.endsWith('.md') && !isNote(path)) {
      const fix = name === SKILL_FILE ? 'Move it into a folder.' : `Move it to ${basename(name, '.md')}/SKILL.md.`;
      yield finding('skill-not-loaded', { path }, LAYOUT, fix);
    }
  }
}

export function* checkLayout(disk: FileView, folder: ConfigFolder, manifest: Table = {}): Check {
  for (const { part, defines } of CLAUDE_PARTS) {
    const root = childPath(folder.path, part);
    if (defines === 'skill') yield* checkSkillsFolder(disk, root, MANIFEST_KEYS.skill in manifest);
    if (defines === 'skill' || !defines) continue;
    for (const { name, path } of yield* checkContents(walkFiles(disk, root), root, `the ${defines} is missing`)) {
      if (/^readme/i.test(name) || !isMisnamed(disk, path)) continue;
      const message = `Claude Code reads only files that end in .md, so it does not load this ${defines}.`;
      yield finding('file-ignored', { path }, message, 'Rename the file to end in .md.');
    }
  }
}
