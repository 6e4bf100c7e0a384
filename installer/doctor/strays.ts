// Files that look like configuration, in places where no client reads them.
import { join } from 'node:path';
import { type Check, finding, quietly } from './diagnosis.ts';
import { readText, realPath, statOf, walkFiles } from './files.ts';
import { projectFolders, type Scope } from './scope.ts';

/** A file or folder, and what to do about it. */
type Strays = readonly (readonly [name: string, fix: string])[];

const INTO_SETTINGS = 'Move its keys into settings.json.';
const renameTo = (right: string, ...wrong: string[]): Strays => wrong.map((name) => [name, `Rename it to ${right}.`]);
const moveTo = (right: string, ...wrong: string[]): Strays => wrong.map((name) => [name, `Move it to ${right}/.`]);

const IN_CLAUDE_FOLDER: Strays = [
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

const IN_CODEX_FOLDER: Strays = [
  ['prompts', 'Codex has dropped custom prompts. Make it a skill in ~/.agents/skills.'],
  ['commands', 'Codex has no custom commands. Make it a skill in ~/.agents/skills.'],
  ...moveTo('agents', 'agent', 'subagents'),
  ...moveTo('rules', 'rule', 'default.rules'),
  ['instructions.md', 'Move its text into AGENTS.md.'],
  ['config.yaml', 'Move its keys into config.toml.'],
  ['hooks/hooks.json', 'Move it up, beside config.toml.'],
];

function* checkFolder(client: string, folder: string, strays: Strays, where = 'here'): Check {
  for (const [name, fix] of strays) {
    const path = join(folder, name);
    const stats = statOf(path);
    if (!stats) continue;
    const inside = stats.isDirectory() ? quietly(walkFiles(path, '')).map((file) => file.path) : [path];
    for (const file of inside.filter((candidate) => /\.(?:md|jsonc?|yaml|toml|rules)$/.test(candidate))) {
      const isEmpty = /^[\s{}]*$/.test(quietly(readText(file, '')) ?? '');
      if (!isEmpty) yield finding('file-ignored', { path: file }, `${client} does not read this file ${where}.`, fix);
    }
  }
}

export function* checkStrays(scope: Scope): Check {
  const { claudeDir, codexDir, home, realHome } = scope.context;
  const foldersOf = (name: string, own: string): string[] => [
    ...(scope.withHome ? [own] : []),
    ...projectFolders(scope, name, own),
  ];
  for (const folder of foldersOf('.claude', claudeDir)) {
    // With a manifest the folder doubles as a plugin, whose layout differs.
    if (!statOf(join(folder, '.claude-plugin'))) yield* checkFolder('Claude Code', folder, IN_CLAUDE_FOLDER);
  }
  for (const folder of foldersOf('.codex', codexDir)) yield* checkFolder('Codex', folder, IN_CODEX_FOLDER);
  for (const folder of foldersOf('.agents', join(home, '.agents')))
    yield* checkFolder('Codex', folder, moveTo('skills', 'skill'));

  const isHomesProjectFolder = realPath(claudeDir) === realPath(join(home, '.claude'));
  if (!scope.withHome || (isHomesProjectFolder && realPath(scope.dir) === realHome)) return;
  const where = isHomesProjectFolder ? 'unless it starts in your home folder' : 'here';
  yield* checkFolder('Claude Code', claudeDir, [['settings.local.json', INTO_SETTINGS]], where);
}
