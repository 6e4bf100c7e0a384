// A linked worktree has only what git checks out, and of the main checkout's files Claude Code reads only settings.local.json.

import { dirname, join, relative, resolve } from 'node:path';
import { readSettingsFiles } from '../../clients/claude/settings.ts';
import { CLAUDE_SETTINGS_FILE, PROJECT_FOLDERS } from '../../clients/files.ts';
import { fileText, pathExists, readFolder } from '../../disk/files.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed } from '../../findings/wording.ts';
import { itemsOf, textOf, valueAt } from '../../formats/config.ts';
import { plural } from '../../formats/printable.ts';
import { contractHome, isInside } from '../../paths.ts';
import { byGit } from '../../source-folders/ignored.ts';
import type { CheckedHook } from '../hook-checks/repeats.ts';
import type { Scope } from '../scope.ts';

const SETTINGS = join(PROJECT_FOLDERS.claude, CLAUDE_SETTINGS_FILE);

function linkedWorktrees({ disk }: Scope, mainRoot: string): string[] {
  return readFolder(disk, join(mainRoot, '.git/worktrees')).entries.flatMap(({ path }) => {
    const pointer = fileText(disk, join(path, 'gitdir'))?.trim();
    return pointer && pathExists(disk, resolve(path, pointer)) ? dirname(resolve(path, pointer)) : [];
  });
}

/** What a settings file protects the user with, in words. */
function protectionsIn({ disk }: Scope, path: string): string[] {
  return readSettingsFiles(disk, 'project', [path]).flatMap(({ hooks, data }) => {
    const denials = itemsOf(valueAt(data, ['permissions', 'deny'])).length;
    return [
      ...(hooks.length > 0 ? [plural(hooks.length, 'hook')] : []),
      ...(denials > 0 ? [plural(denials, 'deny rule')] : []),
    ];
  });
}

export function* checkWorktrees(scope: Scope, activeHooks: readonly CheckedHook[]): Check {
  const { context, disk, repository, withHome } = scope;
  if (!withHome || !repository) return;
  const { root, mainRoot } = repository;
  const worktrees = root === mainRoot ? linkedWorktrees(scope, mainRoot) : [root];
  if (worktrees.length === 0) return;
  /** The worktrees that lack a file because git ignores it, in words. */
  const lacking = (path: string): string | undefined => {
    const without = worktrees.filter((tree) => !pathExists(disk, join(tree, relative(mainRoot, path))));
    const isLeftOut = without.length > 0 && pathExists(disk, path) && byGit(context, mainRoot)([path]).size > 0;
    const shown = listed(
      without.map((tree) => contractHome(context.home, tree)),
      'and',
      2,
    );
    return isLeftOut ? `the worktree${without.length > 1 ? 's' : ''} ${shown}` : undefined;
  };
  const path = join(mainRoot, SETTINGS);
  const where = lacking(path);
  const protections = where ? protectionsIn(scope, path) : [];
  if (protections.length > 0) {
    const message = `Git ignores this file, so a session in ${where} runs without its ${listed(protections)}.`;
    const fix = 'Commit the file, or move its settings to settings.local.json, which applies in every worktree.';
    yield finding('hook-not-in-worktree', { path }, message, fix);
  }
  // Inside a worktree, such a script is reported as missing.
  for (const { hook, scripts } of root === mainRoot ? activeHooks : []) {
    const command = textOf(hook.handler.command);
    // A full path leads to the main checkout's script from any worktree.
    const hasFullPath = command.includes(root) || /~\/|HOME\b/.test(command);
    const isReported = protections.length > 0 && hook.file.path === path;
    if (hasFullPath || isReported || hook.file.level === 'user' || hook.file.plugin) continue;
    const [trees] = scripts.flatMap((script) => (isInside(root, script.path) && lacking(script.path)) || []);
    if (!trees) continue;
    const message = `Git ignores the script of this hook, so the hook fails in ${trees}.`;
    yield finding(
      'hook-not-in-worktree',
      hook.file.at([...hook.path, 'command']),
      message,
      'Commit the script, or name it by its full path.',
    );
  }
}
