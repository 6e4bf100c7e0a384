import { dirname } from 'node:path';
import { isInside } from '../../paths.ts';
import type { ConfigFile } from '../model.ts';
import type { Setup } from '../setup.ts';

function folderOf({ path }: ConfigFile): string {
  return dirname(dirname(path));
}

/**
 * The folder in which Claude Code is meant to start, and so the value of CLAUDE_PROJECT_DIR. That is the folder of the
 * nearest project settings, which may lie above the start. Settings that lie deeper are meant for their own folder, so
 * pass the `file` that holds the command.
 */
export function projectDirOf({ claude, folder }: Setup, file?: ConfigFile): string {
  const project = claude.layers().find(({ level }) => level === 'project');
  const shared = project ? folderOf(project) : folder;
  const own = file?.kind === 'claude-settings' && file.level === 'local' ? folderOf(file) : shared;
  return isInside(shared, own) ? own : shared;
}
