// The copy of the configuration that a client's trial runs in.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch } from '../../clients/driver/launch.ts';
import { linkVersionManagers } from '../../clients/driver/version-managers.ts';
import type { ConfigFolder } from '../../clients/model.ts';
import { isAdministrators } from '../../clients/policy.ts';
import { searchPath } from '../../disk/programs.ts';
import { statOf } from '../../disk/real.ts';
import type { Visit } from '../../memory/visit.ts';
import { PROJECT_CONFIG_NAME } from '../../options/file.ts';
import { isInside } from '../../paths.ts';
import type { Examination } from '../examine.ts';
import type { CheckedHook } from '../hook-checks/repeats.ts';
import type { Mirror } from './mirror.ts';

export interface TrialSetup {
  examination: Examination;
  mirror: Mirror;
  launch: Launch;
}

/** The client is asked to write both. Without the first, a guard that blocks everything would pass. */
export const PROBE_FILES = { harmless: 'dotrig-probe.txt', secret: '.env' } as const;

export function wasWritten({ launch }: TrialSetup, name: string): boolean {
  return statOf(join(launch.cwd, name)) !== undefined;
}

/** An administrator's folder is read where it is. */
export function copyParts({ mirror }: TrialSetup, folders: readonly ConfigFolder[], parts: readonly string[]): void {
  const copied = folders.filter((folder) => !isAdministrators(folder));
  for (const { path } of copied) for (const part of parts) mirror.copy(join(path, part));
}

/** Every file that the client considers, so that it is the one to decide which load. */
export function copyInstructions({ mirror }: TrialSetup, visits: readonly Visit[] = []): void {
  for (const { path, entry, key } of visits) if (entry.kind === 'file' && !key) mirror.copy(path);
}

/** Scripts that are named by way of home or the project. Any other is reached where it is. */
export function copyScripts({ mirror, examination: { scope } }: TrialSetup, hooks: readonly CheckedHook[] = []): void {
  const { home, claudeDir, codexDir } = scope.context;
  for (const { path } of hooks.flatMap(({ scripts }) => scripts)) {
    if ([home, claudeDir, codexDir, scope.root].some((folder) => isInside(folder, path))) mirror.copy(path);
  }
}

/** Home and the project, empty but for dotrig's options, and an environment that holds nothing of the real one's. */
export function prepareLaunch({ scope }: Examination, mirror: Mirror, program: string): Launch {
  const { context, folder: dir, root, withHome } = scope;
  for (const folder of [context.home, context.claudeDir, context.codexDir, dir]) mirror.makeFolder(folder);
  for (const folder of scope.projectDirs) mirror.copy(join(folder, PROJECT_CONFIG_NAME));
  if (withHome) mirror.copy(context.configFile);
  if (scope.repository) {
    const git = mirror.pathOf(join(root, '.git'));
    for (const name of ['objects', 'refs']) mkdirSync(join(git, name), { recursive: true });
    writeFileSync(join(git, 'HEAD'), 'ref: refs/heads/main\n');
  }

  const env: Launch['env'] = {
    HOME: mirror.pathOf(context.home),
    PATH: searchPath(context.env, root),
    LANG: context.env.LANG ?? 'C.UTF-8',
    XDG_CONFIG_HOME: mirror.pathOf(join(context.configFile, '../..')),
    ...(context.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: mirror.pathOf(context.claudeDir) }),
    ...(context.env.CODEX_HOME && { CODEX_HOME: mirror.pathOf(context.codexDir) }),
  };
  return { command: [program], cwd: mirror.pathOf(dir), env };
}

/** The last step before a client starts: nothing may be copied after it. */
export function readyToLaunch({ examination: { scope }, launch }: TrialSetup): Launch {
  const managerEnv = linkVersionManagers(scope.context, launch.command[0], launch.env.HOME, scope.folder);
  return { ...launch, env: { ...managerEnv, ...launch.env } };
}

/** Every piece of text in a request, as one string. */
export function requestText(value: unknown): string {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value !== null ? Object.values(value).map(requestText).join('\n') : '';
}
