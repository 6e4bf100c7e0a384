// A version manager's shim looks below HOME for the program that it stands for, be that a client or Node.js. A client
// never gets the real home, so the throwaway one gets links to what a shim needs.

import { lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import { stringify } from 'smol-toml';
import type { Context } from '../../context.ts';
import { mayAccess, namesIn, readText, realPath, statOf } from '../../disk/real.ts';
import { attempt } from '../../errors.ts';
import { toml } from '../../formats/toml.ts';
import { ancestry, isInside } from '../../paths.ts';
import { names } from '../shape.ts';

/** Below home: where each manager keeps its programs, and the files that choose a version. */
const MANAGER_FILES = names(`
  .asdf .asdfrc .local/share/mise .volta .nodenv .nvm .fnm .local/share/fnm .tool-versions .node-version .nvmrc`);

/** Variables that move one of those folders, or choose a version. */
const MANAGER_VARIABLES =
  /^(?:(?:ASDF|MISE)_(?:DATA_DIR|\w+_VERSION)|ASDF_(?:DIR|CONFIG_FILE)|VOLTA_HOME|NODENV_(?:ROOT|VERSION)|NVM_DIR|FNM_DIR)$/;

/** A path below home in a script, except one that is read with `source` or `.`, as that file may set credentials. */
const HOME_PATH = /(?<!(?:source|\.)[ \t]{1,9}"?)(?:\$HOME|\$\{HOME\}|~)"?\/([^\s"'`$;)]+)/g;

/** For a manager that is not listed: the folder that holds its `shims`, and the programs that a script starts. */
function namedByShim({ home }: Context, program: string): string[] {
  const shims = dirname(program);
  const text = readText(program) ?? '';
  const named = text.startsWith('#!') ? [...text.matchAll(HOME_PATH)].map(([, name = '']) => join(home, name)) : [];
  const programs = named.filter((path) => statOf(path)?.isFile() && mayAccess(path, 'X_OK'));
  return [...(basename(shims) === 'shims' ? [dirname(shims)] : []), ...programs];
}

/** Links `copy` to `real`. If `copy` is a folder already, it keeps its files and gets links to the others. */
function link(real: string, copy: string): void {
  const present = lstatSync(copy, { throwIfNoEntry: false });
  if (present?.isDirectory()) for (const name of namesIn(real)) link(join(real, name), join(copy, name));
  if (present) return;
  mkdirSync(dirname(copy), { recursive: true });
  symlinkSync(real, copy);
}

/** mise's shims also set the variables of its config, which may be credentials or an endpoint. So only versions go over. */
function miseVariables({ home, env }: Context, throwaway: string): Record<string, string> {
  const folder = env.MISE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(home, '.config'), 'mise');
  const text = readText(env.MISE_GLOBAL_CONFIG_FILE || join(folder, 'config.toml'));
  const tools = text === undefined ? undefined : attempt(() => toml.parse(text).tools);
  const file = join(throwaway, '.mise-versions.toml');
  if (tools) writeFileSync(file, stringify({ tools }));
  const dataDir = join(env.XDG_DATA_HOME ?? '', 'mise');
  return {
    ...(tools && { MISE_GLOBAL_CONFIG_FILE: file }),
    ...(isAbsolute(dataDir) && { MISE_DATA_DIR: dataDir }),
    // The links lead to the real folders, in which nothing is to be installed.
    MISE_AUTO_INSTALL: 'false',
    MISE_NOT_FOUND_AUTO_INSTALL: 'false',
  };
}

/**
 * Returns the variables that the shims need. Call it once nothing more is written to `throwaway`, as a write through
 * one of these links would reach the real home. For that reason the folder of the `project` is never linked.
 */
export function linkVersionManagers(
  context: Context,
  program: string,
  throwaway: string,
  project?: string,
): Record<string, string> {
  const { home, env, claudeDir, codexDir } = context;
  const neverLinked = [home, claudeDir, codexDir, project ?? []].flat().map(realPath);
  const paths = [...MANAGER_FILES.map((name) => join(home, name)), ...namedByShim(context, program)].filter(
    (path) => isInside(home, path) && statOf(path) && !neverLinked.some((folder) => isInside(realPath(path), folder)),
  );
  const variables = miseVariables(context, throwaway);
  for (const path of paths.filter((one) => !ancestry(dirname(one)).some((folder) => paths.includes(folder)))) {
    link(path, join(throwaway, relative(home, path)));
  }
  const own = Object.entries(env).filter(([name]) => MANAGER_VARIABLES.test(name));
  return { ...variables, ...Object.fromEntries(own.flatMap(([name, value]) => (value ? [[name, value]] : []))) };
}
