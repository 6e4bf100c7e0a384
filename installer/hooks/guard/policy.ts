import type { Environment } from '../../context.ts';
import { followLinks } from '../../disk/real.ts';
import { isInsideAnySpelling } from '../../disk/spelling.ts';
import { once } from '../../once.ts';
import { ASKING_RULES, type GuardRule } from '../../options/guard-rules.ts';
import { readProjectOptions, readUserTables } from '../../options/hooks.ts';
import { type GitCache, gitCache } from '../git-cache.ts';
import type { HookContext } from '../io.ts';
import { covers, fixedPart, matchesGlob } from '../patterns.ts';
import { configuredFolders, projectFolders } from '../repository.ts';
import { type ConfigurationPaths, configurationFinder } from './configuration-paths.ts';
import { type KnownFolders, secretsIn } from './known-paths.ts';
import { readSessionFiles, type SessionFiles } from './session-files.ts';

export interface Violation {
  /** `protected-path` enforces the user's own options, so `allow_rules` cannot switch it off. */
  rule: GuardRule | 'protected-path';
  /** What the call would do, to follow "this would". */
  effect: string;
  /** What to do instead. Both the user and the model read it. */
  advice: string;
}

/** Whether the guard asks the user, as opposed to denying the call. */
export function asksUser({ rule }: Violation): boolean {
  return ASKING_RULES.some((asking) => asking === rule);
}

/** What is protected in this session. */
export interface GuardPolicy extends KnownFolders {
  env: Environment;
  /** The real path of the user's options. */
  configFile: string;
  configPaths: (path: string) => ConfigurationPaths;
  git: GitCache;
  session: SessionFiles;
  branches: string[];
  isProtectedBranch: (name: string) => boolean;
  isListedPath: (path: string) => boolean;
  holdsListedPath: (folder: string) => boolean;
  isExemptPath: (path: string) => boolean;
  isExemptRule: (rule: string) => boolean;
}

const DEFAULT_BRANCHES = ['main', 'master'];

export function readPolicy(context: HookContext): GuardPolicy {
  const { env, home, cwd, configFile } = context;
  const projects = projectFolders(context);
  const top = projects[0] ?? cwd;
  const user = readUserTables(configFile).options.guard;
  const layers = [
    { guard: user, project: top },
    ...configuredFolders(projects, cwd).map((project) => ({
      guard: readProjectOptions(project).options.guard,
      project,
    })),
  ];
  const branches = [...DEFAULT_BRANCHES, ...layers.flatMap(({ guard }) => guard.protect_branches)];
  const listed = layers.flatMap(({ guard, project }) => guard.protect_paths.map((glob) => ({ glob, home, project })));
  const isAmong = (globs: string[], name: string): boolean => globs.some((glob) => matchesGlob(glob, name));
  const realHome = followLinks(home);
  return {
    env,
    homes: [...new Set([home, realHome])],
    projects,
    homeSecrets: once(() => secretsIn(realHome)),
    configFile: followLinks(configFile),
    tmpdir: env.TMPDIR,
    configPaths: configurationFinder(context, projects),
    git: gitCache(context),
    session: readSessionFiles(context),
    branches,
    isProtectedBranch: (name) => isAmong(branches, name) && !isAmong(user.allow_branches, name),
    isListedPath: (path) => listed.some((one) => covers(one.glob, path, one)),
    holdsListedPath: (folder) => listed.some((one) => isInsideAnySpelling(folder, fixedPart(one.glob, one))),
    isExemptPath: (path) => user.allow_paths.some((glob) => covers(glob, path, { home, project: top })),
    isExemptRule: (rule) => rule !== 'protected-path' && user.allow_rules.includes(rule),
  };
}
