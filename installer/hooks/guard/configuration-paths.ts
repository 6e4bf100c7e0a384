// Where the shell, the clients and dotrig keep their configuration.
import { join, relative, resolve } from 'node:path';
import { followLinks } from '../../disk/real.ts';
import { isInsideAnySpelling, isSamePath } from '../../disk/spelling.ts';
import { once } from '../../once.ts';
import { isInside } from '../../paths.ts';
import { dotrigFolder } from '../../xdg.ts';
import type { HookContext } from '../io.ts';
import { notesFolder } from '../session-note.ts';

/** Each path as it is spelled, and where its links lead: a dotfiles manager makes links of these. */
export interface ConfigurationPaths {
  profiles: string[];
  /** The config folders of the clients and of dotrig. */
  folders: string[];
  /** Settings and instructions. */
  settings: string[];
  hooks: string[];
  /** The guard's own launcher and bundle. */
  guard: string[];
  /** The folder of the start hook's notes. */
  notes: string[];
}

interface ConfigurationLookup {
  /** All lists are empty for a path in the project, which cannot be one of these. */
  configPaths: (path: string) => ConfigurationPaths;
}

const NO_PATHS: ConfigurationPaths = { profiles: [], folders: [], settings: [], hooks: [], guard: [], notes: [] };

const PROFILES = '.profile .bashrc .bash_profile .bash_login .bash_aliases .config/fish/config.fish .cshrc .tcshrc';
const ZSH_PROFILES = '.zshrc .zshenv .zprofile .zlogin';
const SETTINGS = 'settings.json settings.local.json CLAUDE.md config.toml hooks.json AGENTS.md';
const GUARD = 'hooks/protect-paths.sh dotrig/hooks dotrig/runtime';
/** A client's logs and caches, and the memory files that its model writes. */
const CLIENT_CACHE =
  /\/\.(claude|codex)\/(debug|statsig|shell[-_]snapshots|session-env|todos|plans|projects\/[^/]+\/memory\/.+)(\/|$)/;
const PROJECT_SETTINGS = /\/\.(claude\/settings(\.local)?\.json|codex\/config\.toml)$/i;

function readPaths(context: HookContext, clients: string[]): ConfigurationPaths {
  const { env, home } = context;
  const bothWays = (paths: string[]): string[] => [...new Set(paths.flatMap((path) => [path, followLinks(path)]))];
  const each = (folders: string[], names: string): string[] =>
    bothWays(folders.flatMap((folder) => names.split(' ').map((name) => join(folder, name))));
  const state = each([env.CLAUDE_CONFIG_DIR || home], '.claude.json');
  const own = (['config', 'state', 'data'] as const).map((kind) => dotrigFolder(context, kind));
  return {
    profiles: [...each([home], PROFILES), ...each([env.ZDOTDIR || home], ZSH_PROFILES)],
    folders: [...bothWays([...clients, `${home}/.agents`, ...own]), ...state],
    settings: [...each(clients, SETTINGS), ...state],
    hooks: each(clients, 'hooks'),
    guard: each(clients, GUARD),
    notes: bothWays([notesFolder(context)]),
  };
}

/** Following all those links takes longer than the rest of an ordinary call, whose paths lie in the project. */
export function configurationFinder(context: HookContext, projects: string[]): ConfigurationLookup['configPaths'] {
  const { env, home } = context;
  const clients = [resolve(env.CLAUDE_CONFIG_DIR || `${home}/.claude`), resolve(env.CODEX_HOME || `${home}/.codex`)];
  // A project may lie in a client's folder, as Codex's worktrees do.
  const isApart = (project: string): boolean =>
    clients
      .flatMap((client) => [client, followLinks(client)])
      .every((client) => !isInside(project, client) && !/^(hooks|dotrig)(\/|$)/.test(relative(client, project)));
  const paths = once(() => readPaths(context, clients));
  const plainProjects = once(() => projects.filter(isApart));
  return (path) => (plainProjects().some((project) => isInside(project, path)) ? NO_PATHS : paths());
}

export function isProfile(path: string, { configPaths }: ConfigurationLookup): boolean {
  return configPaths(path).profiles.some((profile) => isSamePath(profile, path));
}

export function isClientFile(path: string, { configPaths }: ConfigurationLookup): boolean {
  const { folders, settings } = configPaths(path);
  return [...folders, ...settings].some((place) => isInsideAnySpelling(place, path));
}

export function isClientCache(path: string): boolean {
  return CLIENT_CACHE.test(path);
}

/** A project's settings can switch the user's hooks off too. */
export function isProjectSettings(path: string): boolean {
  return PROJECT_SETTINGS.test(path);
}
