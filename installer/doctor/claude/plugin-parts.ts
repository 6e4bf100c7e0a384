// Files and settings in a plugin that Claude Code ignores.

import { dirname, join } from 'node:path';
import { listedPaths } from '../../clients/claude/manifest-faults.ts';
import type { Plugin } from '../../clients/claude/plugin-folder.ts';
import { PLUGIN_HOOKS, PLUGIN_MARK } from '../../clients/claude/plugins.ts';
import { CLAUDE_SETTINGS_FILE } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { names } from '../../clients/shape.ts';
import { pathExists, readFolder, realOf, walkFiles } from '../../disk/files.ts';
import { type FileView } from '../../disk/view.ts';
import { syntaxFinding } from '../../findings/faults.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, quoted } from '../../findings/wording.ts';
import { isInside } from '../../paths.ts';

/** Where each part of a plugin belongs, by the name that it has when it is put beside the manifest. */
const PLACES = new Map([
  ...names('agents commands skills output-styles hooks .mcp.json').map((name) => [name, name] as const),
  ['hooks.json', PLUGIN_HOOKS],
]);

/** A file next to the manifest is fine if the manifest names it, or if the plugin also has it in the right place. */
export function* checkBesideManifest(disk: FileView, { folder, manifest }: Plugin): Check {
  const named = [...listedPaths(manifest.data, [])].map(({ text }) => join(folder.path, text));
  for (const { name, path } of readFolder(disk, join(folder.path, PLUGIN_MARK)).entries) {
    const place = PLACES.get(name);
    if (!place || named.some((one) => isInside(path, one)) || pathExists(disk, join(folder.path, place))) continue;
    const message = `Claude Code reads only the manifest from ${PLUGIN_MARK}/, so the plugin runs without ${quoted(name)}.`;
    yield finding('plugin-invalid', { path }, message, `Move it to ${place} in the plugin's folder.`);
  }
}

const IGNORED_SETTINGS = ['model', 'permissions', 'outputStyle'];

/** Claude Code takes no instructions, rules or general settings from a plugin. */
export function* checkPluginParts(disk: FileView, { path: folder, level }: ConfigFolder): Check {
  const rules = walkFiles(disk, join(folder, 'rules')).entries.map(({ path }) => path);
  // In a plugin that is a repository, they are for its contributors, or for copying.
  const isPublished = (name: string): boolean =>
    pathExists(disk, join(dirname(realOf(disk, join(folder, name))), '.git'));
  for (const path of [
    ...(isPublished('CLAUDE.md') ? [] : [join(folder, 'CLAUDE.md')]),
    ...(isPublished('rules') ? [] : rules),
  ]) {
    if (!path.endsWith('.md') || !pathExists(disk, path)) continue;
    const message = "Claude Code does not load a plugin's instructions or rules.";
    yield finding('file-ignored', { path }, message, 'Make it a skill, or link it from your own rules/.');
  }
  for (const settings of readConfigFile(disk, 'claude-plugin-settings', level, join(folder, CLAUDE_SETTINGS_FILE))) {
    if (settings.unreadable) yield syntaxFinding(settings, settings.unreadable);
    const ignored = IGNORED_SETTINGS.filter((key) => key in settings.data);
    if (ignored.length === 0) continue;
    const message = `A plugin cannot set ${listed(ignored.map(quoted), 'or')}.`;
    yield finding(
      'key-misplaced',
      settings.at(ignored.slice(0, 1)),
      message,
      'Move the setting to your own settings.json.',
    );
  }
}
