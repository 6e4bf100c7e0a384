// What stops Codex in one of its TOML files: the machine's, the user's, a profile's or a project's.

import { dirname, resolve } from 'node:path';
import { pathExists } from '../../disk/files.ts';
import { entriesOf, isTable, type KeyPath, type Table, valueAt } from '../../formats/config.ts';
import { expandHome } from '../../paths.ts';
import { compareVersions } from '../../versions.ts';
import { faultsOf, type Judgement, layerOf } from '../layer.ts';
import type { ConfigFile, KeyProblem, Layer } from '../model.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Start } from '../start.ts';
import { readCodexHooks } from './hook-table.ts';
import { BUILT_IN_PROVIDERS, CODEX_CONFIG, RETIRED_IN, USER_ONLY_KEYS } from './schema.ts';
import { transportProblems } from './servers.ts';

/** The files that are read together, the weakest first, and the Codex that reads them. */
interface Reading {
  start: Start;
  files: readonly ConfigFile[];
  version: string | undefined;
}

/** Where the version is unknown, the current behaviour is assumed. */
export function predates(version: string | undefined, release: string): boolean {
  return version !== undefined && compareVersions(version, release) < 0;
}

/** What the config files of the user and the machine hold at a path, merged by key. They come weakest first. */
export function mergedAt(files: readonly ConfigFile[], path: KeyPath): Table {
  const base = files.filter(({ kind, level }) => kind === 'codex-config' && level !== 'project' && level !== 'profile');
  return Object.fromEntries(base.flatMap(({ data }) => entriesOf(valueAt(data, path))));
}

/** Values that have the right type and are rejected all the same. */
function* rejectedValues({ level, path, data }: ConfigFile, { start, files, version }: Reading): Generator<KeyProblem> {
  if (data.approval_policy === 'untrusted' && !predates(version, RETIRED_IN.untrustedPolicy)) {
    yield { why: 'retired-policy', path: ['approval_policy'] };
  }
  for (const key of ['model', 'model_reasoning_effort']) if (data[key] === '') yield { why: 'empty', path: [key] };
  const instructions = start.withHome && data.model_instructions_file;
  if (typeof instructions === 'string') {
    const exists = pathExists(start.disk, resolve(dirname(path), expandHome(start.context.home, instructions)));
    if (!exists) yield { why: 'no-such-file', path: ['model_instructions_file'] };
  }
  if (level === 'project') return;
  if (data.profile !== undefined && !predates(version, RETIRED_IN.profileTables)) {
    yield { why: 'selects-profile', path: ['profile'] };
  }
  const name = data.model_provider;
  if (typeof name === 'string' && !BUILT_IN_PROVIDERS.includes(name)) {
    const isDefined = files.some((file) => valueAt(file.data, ['model_providers', name]));
    if (!isDefined) yield { why: 'undefined-provider', path: ['model_provider'], name };
  }
  const builtIn = ['model_providers', 'openai'];
  if (valueAt(data, builtIn)) yield { why: 'built-in-provider', path: builtIn, name: 'openai' };
}

function readServers({ data }: ConfigFile, { start, files }: Reading): Judgement[] {
  return entriesOf(data.mcp_servers).map(([name, own]) => {
    if (!isTable(own)) return {};
    const path = ['mcp_servers', name];
    // A file may set one key of a server that the user's or the machine's defines.
    const config = { ...mergedAt(files, path), ...own };
    const problems = transportProblems(config, path).filter(({ why }) => start.withHome || why !== 'no-transport');
    return { servers: [{ name, path, config }], faults: faultsOf(problems, 'file', 'server') };
  });
}

/** Requirements among the files are not judged here, but may define a provider. */
export function judgeConfigs(start: Start, files: readonly ConfigFile[], version?: string): Layer[] {
  const around = { start, files, version };
  const configs = files.filter(({ kind }) => kind === 'codex-config');
  return configs.map((file) => {
    const { mismatches, unknownKeys } = compareWithShape(file.data, CODEX_CONFIG);
    // The retired policy is a problem of its own.
    const wrongTypes = mismatches.filter(
      ({ path }) => path.at(-1) !== 'approval_policy' || valueAt(file.data, path) !== 'untrusted',
    );
    const faults = faultsOf([...wrongTypes, ...rejectedValues(file, around)], 'file');
    const forbidden = USER_ONLY_KEYS.filter((key) => file.level === 'project' && key in file.data).map((key) => [key]);
    return layerOf(file, { faults, unknownKeys, forbidden }, ...readServers(file, around), ...readCodexHooks(file));
  });
}
