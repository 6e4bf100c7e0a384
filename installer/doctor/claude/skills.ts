import { basename, dirname, join, relative } from 'node:path';
import { SKILL_FILE } from '../../clients/files.ts';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { type Entry, linkTarget, listFolder, statOf, walkFiles } from '../files.ts';
import { readMarkdown } from '../markdown.ts';
import { type Definition, isBackup, isNote, markdownFiles, type Source } from './definitions.ts';
import { isPlugin } from './plugins.ts';

const LAYOUT = 'Claude Code loads a skill only from skills/NAME/SKILL.md, so this one is missing.';
/** Where the client keeps skills that it downloads. */
const CLIENTS_OWN = 'synced';

/** For a folder without a SKILL.md. */
function* checkMisplaced(folder: Entry): Check {
  if (folder.name.startsWith('.') || folder.name === CLIENTS_OWN) return;
  const files = quietly(walkFiles(folder.path, ''));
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

export function* readSkills(source: Source): Check<{ skills: Definition[]; pluginFolders: string[] }> {
  const skills: Definition[] = [];
  const pluginFolders: string[] = [];
  for (const entry of yield* listFolder(join(source.folder, 'skills'), 'the skill is missing')) {
    const path = join(entry.path, SKILL_FILE);
    if (!entry.isFolder) {
      const fix =
        entry.name === SKILL_FILE ? 'Move it into a folder.' : `Move it to ${basename(entry.name, '.md')}/SKILL.md.`;
      if (entry.name.endsWith('.md') && !isNote(entry.path)) yield finding('skill-not-loaded', entry, LAYOUT, fix);
    } else if (!source.prefix && isPlugin(entry.path)) pluginFolders.push(entry.path);
    else if (statOf(path) || linkTarget(path)) {
      const file = yield* readMarkdown(path, 'the skill is missing');
      if (file) skills.push({ kind: 'skill', name: source.prefix + entry.name, source, file });
      if (file && isBackup(entry.name)) {
        yield finding(
          'backup-loaded',
          { path },
          'This backup loads as a skill of its own.',
          'Move its folder out of skills/.',
        );
      }
    } else yield* checkMisplaced(entry);
  }
  return { skills, pluginFolders };
}

export function* readCommands(source: Source): Check<Definition[]> {
  const root = join(source.folder, 'commands');
  const files = yield* markdownFiles(root, 'command');
  // A folder with a SKILL.md is one command, and its other files are that command's material.
  const skillFolders = new Set(files.filter(({ name }) => name === SKILL_FILE).map(({ path }) => dirname(path)));
  const commands: Definition[] = [];
  for (const { name: fileName, path } of files) {
    if (fileName !== SKILL_FILE && skillFolders.has(dirname(path))) continue;
    const file = yield* readMarkdown(path, 'the command is missing');
    if (!file) continue;
    const parts = relative(root, path)
      .replace(/(?:\/SKILL)?\.md$/, '')
      .split('/');
    const name = source.prefix + parts.join(':');
    commands.push({ kind: 'command', name, source, file });
    if (parts.some((part) => isBackup(part) || part.startsWith('.'))) {
      yield finding(
        'backup-loaded',
        { path },
        `This hidden or backup file loads as /${name}.`,
        'Move it out of commands/.',
      );
    } else if (/^readme\.md$/i.test(fileName)) {
      yield finding(
        'not-a-definition',
        { path },
        `It is offered as the command /${name}.`,
        'Move it out of commands/.',
      );
    }
  }
  return commands;
}
