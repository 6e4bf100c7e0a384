// The names of Claude Code's agents, commands, skills and styles, and which definition wins when two have one name.

import { basename, dirname, resolve } from 'node:path';
import { type FolderEntry, pathExists, readFolder, realOf, walkFiles } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { entriesOf, type Table, type Value, valueAt } from '../../formats/config.ts';
import { readFrontmatter } from '../../formats/frontmatter.ts';
import { childPath, isInside } from '../../paths.ts';
import { badTextField, NO_FOLDER, readMarkdown, withShadows } from '../definition.ts';
import { SKILL_FILE } from '../files.ts';
import type { ConfigFolder, Definition, DefinitionKind, Ignored, Level, PartFolder } from '../model.ts';
import { type Plugin, readPlugin } from './plugin-folder.ts';
import { MANIFEST, MANIFEST_KEYS, type Manifest, pathsIn } from './plugins.ts';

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

/** `place` is the path of the file, or of a skill's folder, relative to the folder for its kind, such as `agents/`. */
export function defineClaude(
  disk: FileView,
  kind: DefinitionKind,
  path: string,
  place: string,
  folder = NO_FOLDER,
): Definition[] {
  const [plugin] = kind === 'skill' && !folder.plugin ? readPlugin(disk, folder.level, path) : [];
  // A SKILL.md at a plugin's root loads as a plain skill, named after the folder.
  const inPlugin = plugin ? pluginDefinitions(disk, plugin.folder, plugin.manifest.data) : [];
  const prefix = folder.plugin ? `${folder.plugin}:` : '';
  const own = readMarkdown(disk, kind === 'skill' ? childPath(path, SKILL_FILE) : path).map((file): Definition => {
    const declared = (typeof file.fields.name === 'string' && file.fields.name) || undefined;
    const named = (name: string): Definition => ({ ...file, kind, folder, name: prefix + name });
    if (kind === 'skill') return { ...named(place), alias: declared === prefix + place ? undefined : declared };
    if (kind === 'command') return named(place.replace(/(?:\/SKILL)?\.md$/, '').replaceAll('/', ':'));
    // A style, and a plugin's agent, fall back on the file's name.
    const ignored = file.ignored ?? (kind === 'agent' && !folder.plugin ? whyAgentIsIgnored(file.fields) : undefined);
    return { ...named(declared ?? basename(place, '.md')), ignored };
  });
  return [...own, ...inPlugin];
}

function filesOf(disk: FileView, kind: DefinitionKind, root: string): FolderEntry[] {
  if (kind === 'skill') return readFolder(disk, root).entries.filter(({ isFolder }) => isFolder);
  const files = walkFiles(disk, root).entries.filter(({ name }) => name.endsWith('.md'));
  if (kind !== 'command') return files;
  // A folder with a SKILL.md is one command, and its other files are that command's material.
  const skillFolders = new Set(files.filter(({ name }) => name === SKILL_FILE).map(({ path }) => dirname(path)));
  return files.filter(({ name, path }) => name === SKILL_FILE || !skillFolders.has(dirname(path)));
}

function definitionsBelow(disk: FileView, kind: DefinitionKind, root: string, folder: ConfigFolder): Definition[] {
  return filesOf(disk, kind, root).flatMap(({ path }) =>
    defineClaude(disk, kind, path, path.slice(root.length + 1), folder),
  );
}

function definitionsIn(disk: FileView, folder: ConfigFolder): Definition[] {
  return (folder.ignored ? [] : CLAUDE_PARTS).flatMap(({ part, defines }) =>
    defines ? definitionsBelow(disk, defines, childPath(folder.path, part), folder) : [],
  );
}

function byDeclaredName(skill: Definition): Definition {
  return skill.alias ? { ...skill, name: `${skill.folder.plugin}:${skill.alias}` } : skill;
}

/** A listed path is one definition or a folder of them. A skill that is listed goes by its `name`. */
function listedDefinitions(disk: FileView, kind: DefinitionKind, folder: ConfigFolder, listed: string): Definition[] {
  const path = resolve(folder.path, listed);
  if (
    !isInside(folder.path, path) ||
    (kind === 'skill' && path === folder.path && pathExists(disk, childPath(path, SKILL_FILE)))
  )
    return [];
  const isOne = kind === 'skill' ? pathExists(disk, childPath(path, SKILL_FILE)) : path.endsWith('.md');
  const found = isOne
    ? defineClaude(disk, kind, path, basename(path), folder)
    : definitionsBelow(disk, kind, path, folder);
  return found.map(byDeclaredName);
}

