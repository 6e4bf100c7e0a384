// Claude Code's settings files: which there are, and which of them it takes.

import { dirname, join } from 'node:path';
import { pathExists, readFolder } from '../../disk/files.ts';
import { findRepository, type Repository } from '../../disk/repository.ts';
import { type FileView, lookUp } from '../../disk/view.ts';
import { entriesOf, isTable, itemsOf, type KeyPath, type Value } from '../../formats/config.ts';
import { childPath, isInside } from '../../paths.ts';
import { CLAUDE_SETTINGS_FILE, LOCAL_SETTINGS, MANAGED_DROP_INS, MANAGED_SETTINGS, PROJECT_FOLDERS } from '../files.ts';
import { faultsOf, layerOf, readConfigFile } from '../layer.ts';
import type { ConfigFile, KeyProblem, Layer, Level } from '../model.ts';
import { compareWithShape } from '../shape-check.ts';
import { projectFolders, type Start } from '../start.ts';
import { GATE_EVENTS } from './hooks.ts';
import { LOCKS } from './policy.ts';
import { readClaudeHooks } from './read-hooks.ts';
import { CLAUDE_LIMITS, CLAUDE_SETTINGS } from './schema.ts';
import { forbiddenKeys } from './scopes.ts';
import { serverListProblems } from './server-lists.ts';

/** The client takes any entry named `.git` for the root, even one that git would not accept as a repository. */
export function claudeRepository({ disk, folder }: Start): Repository | undefined {
  return findRepository(disk, folder, (view, path) => pathExists(view, childPath(path, '.git')));
}

export function* misplacedGateHooks(value: Value | undefined, above: KeyPath): Generator<KeyProblem> {
  for (const [key, inner] of entriesOf(value)) {
    const path = [...above, key];
    const isInPlace = above.length === 1 && above[0] === 'hooks';
    if (!GATE_EVENTS.includes(key)) yield* misplacedGateHooks(inner, path);
    else if (!isInPlace && itemsOf(inner).some(isTable)) yield { why: 'outside-hooks', path };
  }
}

function validateSettings(file: ConfigFile): Layer {
  const { level, data } = file;
  // An administrator's file loses only the value that is at fault.
  const loses = level === 'managed' ? 'entry' : 'file';
  const { mismatches, unknownKeys } = compareWithShape(data, CLAUDE_SETTINGS);
  const beyondLimits = compareWithShape(data, CLAUDE_LIMITS).mismatches.filter(
    ({ path: [key] }) => !mismatches.some(({ path }) => path[0] === key),
  );
  const misplaced = faultsOf([...misplacedGateHooks(data, [])], loses, 'hook');
  const rejected = mismatches.filter(({ path }) => level !== 'managed' || !Object.hasOwn(LOCKS, String(path[0])));
  const values = {
    faults: [
      ...faultsOf([...rejected, ...beyondLimits], loses),
      ...faultsOf(serverListProblems(file), 'entry'),
      ...misplaced,
    ],
    unknownKeys: unknownKeys.filter(({ key }) => !misplaced.some(({ path }) => path.includes(key))),
    forbidden: forbiddenKeys(file),
  };
  return layerOf(file, values, ...readClaudeHooks(file, loses));
}

export function readSettingsFiles(disk: FileView, level: Level, paths: readonly string[]): Layer[] {
  return paths.flatMap((path) => readConfigFile(disk, 'claude-settings', level, path)).map(validateSettings);
}

/**
 * The project's settings files that apply. If a nearer parent folder has one that does not apply here, it comes first,
 * marked `not-started-here`.
 */
function projectLayers(start: Start, level: Level, name: string, applying: readonly string[]): Layer[] {
  const { context, disk, folder, root } = start;
  const paths = [...new Set(applying)].map((path) => join(path, PROJECT_FOLDERS.claude, name));
  const layers = readSettingsFiles(disk, level, paths);
  const nearest = projectFolders(start, root, PROJECT_FOLDERS.claude, context.claudeDir)
    .map(({ path }) => join(path, name))
    .findLast((path) => lookUp(disk, path).kind !== 'missing');
  if (nearest === undefined || paths.includes(nearest) || dirname(dirname(nearest)) === folder) return layers;
  const above = readSettingsFiles(disk, level, [nearest]);
  return [...above.map((layer): Layer => ({ ...layer, ignored: { why: 'not-started-here' } })), ...layers];
}

function managedFiles({ disk, managedDir }: Start): string[] {
  const dropIns = readFolder(disk, join(managedDir, MANAGED_DROP_INS)).entries;
  const named = dropIns.filter(({ name }) => name.endsWith('.json') && !name.startsWith('.'));
  return [join(managedDir, MANAGED_SETTINGS), ...named.map(({ path }) => path)];
}

export function managedLayers(start: Start): Layer[] {
  return readSettingsFiles(start.disk, 'managed', start.withPolicy ? managedFiles(start) : []);
}

/** The user's and the project's settings, the weakest first. */
export function settingsLayers(start: Start): Layer[] {
  const { context, disk, folder, withHome } = start;
  const startsInProject = projectFolders(start, folder, PROJECT_FOLDERS.claude, context.claudeDir).length > 0;
  const mainRoot = claudeRepository(start)?.mainRoot ?? folder;
  const isLeftOut = mainRoot === context.realHome || !(withHome || isInside(start.root, mainRoot));
  return [
    ...readSettingsFiles(disk, 'user', withHome ? [join(context.claudeDir, CLAUDE_SETTINGS_FILE)] : []),
    ...projectLayers(start, 'project', CLAUDE_SETTINGS_FILE, startsInProject ? [folder] : []),
    // The main checkout's file reaches every subfolder and worktree, and wins over the one where the client starts.
    ...projectLayers(start, 'local', LOCAL_SETTINGS, isLeftOut ? [folder] : [folder, mainRoot]),
  ];
}
