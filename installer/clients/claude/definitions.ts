// What Claude Code calls its agents, commands, skills and styles, and which one has a name that several want.

import { basename, dirname } from 'node:path';
import { type FolderEntry, readFolder, realOf, walkFiles } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { childPath } from '../../paths.ts';
import { badTextField, NO_FOLDER, readMarkdown, withShadows } from '../definition.ts';
import { SKILL_FILE } from '../files.ts';
import type { ConfigFolder, Definition, DefinitionKind, Ignored, Level, PartFolder } from '../model.ts';
import { readPlugin } from './plugins.ts';

export const CLAUDE_PARTS: readonly PartFolder[] = [
  { part: 'agents', ending: '.md', defines: 'agent' },
  { part: 'commands', ending: '.md', defines: 'command' },
  { part: 'skills', defines: 'skill' },
  { part: 'output-styles', ending: '.md', defines: 'style' },
  { part: 'rules', ending: '.md' },
  { part: 'hooks', ending: '' },
];

function whyAgentIsIgnored(fields: Definition['fields']): Ignored | undefined {
  const missing = badTextField(fields, 'name') ?? badTextField(fields, 'description');
  if (missing || !/^-|:/.test(String(fields.name))) return missing;
  return { why: 'bad-field', key: 'name', problem: 'punctuation' };
}

/** `place` is where the file, or a skill's folder, stands below the folder for its kind. */
export function defineClaude(
  disk: FileView,
  kind: DefinitionKind,
  path: string,
  place: string,
  folder = NO_FOLDER,
): Definition[] {
  const [plugin] = kind === 'skill' && !folder.plugin ? readPlugin(disk, folder.level, path) : [];
  if (plugin) return definitionsIn(disk, plugin.folder);
  const prefix = folder.plugin ? `${folder.plugin}:` : '';
  return readMarkdown(disk, kind === 'skill' ? childPath(path, SKILL_FILE) : path).map((file): Definition => {
    const declared = (typeof file.fields.name === 'string' && file.fields.name) || undefined;
    const named = (name: string): Definition => ({ ...file, kind, folder, name: prefix + name });
    if (kind === 'skill') return { ...named(place), alias: declared === prefix + place ? undefined : declared };
    if (kind === 'command') return named(place.replace(/(?:\/SKILL)?\.md$/, '').replaceAll('/', ':'));
    // A style, and a plugin's agent, fall back on the file's name.
    const ignored = file.ignored ?? (kind === 'agent' && !folder.plugin ? whyAgentIsIgnored(file.fields) : undefined);
    return { ...named(declared ?? basename(place, '.md')), ignored };
  });
}

function filesOf(disk: FileView, kind: DefinitionKind, root: string): FolderEntry[] {
  if (kind === 'skill') return readFolder(disk, root).entries.filter(({ isFolder }) => isFolder);
  const files = walkFiles(disk, root).entries.filter(({ name }) => name.endsWith('.md'));
  if (kind !== 'command') return files;
  // A folder with a SKILL.md is one command, and its other files are that command's material.
  const skillFolders = new Set(files.filter(({ name }) => name === SKILL_FILE).map(({ path }) => dirname(path)));
  return files.filter(({ name, path }) => name === SKILL_FILE || !skillFolders.has(dirname(path)));
}

function definitionsIn(disk: FileView, folder: ConfigFolder): Definition[] {
  return (folder.ignored ? [] : CLAUDE_PARTS).flatMap(({ part, defines }) => {
    const root = childPath(folder.path, part);
    if (!defines) return [];
    return filesOf(disk, defines, root).flatMap(({ path }) =>
      defineClaude(disk, defines, path, path.slice(root.length + 1), folder),
    );
  });
}

/** The client loads a command or a skill once, however many links lead to it. */
function withoutRepeatedFiles(disk: FileView, prompts: readonly Definition[]): Definition[] {
  const first = new Map<string, Definition>();
  return prompts.map((prompt) => {
    const key = `${prompt.kind} ${realOf(disk, prompt.path)}`;
    const by = first.get(key);
    if (!by) first.set(key, prompt);
    return by && !prompt.ignored ? { ...prompt, ignored: { why: 'same-file', by } } : prompt;
  });
}

const PROMPT_RANKS: Partial<Record<Level, number>> = { managed: 2, user: 1 };

/**
 * The project wins over the user among agents and styles, and loses among skills and commands. An administrator wins
 * over both, but any skill wins over a command.
 */
export function claudeDefinitions(disk: FileView, folders: readonly ConfigFolder[]): Definition[] {
  const innermostFirst = folders.toReversed().flatMap((folder) => definitionsIn(disk, folder));
  const ofKind = (kind: DefinitionKind): Definition[] => innermostFirst.filter((one) => one.kind === kind);
  const usersFirst = (kind: DefinitionKind): Definition[] =>
    ofKind(kind).sort((a, b) => (PROMPT_RANKS[b.folder.level] ?? 0) - (PROMPT_RANKS[a.folder.level] ?? 0));
  const prompts = withoutRepeatedFiles(disk, [...usersFirst('skill'), ...usersFirst('command')]);
  return withShadows([...prompts, ...ofKind('agent'), ...ofKind('style')]);
}
