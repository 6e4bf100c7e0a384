import picomatch from 'picomatch';
import type { Environment } from '../../context.ts';
import { followLinks } from '../disk.ts';
import type { HookContext } from '../io.ts';
import { type GuardRule, readProjectOptions, readUserOptions } from '../options.ts';
import { covers } from '../path-pattern.ts';
import { projectFolders } from '../repository.ts';

export interface Denial {
  /** `protected-path` comes from the options, so there is no switching it off. */
  rule: GuardRule | 'protected-path';
  /** What the call would do, to follow "This would". */
  effect: string;
  instead: string;
}

/** What is protected in this session. */
export interface Policy {
  env: Environment;
  /** Home as it is spelled, and its real path. */
  homes: string[];
  projects: string[];
  /** The real path of the user's options. */
  configFile: string;
  branches: string[];
  isProtectedBranch: (name: string) => boolean;
  isListedPath: (path: string) => boolean;
  isExemptPath: (path: string) => boolean;
  isExemptRule: (rule: string) => boolean;
}

const DEFAULT_BRANCHES = ['main', 'master'];

export function readPolicy(context: HookContext): Policy {
  const { env, home, cwd, configFile } = context;
  const projects = projectFolders(context);
  const user = readUserOptions(configFile).options.guard;
  const layers = [
    { guard: user, project: projects[0] ?? cwd },
    ...projects.map((project) => ({ guard: readProjectOptions(project).options.guard, project })),
  ];
  const branches = [...DEFAULT_BRANCHES, ...layers.flatMap(({ guard }) => guard.protect_branches)];
  return {
    env,
    homes: [...new Set([home, followLinks(home)])],
    projects,
    configFile: followLinks(configFile),
    branches,
    isProtectedBranch: (name) => picomatch.isMatch(name, branches) && !picomatch.isMatch(name, user.allow_branches),
    isListedPath: (path) =>
      layers.some(({ guard, project }) => guard.protect_paths.some((glob) => covers(glob, path, { home, project }))),
    isExemptPath: (path) => user.allow_paths.some((glob) => covers(glob, path, { home, project: projects[0] ?? cwd })),
    isExemptRule: (rule) => rule !== 'protected-path' && user.allow_rules.includes(rule),
  };
}