/** Commands may also stand in the manifest by name, each with a file or with its text. */
function namedCommands(disk: FileView, folder: ConfigFolder, commands: Value | undefined): Definition[] {
  return entriesOf(commands).flatMap(([place, command]): Definition[] => {
    const [source, text] = ['source', 'content'].map((key) => valueAt(command, [key]));
    const name = `${folder.plugin}:${place}`;
    if (typeof source === 'string')
      return listedDefinitions(disk, 'command', folder, source).map((one) => ({ ...one, name }));
    const path = childPath(folder.path, MANIFEST);
    return typeof text === 'string' ? [{ ...readFrontmatter(text), kind: 'command', name, folder, path, text }] : [];
  });
}

function pluginDefinitions(disk: FileView, folder: ConfigFolder, manifest: Table): Definition[] {
  return (folder.ignored ? [] : CLAUDE_PARTS).flatMap(({ part, defines: kind }) => {
    if (!kind) return [];
    const value = manifest[MANIFEST_KEYS[kind]];
    const byDefault =
      kind === 'skill' || value === undefined ? definitionsBelow(disk, kind, childPath(folder.path, part), folder) : [];
    const listed = pathsIn(value).flatMap((path) => listedDefinitions(disk, kind, folder, path));
    const known = new Set(byDefault.map(({ path }) => path));
    return [
      ...byDefault,
      ...listed.filter(({ path }) => !known.has(path)),
      ...(kind === 'command' ? namedCommands(disk, folder, value) : []),
    ];
  });
}

/**
 * The definitions of a marketplace's plugin, including a SKILL.md at its root. `isListedIn` says which of them load.
 */
export function marketplaceDefinitions(disk: FileView, folder: ConfigFolder, manifest: Table): Definition[] {
  const atRoot = folder.ignored ? [] : defineClaude(disk, 'skill', folder.path, folder.plugin ?? '', folder);
  return [...atRoot.map(byDeclaredName), ...pluginDefinitions(disk, folder, manifest)];
}

export function isListedIn({ data, listsAllSkills }: Manifest, { kind, path, folder }: Definition): boolean {
  if (kind !== 'skill' || !listsAllSkills) return true;
  return pathsIn(data.skills).some((one) =>
    [dirname(path), dirname(dirname(path))].includes(resolve(folder.path, one)),
  );
}

/** The client loads a command or a skill once, however many links lead to it. */
function withoutRepeatedFiles(disk: FileView, prompts: readonly Definition[]): Definition[] {
  const first = new Map<string, Definition>();
  return prompts.map((prompt) => {
    const key = `${prompt.kind} ${prompt.folder.pluginId} ${realOf(disk, prompt.path)}`;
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
export function claudeDefinitions(
  disk: FileView,
  folders: readonly ConfigFolder[],
  plugins: readonly Plugin[],
): Definition[] {
  const installed = plugins.filter(({ folder }) => folder.pluginId);
  // Disabling a plugin also disables the SKILL.md at its root.
  const disabled = plugins.filter(({ folder }) => folder.ignored?.why === 'disabled');
  const isOn = ({ path }: Definition): boolean => !disabled.some(({ folder }) => isInside(folder.path, path));
  const innermostFirst = [
    ...folders
      .toReversed()
      .flatMap((folder) => definitionsIn(disk, folder))
      .filter(isOn),
    ...installed.flatMap(({ folder, manifest }) =>
      marketplaceDefinitions(disk, folder, manifest.data).filter((one) => isListedIn(manifest, one)),
    ),
  ];
  const ofKind = (kind: DefinitionKind): Definition[] => innermostFirst.filter((one) => one.kind === kind);
  const usersFirst = (kind: DefinitionKind): Definition[] =>
    ofKind(kind).sort((a, b) => (PROMPT_RANKS[b.folder.level] ?? 0) - (PROMPT_RANKS[a.folder.level] ?? 0));
  const prompts = withoutRepeatedFiles(disk, [...usersFirst('skill'), ...usersFirst('command')]);
  return withShadows([...prompts, ...ofKind('agent'), ...ofKind('style')]);
}
