// Files that look like configuration, in places where no client reads them.
import { join } from 'node:path';
import { CLAUDE } from '../clients/claude/client.ts';
import { PLUGIN_MARK } from '../clients/claude/plugins.ts';
import { CODEX } from '../clients/codex/client.ts';
import { LOCAL_SETTINGS } from '../clients/files.ts';
import type { Client } from '../clients/model.ts';
import { fileText, pathExists, realOf, walkFiles } from '../disk/files.ts';
import { type FileView, lookUp } from '../disk/view.ts';
import { type Check, finding } from '../findings/finding.ts';
import { childPath } from '../paths.ts';
import type { Scope } from './scope.ts';

/** A file or folder, and what to do about it. */
type MisplacedFiles = readonly (readonly [name: string, fix: string])[];

const INTO_SETTINGS = 'Move its keys into settings.json.';
const renameTo = (right: string, ...wrong: string[]): MisplacedFiles =>
  wrong.map((name) => [name, `Rename it to ${right}.`]);
const moveTo = (right: string, ...wrong: string[]): MisplacedFiles =>
  wrong.map((name) => [name, `Move it to ${right}/.`]);

const IN_CLAUDE_FOLDER: MisplacedFiles = [
  ['settings.d', INTO_SETTINGS],
  ['managed-settings.json', INTO_SETTINGS],
  ['settings.jsonc', INTO_SETTINGS],
  ['hooks.json', INTO_SETTINGS],
  ['hooks/hooks.json', INTO_SETTINGS],
  ['mcp.json', "Add its servers with `claude mcp add`, or put them in .mcp.json at a project's root."],
  ['.mcp.json', "Add its servers with `claude mcp add`, or put them in .mcp.json at a project's root."],
  ...renameTo('settings.json', 'setting.json'),
  ...moveTo('agents', 'agent', 'subagents'),
  ...moveTo('commands', 'command'),
  ...moveTo('skills', 'skill'),
  ...moveTo('output-styles', 'output_styles', 'outputStyles', 'output-style'),
];

const IN_CODEX_FOLDER: MisplacedFiles = [
  ['prompts', 'Codex does not support custom prompts. Turn this file into a skill in ~/.agents/skills.'],
  ['commands', 'Codex has no custom commands. Turn this file into a skill in ~/.agents/skills.'],
  ...moveTo('agents', 'agent', 'subagents'),
  ...moveTo('rules', 'rule', 'default.rules'),
  ['instructions.md', 'Move its text into AGENTS.md.'],
  ['config.yaml', 'Move its keys into config.toml.'],
  ['hooks/hooks.json', 'Move it up one folder, next to config.toml.'],
];

function* checkFolder(
  disk: FileView,
  client: Client,
  folder: string,
  names: MisplacedFiles,
  where = 'in this location',
): Check {
  const message = `${client.title} does not read this file ${where}.`;
  for (const [name, fix] of pathExists(disk, folder) ? names : []) {
    const path = childPath(folder, name);
    const inside =
      lookUp(disk, path).kind === 'folder' ? walkFiles(disk, path).entries.map((file) => file.path) : [path];
    for (const file of inside.filter((candidate) => /\.(?:md|jsonc?|yaml|toml|rules)$/.test(candidate))) {
      const isEmpty = /^[\s{}]*$/.test(fileText(disk, file) ?? '');
      if (!isEmpty) yield finding('file-ignored', { path: file }, message, fix);
    }
  }
}

export function* checkMisplacedFiles({ context, disk, folder, withHome, claude, codex }: Scope): Check {
  const { claudeDir, home, realHome } = context;
  for (const { path } of claude.folders()) {
    // With a manifest the folder doubles as a plugin, whose layout differs.
    if (!pathExists(disk, join(path, PLUGIN_MARK))) yield* checkFolder(disk, CLAUDE, path, IN_CLAUDE_FOLDER);
  }
  for (const { path } of codex.folders()) yield* checkFolder(disk, CODEX, path, IN_CODEX_FOLDER);
  for (const { path } of codex.skillFolders()) yield* checkFolder(disk, CODEX, path, moveTo('skills', 'skill'));
  const isHomesProjectFolder = realOf(disk, claudeDir) === realOf(disk, join(home, '.claude'));
  if (!withHome || (isHomesProjectFolder && folder === realHome)) return;
  const where = isHomesProjectFolder ? 'unless it starts in your home folder' : undefined;
  yield* checkFolder(disk, CLAUDE, claudeDir, [[LOCAL_SETTINGS, INTO_SETTINGS]], where);
}
