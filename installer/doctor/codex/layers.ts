// Codex's TOML files: the user's, the profiles beside it, and a project's.

import { dirname, join } from 'node:path';
import { MAIN_CONFIG, PROFILE_ENDING } from '../../clients/files.ts';
import { valueAt } from '../../formats/config.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, readToml } from '../document.ts';
import { listFolder, realPath, statOf } from '../files.ts';
import { type Machine, projectFolders, type Scope } from '../scope.ts';
import { compareVersions } from '../versions.ts';
import { quoted } from '../wording.ts';

export interface CodexLayer {
  kind: 'user' | 'profile' | 'project';
  document: Document;
  /** What comes of a value that Codex rejects. */
  loss: string;
}

export function isProfileName(name: string): boolean {
  return /^[\w-]+$/.test(name);
}

/** Whether the Codex on this machine is from before a release. Without one, the current behaviour is assumed. */
export function codexPredates({ clients }: Machine, release: string): boolean {
  const version = clients.codex?.version;
  return version !== undefined && compareVersions(version, release) < 0;
}

export function userConfig(layers: readonly CodexLayer[]): Document | undefined {
  return layers.find(({ kind }) => kind === 'user')?.document;
}

/** Trust in a parent folder does not reach into a repository. A worktree has its main checkout's. */
export function isProjectTrusted(scope: Scope, layers: readonly CodexLayer[]): boolean {
  const folders = [...scope.projectDirs, scope.mainRoot];
  return layers.some(
    ({ kind, document }) =>
      kind !== 'project' &&
      folders.some((folder) => valueAt(document.data, ['projects', folder, 'trust_level']) === 'trusted'),
  );
}

function* readLayer(kind: CodexLayer['kind'], path: string, loss: string, lossIfAbsent: string): Check<CodexLayer[]> {
  const document = yield* readToml(path, { code: 'codex-config-syntax', loss: () => loss, lossIfAbsent });
  return document ? [{ kind, document, loss }] : [];
}

function* readProfiles(folder: string): Check<CodexLayer[]> {
  const layers: CodexLayer[] = [];
  const isProfile = (name: string): boolean => name.endsWith(PROFILE_ENDING) && !name.startsWith('.');
  const silently = 'Codex silently runs the base configuration in its place';
  for (const { name: fileName, path } of yield* listFolder(folder, silently, isProfile)) {
    if (!isProfile(fileName)) continue;
    const name = fileName.slice(0, -PROFILE_ENDING.length);
    if (isProfileName(name))
      layers.push(...(yield* readLayer('profile', path, `\`codex --profile ${name}\` does not start`, silently)));
    else {
      const message = `Codex refuses ${quoted(name)} as the name of a profile.`;
      yield finding('file-ignored', { path }, message, 'Use letters, digits, - and _ alone before .config.toml.');
    }
  }
  return layers;
}

export function* readCodexLayers(scope: Scope): Check<CodexLayer[]> {
  const { codexDir, env } = scope.context;
  const layers: CodexLayer[] = [];
  if (scope.withHome && env.CODEX_HOME && !statOf(codexDir)?.isDirectory()) {
    const fix = env.CODEX_HOME.startsWith('~')
      ? 'Write $HOME in place of ~.'
      : 'Create the folder, or unset CODEX_HOME.';
    yield finding(
      'codex-home-invalid',
      { path: codexDir },
      'CODEX_HOME does not name a folder, so Codex does not start.',
      fix,
    );
  } else if (scope.withHome) {
    const path = join(codexDir, MAIN_CONFIG.codex);
    layers.push(...(yield* readLayer('user', path, 'Codex does not start', 'Codex runs without your configuration')));
    layers.push(...(yield* readProfiles(codexDir)));
  }
  for (const folder of projectFolders(scope, '.codex', codexDir).toReversed()) {
    const loss = 'Codex does not start in this project once it is trusted';
    layers.push(...(yield* readLayer('project', join(folder, MAIN_CONFIG.codex), loss, 'Codex runs without it')));
  }
  return layers;
}

/** The name that Codex knows a file by. It resolves the links in CODEX_HOME, and no others. */
export function pathAsCodexSeesIt({ context }: Scope, path: string): string {
  const isResolved = context.env.CODEX_HOME && dirname(path) === context.codexDir;
  return isResolved ? realPath(context.codexDir) + path.slice(context.codexDir.length) : path;
}
