import { join } from 'node:path';
import { CLAUDE } from '../../clients/claude/client.ts';
import { MANAGED_DROP_INS } from '../../clients/files.ts';
import type { Definition } from '../../clients/model.ts';
import { readFolder } from '../../disk/files.ts';
import type { Check } from '../../findings/finding.ts';
import { unreadableFinding } from '../../findings/unreadable.ts';
import { checkShadowed } from '../definitions.ts';
import { checkContents } from '../files.ts';
import type { CheckedHook } from '../hook-checks/repeats.ts';
import { isolated, type Scope } from '../scope.ts';
import { checkAgent } from './agents.ts';
import { checkHookCommands } from './hook-commands.ts';
import { checkInlineCommands } from './inline-commands.ts';
import { checkKeybindings } from './keybindings.ts';
import { checkLayout } from './layout.ts';
import { usesOwnEndpoint } from './models.ts';
import { checkPermissions } from './permissions.ts';
import { checkBesideManifest, checkPluginParts } from './plugin-parts.ts';
import { checkPrompt } from './prompts.ts';
import { checkIgnoreFiles, checkSandbox } from './protection.ts';
import { checkOtherFile } from './servers.ts';
import { checkSettings } from './settings.ts';
import { checkSelectedStyle, checkStyle } from './styles.ts';
import { checkWorktrees } from './worktrees.ts';

function* checkDefinition(scope: Scope, definition: Definition, ownEndpoint: boolean): Check {
  const { kind, path, unreadable } = definition;
  if (unreadable) yield unreadableFinding(path, unreadable, `the ${kind} is missing`);
  else if (kind === 'agent') yield* checkAgent(definition, ownEndpoint);
  else if (kind === 'style') yield* checkStyle(definition);
  else {
    yield* checkPrompt(scope, definition, ownEndpoint);
    yield* checkInlineCommands(scope, definition);
  }
  yield* checkShadowed(scope, CLAUDE, definition);
}

/** Returns the hooks that run, with their scripts. */
export function* checkClaude(scope: Scope): Check<CheckedHook[]> {
  const { claude, disk, context, managedDir } = scope;
  const dropIns = join(managedDir, MANAGED_DROP_INS);
  if (scope.withPolicy) yield* checkContents(readFolder(disk, dropIns), dropIns, 'its settings are not checked');
  for (const layer of claude.layers()) yield* isolated(layer.path, checkSettings(scope, layer));
  yield* isolated(context.claudeDir, checkPermissions(scope));
  yield* isolated(scope.root, checkIgnoreFiles(scope));
  yield* isolated(context.claudeDir, checkSandbox(scope));
  for (const layer of claude.otherFiles()) yield* isolated(layer.path, checkOtherFile(scope, layer));
  yield* isolated(context.claudeDir, checkKeybindings(scope));
  for (const folder of claude.folders()) yield* isolated(folder.path, checkLayout(disk, folder));
  for (const plugin of claude.plugins().filter(({ folder }) => !folder.ignored)) {
    const { folder, manifest } = plugin;
    yield* isolated(folder.path, checkBesideManifest(disk, plugin));
    yield* isolated(folder.path, checkPluginParts(disk, folder));
    yield* isolated(folder.path, checkLayout(disk, folder, manifest.data));
  }
  const ownEndpoint = usesOwnEndpoint(scope);
  for (const one of claude.definitions()) yield* isolated(one.path, checkDefinition(scope, one, ownEndpoint));
  yield* checkSelectedStyle(scope);
  const activeHooks = (yield* isolated(context.claudeDir, checkHookCommands(scope))) ?? [];
  yield* isolated(scope.root, checkWorktrees(scope, activeHooks));
  return activeHooks;
}
