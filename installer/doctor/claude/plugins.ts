import { join } from 'node:path';
import { CLAUDE_SETTINGS_FILE } from '../../clients/files.ts';
import { readConfigFile } from '../../clients/layer.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { pathExists, walkFiles } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { syntaxFinding } from '../../findings/faults.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, quoted } from '../../findings/wording.ts';

const IGNORED_SETTINGS = ['model', 'permissions', 'outputStyle'];

/** What a plugin holds and the client takes from no plugin. */
export function* checkPluginParts(disk: FileView, { path: folder, level }: ConfigFolder): Check {
  const rules = walkFiles(disk, join(folder, 'rules')).entries.map(({ path }) => path);
  for (const path of [join(folder, 'CLAUDE.md'), ...rules]) {
    if (!path.endsWith('.md') || !pathExists(disk, path)) continue;
    const message = "Claude Code does not load a plugin's instructions or rules.";
    yield finding('file-ignored', { path }, message, 'Make it a skill, or link it from your own rules/.');
  }
  for (const settings of readConfigFile(disk, 'claude-plugin-settings', level, join(folder, CLAUDE_SETTINGS_FILE))) {
    if (settings.unreadable) yield syntaxFinding(settings, settings.unreadable);
    const ignored = IGNORED_SETTINGS.filter((key) => key in settings.data);
    if (ignored.length === 0) continue;
    const message = `A plugin cannot set ${listed(ignored.map(quoted), 'or')}.`;
    yield finding('key-misplaced', settings.at(ignored.slice(0, 1)), message, 'Move that to your own settings.json.');
  }
}
